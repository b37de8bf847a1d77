import { createLoads, createMotion, TIME_STEP } from '../../../engine/engine.ts';
import type { Loads, Motion } from '../../../engine/engine.ts';
import { IDENTITY } from '../../../math/pose.ts';
import type { Joint } from '../../../model/model.ts';

export function joint(fields: Partial<Joint> = {}): Joint {
  return {
    name: 'joint',
    type: 'prismatic',
    parent: 0,
    child: 1,
    origin: IDENTITY,
    axis: [1, 0, 0],
    lower: -Infinity,
    upper: Infinity,
    effortLimit: Infinity,
    stiffness: 0,
    springRest: 0,
    damping: 0,
    friction: 0,
    source: { file: 'rig' },
    ...fields,
  };
}

/** Independent masses, one a joint, stepped by semi-implicit Euler as an engine would. */
export class Rig {
  readonly motion: Motion;
  readonly inertias: readonly number[];

  constructor(inertias: readonly number[]) {
    this.inertias = inertias;
    this.motion = createMotion(inertias.length + 1, inertias.length);
  }

  /** What `apply` adds to empty loads. */
  loadsFrom(apply: (loads: Loads) => void): Loads {
    const loads = createLoads(this.inertias.length + 1, this.inertias.length);
    apply(loads);
    return loads;
  }

  run(seconds: number, apply: (loads: Loads) => void): void {
    const { jointPosition, jointVelocity } = this.motion;
    for (let step = 0; step < Math.round(seconds / TIME_STEP); step++) {
      const loads = this.loadsFrom(apply);
      this.inertias.forEach((inertia, i) => {
        jointVelocity[i] += (loads.jointEffort[i] / inertia) * TIME_STEP;
        jointPosition[i] += jointVelocity[i] * TIME_STEP;
      });
    }
  }
}
