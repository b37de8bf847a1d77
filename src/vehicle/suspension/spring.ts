import type { Motion } from '../../engine/engine.ts';
import type { Joint } from '../../model/model.ts';
import { Lookup } from './lookup.ts';
import type { SpringPart } from './parts.ts';
import { refuseIfTooStiff } from './stability.ts';

/** What a progressive spring adds to its joint's linear one. */
export class ProgressiveSpring {
  readonly joint: number;
  /** N or N·m along the joint's axis, the result of `evaluate`. */
  effort = 0;
  private readonly bump: number;
  private readonly nominal: number;
  private readonly rest: number;
  private readonly stiffness: number;
  private readonly progression: number;
  private readonly lookup?: Lookup;

  /** `index` is the joint's place in the mechanism, and `inertia` its effective inertia. */
  constructor(part: SpringPart, joint: Joint, index: number, inertia: number) {
    this.joint = index;
    this.bump = Math.sign(part.ratio);
    this.nominal = part.nominal;
    this.rest = Number(joint.springRest);
    this.stiffness = joint.stiffness;
    this.progression = part.progression;
    this.lookup = part.table && new Lookup(part.table);
    const room = Math.abs((this.bump > 0 ? joint.upper : joint.lower) - part.nominal);
    const steepest = this.lookup?.steepest() ?? joint.stiffness + part.progression * room;
    refuseIfTooStiff(
      part.table ? 'the rate in table' : 'end_stiffness',
      steepest,
      inertia,
      part.source,
    );
  }

  evaluate({ jointPosition }: Pick<Motion, 'jointPosition'>): void {
    const { bump, lookup } = this;
    if (lookup) {
      lookup.x = bump * (jointPosition[this.joint] - this.rest);
      lookup.evaluate();
      this.effort = -bump * (lookup.y - this.stiffness * lookup.x);
    } else {
      const travel = Math.max(bump * (jointPosition[this.joint] - this.nominal), 0);
      this.effort = (-bump * this.progression * travel * travel) / 2;
    }
  }
}
