// The pictures of the last while, kept so that any instant can be shown at once. Driving a
// recording again up to an instant would take seconds.

import type { Pose } from '../../math/pose.ts';
import { blend, type PageFrame } from '../physics/playback.ts';
import type { Snapshot } from '../physics/protocol.ts';

/** Simulated s that are kept, and the least between two pictures. */
const SPAN = 120;
const GAP = 0.02;
/** Simulated s that are kept of a race, whose pictures hold several cars. */
const RACE_SPAN = 30;
/** Simulated s beyond which two pictures are not blended. */
const WIDEST_BLEND = 0.04;
/** Numbers in a pose. */
const WIDTH = 7;

export interface ReelFrame extends Pick<
  Snapshot,
  'readout' | 'placements' | 'engine' | 'telemetry'
> {
  readonly frame: PageFrame;
}

/** Its links are packed, which takes a tenth of the memory. */
interface KeptShot extends ReelFrame {
  readonly links: Float32Array;
}

export function poseAt(numbers: ArrayLike<number>, at: number): Pose {
  return {
    position: [numbers[at], numbers[at + 1], numbers[at + 2]],
    quaternion: [numbers[at + 3], numbers[at + 4], numbers[at + 5], numbers[at + 6]],
  };
}

function frameOf({ frame, links }: KeptShot): PageFrame {
  const length = links.length / WIDTH;
  return { ...frame, links: Array.from({ length }, (_, i) => poseAt(links, WIDTH * i)) };
}

export class Reel {
  private shots: KeptShot[] = [];

  /** The times (s) of the first picture and of the last; NaN while there is none. */
  get range(): [number, number] {
    return [this.shots[0]?.telemetry.time ?? NaN, this.shots.at(-1)?.telemetry.time ?? NaN];
  }

  add(frame: PageFrame, { readout, placements, engine, telemetry }: Snapshot): void {
    const { shots } = this;
    if (telemetry.time - this.range[1] < GAP - 1e-9) return;
    const links = new Float32Array(WIDTH * frame.links.length);
    frame.links.forEach(({ position, quaternion }, i) => {
      links.set(position, WIDTH * i);
      links.set(quaternion, WIDTH * i + 3);
    });
    shots.push({ frame: { ...frame, links: [] }, links, readout, placements, engine, telemetry });
    const span = readout.race ? RACE_SPAN : SPAN;
    while (shots[0].telemetry.time < telemetry.time - span) shots.shift();
  }

  frames(): PageFrame[] {
    return this.shots.map(frameOf);
  }

  clear(): void {
    this.shots = [];
  }

  at(time: number): ReelFrame | undefined {
    const { shots } = this;
    const next = shots.findIndex(({ telemetry }) => telemetry.time >= time);
    const [before, after] = [shots[next - 1], shots.at(next)];
    if (!after) return undefined;
    const blends =
      before?.placements === after.placements &&
      after.telemetry.time - before.telemetry.time <= WIDEST_BLEND;
    const frame = blends ? blend(frameOf(before), frameOf(after), time) : frameOf(after);
    return { ...after, frame };
  }
}
