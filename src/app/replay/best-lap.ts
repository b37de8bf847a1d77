// The path of the best lap so far.

import type { Pose } from '../../math/pose.ts';
import type { LapTimes } from '../../sim/lap-timer.ts';
import { blendPose } from '../physics/playback.ts';
import type { Format } from '../storage.ts';
import { poseAt } from './reel.ts';

export interface Lap {
  /** s */
  readonly time: number;
  /** For each sample: s since the line, the vehicle's position, and its quaternion. */
  readonly path: readonly number[];
}

const WIDTH = 8;
/** s between samples, and the longest lap that is kept. */
const GAP = 0.05;
const LONGEST = 900;

export const LAP_FORMAT: Format<Lap> = {
  version: 1,
  fits(content): content is Lap {
    const { time, path } = Object(content);
    const whole = Array.isArray(path) && path.length >= 2 * WIDTH && path.length % WIDTH === 0;
    return time > 0 && whole && path.every(Number.isFinite);
  },
};

/** Where the lap was `time` s after the line. Nothing once it has ended. */
export function poseOnLap({ path, time: whole }: Lap, time: number): Pose | undefined {
  if (time > whole) return undefined;
  let at = 0;
  while (at + 2 * WIDTH < path.length && path[at + WIDTH] < time) at += WIDTH;
  const fraction = (time - path[at]) / (path[at + WIDTH] - path[at]);
  return blendPose(poseAt(path, at + 1), poseAt(path, at + WIDTH + 1), fraction);
}

export class LapKeeper {
  best?: Lap;
  private path: number[] = [];
  private completed?: number;

  constructor(best?: Lap) {
    this.best = best;
  }

  /** Returns true if a lap has just ended that is the best. */
  follow({ current, completed, last = Infinity }: LapTimes, pose: Pose): boolean {
    const lap = { time: last, path: this.path };
    const ended = completed > (this.completed ?? completed);
    const isBest = ended && last < (this.best?.time ?? LONGEST) && LAP_FORMAT.fits(lap);
    if (isBest) this.best = lap;
    this.completed = completed;

    if (ended || current === undefined || current < (this.path.at(-WIDTH) ?? 0)) this.path = [];
    const since = (current ?? NaN) - (this.path.at(-WIDTH) ?? -GAP);
    if (since >= GAP && current! < LONGEST) {
      const sample = [current!, ...pose.position, ...pose.quaternion];
      this.path.push(...sample.map((number) => Math.round(1e4 * number) / 1e4));
    }
    return isBest;
  }
}
