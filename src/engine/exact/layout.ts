// Where everything lies in the memory that the generated code shares with the engine. It depends on
// the model alone, so the state outlives any change of program.

import type { Model } from '../../model/model.ts';

/** The root's velocity and angular velocity come first among the speeds. */
export const ROOT_SPEEDS = 6;

/** The doubles of `status`. */
export const STATUS = {
  /** m, the largest error in a loop row that is being solved. */
  error: 0,
  /** m, the widest gap in a closure, redundant rows included. */
  gap: 1,
  /** The least share of its planned size that a pivot has left. */
  health: 2,
  /** m or rad, the least room to a joint limit after the coming step; negative beyond it. */
  slack: 3,
  /** m of gap at which rows that were dropped as redundant are looked at again. */
  strayGap: 4,
};

/** The index of each joint's first speed; a ball has three. The last entry is their number. */
function firstSpeeds(model: Model): number[] {
  const firsts = [ROOT_SPEEDS];
  model.joints.forEach(({ type }, i) => firsts.push(firsts[i] + (type === 'spherical' ? 3 : 1)));
  return firsts;
}

function fieldSizes(model: Model, speeds: number): Record<Field, number> {
  const [bodies, joints] = [model.links.length, model.joints.length];
  return {
    status: 5,
    position: 3 * bodies,
    rotation: 4 * bodies,
    velocity: 3 * bodies,
    angularVelocity: 3 * bodies,
    jointPosition: joints,
    jointVelocity: joints,
    force: 3 * bodies,
    torque: 3 * bodies,
    jointEffort: joints,
    heldForce: 3 * bodies,
    heldTorque: 3 * bodies,
    heldEffort: joints,
    ballRotation: 4 * bodies,
    ballSpin: 3 * bodies,
    change: speeds,
    lead: speeds,
    closureGaps: model.closures.length,
    pivotScales: speeds,
    payload: 4,
    acceleration: 3 * bodies,
    angularAcceleration: 3 * bodies,
    jointAcceleration: joints,
    speeds,
    massMatrix: speeds * speeds,
    bodyRows: 6 * bodies * speeds,
    jointRows: joints * speeds,
  };
}

export type Field =
  | 'status'
  // `Motion`, of which the root's part and the joints' are the state.
  | 'position'
  | 'rotation'
  | 'velocity'
  | 'angularVelocity'
  | 'jointPosition'
  | 'jointVelocity'
  // `Loads`, and those of the last step.
  | 'force'
  | 'torque'
  | 'jointEffort'
  | 'heldForce'
  | 'heldTorque'
  | 'heldEffort'
  // The state of ball joints: their child's rotation and spin, relative to the root, in its axes.
  | 'ballRotation'
  | 'ballSpin'
  // What the coming step adds to each free speed, and half of what the last one added.
  | 'change'
  | 'lead'
  | 'closureGaps'
  // For each dependent speed, 1 / its pivot as that was when chosen.
  | 'pivotScales'
  // `Launch.payload`: its mass, then its offset.
  | 'payload'
  // Written by `inspect`.
  | 'acceleration'
  | 'angularAcceleration'
  | 'jointAcceleration'
  // Written by `survey`, with one column for each free speed.
  | 'speeds'
  | 'massMatrix'
  | 'bodyRows'
  | 'jointRows';

export type Fields = Readonly<Record<Field, Float64Array>>;

/** Those that outlast a step: all that lie before `acceleration`. */
export function stateFields(fields: Fields): Partial<Fields> {
  const entries = Object.entries(fields);
  return Object.fromEntries(entries.slice(0, Object.keys(fields).indexOf('acceleration')));
}

export class Layout {
  readonly firstSpeed: readonly number[];
  readonly speedCount: number;
  /** The first double of each field. */
  readonly start = {} as Record<Field, number>;
  /** The first double after them all. It is even, so that vectors stored there are aligned. */
  readonly end: number;
  private readonly sizes: [Field, number][];

  constructor(model: Model) {
    this.firstSpeed = firstSpeeds(model);
    this.speedCount = this.firstSpeed[model.joints.length];
    const sizes = fieldSizes(model, this.speedCount);
    this.sizes = Object.entries(sizes) as [Field, number][];
    let end = 0;
    for (const [field, size] of this.sizes) {
      this.start[field] = end;
      end += size + (size % 2);
    }
    this.end = end;
  }

  fieldsOf(memory: Float64Array): Fields {
    const views = this.sizes.map(([field, size]) => {
      const start = this.start[field];
      return [field, memory.subarray(start, start + size)];
    });
    return Object.fromEntries(views) as Fields;
  }
}
