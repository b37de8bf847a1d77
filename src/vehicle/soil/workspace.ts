// A wheel as the soil sees it, and what one step works out about it. All wheels share that workspace,
// since V8 allocates for each number that crosses a call which it has not inlined.

import { addFrom, copyFrom, createVector, crossInto, rotateInto } from '../../math/packed.ts';
import type { PackedVector } from '../../math/packed.ts';
import type { Motion } from '../../engine/engine.ts';
import type { GroundSample } from '../../world/ground.ts';
import type { SoilLaw } from './law.ts';

/** They span the diameter. */
export const COLUMNS = 64;

export interface SoilWheel {
  /** Its place among the wheels, its body, and its centre (m from the centre of mass) and axis in that. */
  readonly index: number;
  readonly body: number;
  readonly centre: PackedVector;
  readonly axis: PackedVector;
  /** m; `spacing` is between columns. */
  readonly radius: number;
  readonly width: number;
  readonly spacing: number;
  /** The tyre's friction on firm ground, and its N·s/m along the heading. */
  readonly grip: number;
  readonly damping: number;
  /** kg: the wheel's, and its spin inertia over its radius squared. */
  readonly mass: number;
  readonly spinMass: number;
  /** N/m: the tyre's resistance, short of the rim, to a squeeze made within one step of `timeStep` s. */
  readonly impedance: number;
  readonly timeStep: number;
  /** Its part of the state's `strips`. */
  readonly strip: Float64Array;
  /** Results: the untouched ground under the hub, the parts of a `Patch`, and the whole force in N. */
  readonly ground: GroundSample;
  load: number;
  deflection: number;
  readonly arm: PackedVector;
  readonly moment: PackedVector;
  readonly force: PackedVector;
}

/** The tread, a rigid ring. Its own axes are the level heading, the level left of that, and z. */
export const ring = {
  /** m, in the world, and the heading's parts there. */
  hub: createVector(),
  east: 0,
  north: 0,
  /** Of its lean: the spin axis is (0, cos, sin), and (0, −sin, cos) is up in the ring's plane. */
  cos: 0,
  sin: 0,
  /** m from the hub to the middle of the circle that touches: a leaning wheel stands on its edge. */
  left: 0,
  rise: 0,
  /** m/s of the hub, and rad/s. */
  velocity: createVector(),
  spin: createVector(),
  /** m ahead of the hub of the strip's first column. */
  firstAhead: 0,
  /** The ground's slope to the left, and the cosine of that angle. */
  crossSlope: 0,
  crossCos: 0,
  /** How many `columns` it can reach, and the N/m of each until it yields. */
  count: 0,
  stiffness: 0,
};

export const columns = Array.from({ length: COLUMNS }, () => ({
  /** Its place in the strip. */
  place: 0,
  /** Absent on firm ground, which bears any load. */
  law: undefined as SoilLaw | undefined,
  /** N for each mⁿ of depth. */
  modulus: 0,
  /** m from the ring's centre to its rim here: forward, and down in its own plane. */
  ahead: 0,
  below: 0,
  /** rad round the rim from its lowest point, positive ahead; and m of depth for each m forward. */
  angle: 0,
  steepness: 0,
  /** m that the unloaded ring would lie below the column's top, and below its floor. */
  depth: 0,
  overlap: 0,
  /** N upwards, from pressure alone; and the most that it can bear at that depth. */
  push: 0,
  capacity: 0,
  /** The whole upward force for each N of `push`, with the shear's part. */
  lift: 1,
  /** Shear strength over `push`, and the shares of it in use, forward and to the left. */
  strength: 0,
  along: 0,
  across: 0,
  /** m that the tread slides on it in this step. */
  sliding: 0,
}));

/** Turns a vector from the ring's axes into the world's, or back with a `sense` of -1. */
export function turn(vector: PackedVector, sense: 1 | -1): void {
  const x = vector[0];
  vector[0] = x * ring.east - sense * vector[1] * ring.north;
  vector[1] = vector[1] * ring.east + sense * x * ring.north;
}

const axis = createVector();

export function placeRing(wheel: SoilWheel, motion: Motion): void {
  const { hub, velocity, spin } = ring;
  rotateInto(axis, motion.rotation, wheel.body, wheel.axis);
  rotateInto(hub, motion.rotation, wheel.body, wheel.centre);
  copyFrom(spin, motion.angularVelocity, wheel.body);
  crossInto(velocity, spin, hub);
  addFrom(velocity, motion.velocity, wheel.body, 1);
  addFrom(hub, motion.position, wheel.body, 1);
  ring.cos = Math.sqrt(axis[0] * axis[0] + axis[1] * axis[1]);
  ring.sin = axis[2];
  // A wheel lying flat has no heading, and any will do.
  ring.east = ring.cos > 1e-9 ? axis[1] / ring.cos : 1;
  ring.north = ring.cos > 1e-9 ? -axis[0] / ring.cos : 0;
  ring.left = -0.5 * wheel.width * ring.sin * ring.cos;
  ring.rise = -0.5 * wheel.width * ring.sin * ring.sin;
  turn(velocity, -1);
  turn(spin, -1);
}
