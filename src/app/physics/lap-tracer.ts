// Notes the path of each lap. It runs beside the lap's timer, so the path does not depend on how
// often the page gets a snapshot.

import type { Pose } from '../../math/pose.ts';
import type { LapTimes } from '../../sim/lap-timer.ts';

export interface Lap {
  /** s */
  readonly time: number;
  /** For each sample: s since the line, the vehicle's position, and its quaternion. */
  readonly path: readonly number[];
}

export const SAMPLE_WIDTH = 8;
/** s between samples, and the longest lap whose path is kept. */
const GAP = 0.05;
const LONGEST = 900;

export class LapTracer {
  private path: number[] = [];
  private previous?: LapTimes;
  private finished?: Lap;

  follow(times: LapTimes, pose: Pose): void {
    const { previous = times } = this;
    const { current, completed, last = 0 } = times;
    this.previous = times;
    const ended = completed > previous.completed;
    if (ended) this.finished = { time: last, path: last < LONGEST ? this.path : [] };
    if (ended || current === undefined || current < (previous.current ?? 0)) this.path = [];
    if (current === undefined || current >= LONGEST) return;
    if (current - (this.path.at(-SAMPLE_WIDTH) ?? -GAP) < GAP) return;
    const sample = [current, ...pose.position, ...pose.quaternion];
    this.path.push(...sample.map((number) => Math.round(1e4 * number) / 1e4));
  }

  /** The lap that has ended since the last call, if one has. */
  take(): Lap | undefined {
    const { finished } = this;
    this.finished = undefined;
    return finished;
  }
}
