// Snapshots arrive at the worker's pace and frames are drawn at the screen's. The picture runs a
// little behind the newest snapshot, so that there are always two to blend.

import type { Pose } from '../../math/pose.ts';
import { normalizeQuat, type Quat } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import { lerp } from '../../math/vec3.ts';
import type { RivalFrame } from '../../view/car/rivals.ts';
import type { Frame } from '../../view/frame.ts';
import type { Snapshot } from './protocol.ts';

/** Wall-clock s by which the picture trails the physics. */
const DELAY = 0.02;
/** Wall-clock s in which an error in that delay is worked off. */
const SETTLING_TIME = 0.2;
/** Simulated s beyond which two frames are not blended: a wheel may have gone half round. */
const WIDEST_BLEND = 0.03;
const KEPT_FRAMES = 32;

/** All that moves in the picture. */
export interface PageFrame extends Frame {
  readonly rivals: readonly RivalFrame[];
}

export function blendPose(a: Pose, b: Pose, fraction: number): Pose {
  if (a === b) return a;
  const [p, q] = [a.quaternion, b.quaternion];
  // q and -q are one rotation; the nearer of them gives the short way round.
  const nearer = p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3] < 0 ? -1 : 1;
  const part = (i: number): number => p[i] + (nearer * q[i] - p[i]) * fraction;
  const quaternion: Quat = [part(0), part(1), part(2), part(3)];
  return {
    position: lerp(a.position, b.position, fraction),
    quaternion: normalizeQuat(quaternion),
  };
}

function blendCar(a: Frame, b: Frame, fraction: number): Frame {
  const poses = (from: readonly Pose[], to: readonly Pose[]): readonly Pose[] =>
    from === to ? to : to.map((pose, i) => blendPose(from[i], pose, fraction));
  const wheels = b.telemetry.wheels.map((wheel, i) => ({
    ...wheel,
    contactPoint: lerp(a.telemetry.wheels[i].contactPoint, wheel.contactPoint, fraction),
  }));
  const pose = blendPose(a.telemetry.pose, b.telemetry.pose, fraction);
  return {
    ...b,
    links: poses(a.links, b.links),
    props: poses(a.props, b.props),
    telemetry: { ...b.telemetry, pose, wheels },
  };
}

function blendRival(a: RivalFrame | undefined, b: RivalFrame, fraction: number): RivalFrame {
  if (a?.recoveries !== b.recoveries) return b;
  const close = a.close && b.close && blendCar(a.close, b.close, fraction);
  return { ...b, pose: blendPose(a.pose, b.pose, fraction), close };
}

/** What places something in the picture is blended. Readings are those of the later frame. */
export function blend(a: PageFrame, b: PageFrame, time: number): PageFrame {
  const fraction = (time - a.telemetry.time) / (b.telemetry.time - a.telemetry.time);
  const own = blendCar(a, b, fraction);
  const rivals = b.rivals.map((rival, i) => blendRival(a.rivals[i], rival, fraction));
  return { ...own, telemetry: { ...own.telemetry, time }, rivals };
}

export class FrameQueue {
  private frames: PageFrame[] = [];
  private props: readonly Pose[];
  private placements = 0;
  /** The simulated s on show. */
  private playhead = 0;

  /** `props` are the poses in which the world's props begin. */
  constructor(props: readonly Pose[]) {
    this.props = props;
  }

  get newest(): PageFrame {
    return this.frames[this.frames.length - 1];
  }

  add({ links, movedProps, telemetry, linkLoads, rivals, placements }: Snapshot): void {
    if (movedProps.length > 0) {
      const props = [...this.props];
      for (const [index, pose] of movedProps) props[index] = pose;
      this.props = props;
    }
    // Nothing is blended across a jump to another place.
    const earlier = placements === this.placements ? this.frames.slice(1 - KEPT_FRAMES) : [];
    this.frames = [...earlier, { links, props: this.props, telemetry, linkLoads, rivals }];
    this.placements = placements;
  }

  /** The frame to show after `elapsed` more wall-clock s, while time runs at `rate`. */
  advance(elapsed: number, rate: number): PageFrame {
    const { frames, newest } = this;
    const coasted = this.playhead + elapsed * rate;
    const wanted = newest.telemetry.time - DELAY * rate;
    const pull = rate === 0 ? 1 : Math.min(elapsed / SETTLING_TIME, 1);
    const earliest = Math.max(this.playhead, frames[0].telemetry.time);
    this.playhead = clamp(coasted + (wanted - coasted) * pull, earliest, newest.telemetry.time);

    const next = frames.findIndex((frame) => frame.telemetry.time > this.playhead);
    if (rate === 0 || next < 1) return newest;
    const [before, after] = [frames[next - 1], frames[next]];
    if (after.telemetry.time - before.telemetry.time > WIDEST_BLEND) return after;
    return blend(before, after, this.playhead);
  }
}
