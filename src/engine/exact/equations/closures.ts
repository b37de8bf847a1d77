// The equations that shut the loops, one row for each blocked direction, with their derivatives.

import { add, AXES, cross, dot, scale, sub, type Vector } from '../../../trace/algebra.ts';
import type { Lanes, Value } from '../../../trace/trace.ts';
import { accelerationAt, velocityAt, type Kinematics, type Twists } from './kinematics.ts';
import type { Part } from './tree.ts';

interface End {
  readonly part: Part;
  readonly offset: Vector;
}

/** One closure, or two twins. */
export class Loop {
  readonly closures: Lanes;
  /** m, for each row. */
  readonly errors: readonly Value[];
  private readonly ends: readonly End[];
  /** From the first anchor to the second. */
  private readonly span: Vector;
  /** A pin blocks every direction, so the root's axes serve, which need no arithmetic. */
  private readonly pin: boolean;
  private readonly axes: readonly Vector[];

  constructor(kinematics: Kinematics, lanes: Lanes) {
    const { tree } = kinematics;
    const { link1, link2 } = tree.model.closures[lanes[0]];
    const { anchors, axes } = tree.figuresOf(tree.parameters.figures.closures, lanes);
    this.closures = lanes;
    this.ends = [link1, link2].map((body, end) => {
      const part = tree.partOf(body);
      return { part, offset: kinematics.frame(part).turn(anchors[end]) };
    });
    this.span = this.between(({ part, offset }) => add(kinematics.frame(part).origin, offset));
    this.pin = axes.length === 3;
    this.axes = this.pin ? AXES : axes.map(kinematics.frame(this.ends[0].part).turn);
    this.errors = this.rows(this.span);
  }

  /** m/s, how fast each row's error grows. */
  rates(velocities: Twists): Value[] {
    const opening = this.opening(velocities);
    if (this.pin) return this.rows(opening);
    const spin = velocities.get(this.ends[0].part)!.angular;
    return this.rows(sub(opening, cross(spin, this.span)));
  }

  /** m/s², for each row. */
  accelerations(accelerations: Twists, velocities: Twists): Value[] {
    const parting = this.between(({ part, offset }) =>
      accelerationAt(accelerations.get(part)!, velocities.get(part)!, offset),
    );
    if (this.pin) return this.rows(parting);
    // As the first body sees it, since the axes turn with that body.
    const first = this.ends[0].part;
    const spin = velocities.get(first)!.angular;
    const swept = sub(scale(this.opening(velocities), 2), cross(spin, this.span));
    const carried = add(cross(accelerations.get(first)!.angular, this.span), cross(spin, swept));
    return this.rows(sub(parting, carried));
  }

  private opening(velocities: Twists): Vector {
    return this.between(({ part, offset }) => velocityAt(velocities.get(part)!, offset));
  }

  private between(read: (end: End) => Vector): Vector {
    return sub(read(this.ends[1]), read(this.ends[0]));
  }

  private rows(vector: Vector): Value[] {
    return this.axes.map((axis) => dot(axis, vector));
  }
}
