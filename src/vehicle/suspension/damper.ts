import type { Motion } from '../../engine/engine.ts';
import type { Joint } from '../../model/model.ts';
import { strongestDamping } from '../elements/stability.ts';
import { Lookup } from './lookup.ts';
import type { DamperPart } from './parts.ts';
import { refuseAbove } from './stability.ts';

/** What a damper's curve adds to its joint's linear damping. */
export class Damper {
  readonly joint: number;
  /** N or N·m along the joint's axis, the result of `evaluate`. */
  effort = 0;
  private readonly bump: number;
  private readonly damping: number;
  private readonly lookup: Lookup;

  /** `index` is the joint's place in the mechanism, and `inertia` its effective inertia. */
  constructor(part: DamperPart, joint: Joint, index: number, inertia: number) {
    this.joint = index;
    this.bump = Math.sign(part.ratio);
    this.damping = joint.damping;
    const { table, source } = part;
    // A curve that falls at its end is held level beyond it, or it would come to push.
    const [first, last] = [table[0], table.at(-1)!];
    this.lookup = new Lookup([
      ...(first[1] > table[1][1] ? [[2 * first[0], first[1]] as const] : []),
      ...table,
      ...(last[1] < table.at(-2)![1] ? [[2 * last[0], last[1]] as const] : []),
    ]);

    // Force over speed decides whether a step overshoots; a noisy table's slopes do not.
    const rate = table.reduce((most, [x, y]) => (x === 0 ? most : Math.max(most, y / x)), 0);
    const most = strongestDamping(inertia);
    const implicit = joint.damping > most ? joint.damping : 0;
    refuseAbove('its force over its speed', rate, most + implicit, source);
  }

  evaluate({ jointVelocity }: Motion): void {
    const { bump, lookup } = this;
    lookup.x = bump * jointVelocity[this.joint];
    lookup.evaluate();
    this.effort = -bump * (lookup.y - this.damping * lookup.x);
  }
}
