// The best lap's time and the path that its ghost follows, as the browser keeps them.

import type { Pose } from '../../math/pose.ts';
import { SAMPLE_WIDTH, type Lap } from '../physics/lap-tracer.ts';
import { blendPose } from '../physics/playback.ts';
import { recall, type Format } from '../storage.ts';
import { poseAt } from './reel.ts';

/** s at either end of a lap that its path may lack. */
const SLACK = 0.5;

export const LAP_FORMAT: Format<Lap> = {
  version: 1,
  title: 'Your best lap',
  fits: (content): content is Lap =>
    Number.isFinite(Object(content).time) && Object(content).time > 0,
};

function isWhole({ time, path }: Lap): boolean {
  if (!Array.isArray(path) || !path.every(Number.isFinite)) return false;
  if (path.length < 2 * SAMPLE_WIDTH || path.length % SAMPLE_WIDTH !== 0) return false;
  return path[0] <= SLACK && path.at(-SAMPLE_WIDTH)! >= time - SLACK;
}

/** A path that does not go from line to line is discarded. Its lap's time still stands. */
export function recallLap(key: string): Lap | undefined {
  const lap = recall(key, LAP_FORMAT);
  return lap && (isWhole(lap) ? lap : { time: lap.time, path: [] });
}

/** s. It is longer than the best time if the path is of another lap, as the best has none. */
function pathTime({ time, path }: Lap): number {
  return Math.max(time, path.at(-SAMPLE_WIDTH) ?? Infinity);
}

/** The lesser time, with the quicker path. It is `best` itself if `other` improves neither. */
export function betterOf(best: Lap | undefined, other: Lap): Lap {
  if (!best) return other;
  const { path } = pathTime(other) < pathTime(best) ? other : best;
  const time = Math.min(best.time, other.time);
  return time === best.time && path === best.path ? best : { time, path };
}

/** Where the ghost is `time` s after the line. Nothing once its lap has ended. */
export function poseOnLap(lap: Lap, time: number): Pose | undefined {
  const { path } = lap;
  if (path.length === 0 || time > pathTime(lap)) return undefined;
  let at = 0;
  while (at + 2 * SAMPLE_WIDTH < path.length && path[at + SAMPLE_WIDTH] < time) at += SAMPLE_WIDTH;
  const fraction = (time - path[at]) / (path[at + SAMPLE_WIDTH] - path[at]);
  return blendPose(poseAt(path, at + 1), poseAt(path, at + SAMPLE_WIDTH + 1), fraction);
}
