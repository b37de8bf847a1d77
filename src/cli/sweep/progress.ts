// The bar that shows how far a sweep is.

import type { CaseOutcome } from '../../study/sweep/evaluate.ts';

const BAR_WIDTH = 24;
/** ms between lines, where a line cannot be redrawn. */
const LOG_INTERVAL = 5000;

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

  count({ error }: CaseOutcome, reused: boolean): void {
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
