// The threads of `sweep`, and the bar that shows how far they are.

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Outcome } from '../study/sweep/evaluate.ts';
import type { Value } from '../study/sweep/study.ts';
import type { Assignment } from './sweep-worker.ts';

/** Building a car makes much short-lived garbage, which a larger nursery collects less often. */
const LIMITS = { maxYoungGenerationSizeMb: 128 };
const BAR_WIDTH = 24;
/** ms between lines, where a line cannot be redrawn. */
const LOG_INTERVAL = 5000;

export class Pool {
  private readonly assignment: Assignment;
  /** Each is started when it is first needed. */
  private readonly workers: (Worker | undefined)[];

  constructor(assignment: Assignment, size: number) {
    this.assignment = assignment;
    this.workers = Array.from({ length: size }, () => undefined);
  }

  async run(cases: readonly (readonly Value[])[], done: (outcome: Outcome) => void): Promise<void> {
    let next = 0;
    const work = async (slot: number): Promise<void> => {
      while (next < cases.length) done(await this.evaluate(slot, cases[next++]));
    };
    await Promise.all([...this.workers.keys()].map(work));
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker?.terminate()));
  }

  /** A case that brings its thread down fails alone, and the next gets a new thread. */
  private async evaluate(slot: number, values: readonly Value[]): Promise<Outcome> {
    const script = new URL('./sweep-worker.js', import.meta.url);
    const worker = (this.workers[slot] ??= new Worker(script, {
      workerData: this.assignment,
      resourceLimits: LIMITS,
    }));
    worker.postMessage(values);
    try {
      return (await once(worker, 'message'))[0];
    } catch (error) {
      this.workers[slot] = undefined;
      return { values, error: `internal error: ${String(error)}` };
    }
  }
}

export class ProgressBar {
  private readonly total: number;
  private readonly started = performance.now();
  private shown = this.started;
  private done = 0;
  private reused = 0;
  private failed = 0;

  constructor(total: number) {
    this.total = total;
  }

  count({ error }: Outcome, reused: boolean): void {
    const now = performance.now();
    this.done++;
    if (error !== undefined) this.failed++;
    if (reused) {
      this.reused++;
    } else if (process.stderr.isTTY) {
      process.stderr.write(`\r\x1b[K${this.line(now)}`);
    } else if (now - this.shown >= LOG_INTERVAL) {
      this.shown = now;
      console.error(this.line(now));
    }
  }

  close(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }

  private line(now: number): string {
    const { done, total, failed } = this;
    const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '.');
    const left = ((total - done) * (now - this.started)) / (done - this.reused) / 1000;
    return `[${bar}] ${done}/${total}, ${failed} failed, ${Math.ceil(left)} s left`;
  }
}
