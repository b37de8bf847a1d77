import {
  addFrom,
  copyFrom,
  createVector,
  multiplyInto,
  rotateInto,
  unrotateInto,
} from '../../math/packed.ts';
import { IDENTITY } from '../../math/pose.ts';
import {
  add,
  addScaled,
  cross,
  dot,
  length,
  normalize,
  perpendicular,
  reject,
  scale,
  UNIT_AXES,
  ZERO,
  type Vec3,
} from '../../math/vec3.ts';
import type { Motion } from '../engine.ts';
import type { Exchange } from './exchange.ts';
import type { RawVector } from './library.ts';
import type { Multibody } from './multibody.ts';
import { createRows, frameAlong } from './rows.ts';
import type { Space } from './space.ts';

/** A joint's unit motion: a point p of its child moves at `linear + angular × p`. */
interface Twist {
  readonly linear: Vec3;
  readonly angular: Vec3;
}

/** Where two gears' teeth meet, baked in their common parent. */
interface PitchLine {
  readonly point: Vec3;
  readonly direction: Vec3;
  /** How fast the follower moves along the line, per unit of its own rate. */
  readonly leverage: number;
}

/** What a `Multibody` knows of its joints. */
export type JointGeometry = Pick<Multibody, 'model' | 'axes' | 'pivotInParent'>;

function twistOf(multibody: JointGeometry, index: number): Twist {
  const joint = multibody.model.joints[index];
  const axis = multibody.axes[index];
  if (joint.type === 'prismatic') return { linear: axis, angular: ZERO };
  return { linear: cross(multibody.pivotInParent(joint), axis), angular: axis };
}

/** The line of this direction, nearest the parent's centre, along which `slip` moves nothing. */
function lineWithoutSlip(slip: Twist, follower: Twist, direction: Vec3): PitchLine | undefined {
  const gradient = cross(direction, slip.angular);
  const atCentre = dot(direction, slip.linear);
  let point = ZERO;
  if (length(gradient) > 0.1 * length(slip.angular)) {
    point = scale(gradient, -atCentre / dot(gradient, gradient));
  } else if (length(gradient) > 1e-9 || Math.abs(atCentre) > 1e-9) {
    return undefined;
  }
  const leverage = dot(direction, add(follower.linear, cross(follower.angular, point)));
  return { point, direction, leverage };
}

/** A line along which both children move alike exactly when the mimic's ratio holds. */
function findPitchLine(follower: Twist, leader: Twist, ratio: number): PitchLine | undefined {
  const slip: Twist = {
    linear: addScaled(leader.linear, follower.linear, -ratio),
    angular: addScaled(leader.angular, follower.angular, -ratio),
  };
  const directions = [...UNIT_AXES, follower.linear, leader.linear];
  if (length(slip.linear) > 1e-9) {
    const along = normalize(slip.linear);
    directions.push(reject(follower.linear, along), perpendicular(along));
  }
  const lines = directions
    .filter((direction) => length(direction) > 1e-6)
    .flatMap((direction) => lineWithoutSlip(slip, follower, normalize(direction)) ?? [])
    .filter((line) => Math.abs(line.leverage) > 1e-4);
  return lines.toSorted((a, b) => Math.abs(b.leverage) - Math.abs(a.leverage))[0];
}

/** There is none for joints on different bodies, for hinges on one line or for parallel slides. */
export function pitchLineOf(multibody: JointGeometry, joint: number): PitchLine | undefined {
  const { joints } = multibody.model;
  const { leader, multiplier } = joints[joint].mimic!;
  if (joints[joint].parent !== joints[leader].parent) return undefined;
  return findPitchLine(twistOf(multibody, joint), twistOf(multibody, leader), multiplier);
}

export interface MimicRow {
  create(): void;
  prepare(exchange: Exchange, motion: Motion): void;
}

/**
 * A mimic as a gear contact, which passes force both ways where a motor would not: one locked
 * linear axis between the two children, put back on the pitch line before every step.
 */
export function mimicRow(
  space: Space,
  { model, bodies }: Multibody,
  joint: number,
  line: PitchLine,
): MimicRow {
  const { parent, child, mimic } = model.joints[joint];
  const { leader, multiplier, offset } = mimic!;
  const point = Float64Array.from(line.point);
  const direction = Float64Array.from(line.direction);
  const lineFrame = Float64Array.from(frameAlong(line.direction));
  const anchor = createVector();
  const turn = new Float64Array(4);
  const frame = { x: 0, y: 0, z: 0, w: 1 };
  let rows: ReturnType<typeof createRows>;

  /** The point `along` the pitch line, in the frame of `body`. */
  function locate({ position, rotation }: Exchange, body: number, along: number): RawVector {
    copyFrom(anchor, point, 0);
    addFrom(anchor, direction, 0, along);
    rotateInto(anchor, rotation, parent, anchor);
    addFrom(anchor, position, parent, 1);
    addFrom(anchor, position, body, -1);
    unrotateInto(anchor, rotation, body, anchor);
    return space.raw(anchor);
  }

  return {
    create() {
      rows = createRows(space, [bodies[child], bodies[leader + 1]], [IDENTITY, IDENTITY], 1);
    },
    prepare(exchange, { jointPosition }) {
      const { raw } = space.world.impulseJoints;
      const error = jointPosition[joint] - (multiplier * jointPosition[leader] + offset);
      // The anchors stand apart by the error, which Rapier then removes.
      raw.jointSetAnchor1(rows.handle, locate(exchange, child, line.leverage * error));
      raw.jointSetAnchor2(rows.handle, locate(exchange, leader + 1, 0));

      multiplyInto(turn, 0, exchange.rotation, child, exchange.rotation, parent, -1);
      multiplyInto(turn, 0, turn, 0, lineFrame, 0);
      frame.x = turn[0];
      frame.y = turn[1];
      frame.z = turn[2];
      frame.w = turn[3];
      rows.setFrameX1(frame);
    },
  };
}
