// Decides when to step, so that simulated time follows the wall clock in steps of one length.

import { TIME_STEP } from '../../engine/engine.ts';
import type { Pace } from './protocol.ts';

/** Wall-clock s of stepping in one go, after which messages get their turn. */
const SLICE = 0.008;
/** Wall-clock s of arrears that are made good. The rest is forgiven: time slows instead. */
const MAX_ARREARS = 0.1;
/** Wall-clock s over which the pace is measured. */
const WINDOW = 0.5;
/** Below this share of the rate that is asked for, the machine is not keeping up. */
const KEEPING_UP = 0.93;
/** Windows in a row that begin a strain, and that end it. */
const STRAIN_WINDOWS = { begin: 3, end: 6 };

export class Pacer {
  pace: Pace = { stepCost: NaN, realTimeFactor: 0, lagging: false, strained: false };
  private readonly clock: () => number;
  private rate = 0;
  private lastRun = 0;
  /** Simulated s that are due. */
  private owed = 0;
  /** Windows in a row that have disagreed with `pace.strained`. */
  private dissent = 0;
  private tally = { start: 0, steps: 0, busy: 0 };

  /** `clock` gives wall-clock seconds. */
  constructor(clock: () => number) {
    this.clock = clock;
  }

  get running(): boolean {
    return this.rate > 0;
  }

  /** Whether steps are due already. */
  get behind(): boolean {
    return this.owed >= TIME_STEP;
  }

  /** Simulated s for each wall-clock s, from now on. */
  setRate(rate: number): void {
    this.rate = rate;
    this.lastRun = this.clock();
    this.owed = 0;
    this.tally = { start: this.lastRun, steps: 0, busy: 0 };
    this.dissent = 0;
    this.pace = { ...this.pace, realTimeFactor: rate, lagging: false, strained: false };
  }

  /** Forgets arrears and lag, which say nothing of another engine. */
  restart(): void {
    this.setRate(this.rate);
  }

  /** Takes the steps that are due, or as many as fit in a slice, and returns their number. */
  run(step: () => void): number {
    const start = this.clock();
    this.owed = Math.min(this.owed + (start - this.lastRun) * this.rate, MAX_ARREARS * this.rate);
    this.lastRun = start;
    let steps = 0;
    let now = start;
    while (this.behind && now - start < SLICE) {
      step();
      steps++;
      this.owed -= TIME_STEP;
      now = this.clock();
    }
    this.measure(steps, now - start, now);
    return steps;
  }

  private measure(steps: number, busy: number, now: number): void {
    const { tally } = this;
    tally.steps += steps;
    tally.busy += busy;
    if (now - tally.start < WINDOW || tally.steps === 0) return;
    const realTimeFactor = (tally.steps * TIME_STEP) / (now - tally.start);
    const lagging = realTimeFactor < KEEPING_UP * this.rate;
    const strained = this.judgeStrain(lagging);
    this.pace = { stepCost: tally.busy / tally.steps, realTimeFactor, lagging, strained };
    this.tally = { start: now, steps: 0, busy: 0 };
  }

  private judgeStrain(lagging: boolean): boolean {
    const { strained } = this.pace;
    this.dissent = lagging === strained ? 0 : this.dissent + 1;
    if (this.dissent < (strained ? STRAIN_WINDOWS.end : STRAIN_WINDOWS.begin)) return strained;
    this.dissent = 0;
    return lagging;
  }
}
