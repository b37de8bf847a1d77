import { sum } from '../math/scalar.ts';
import type { Model } from './model.ts';

/** What the file itself declares, without the parts that the reader added to build it. */
export interface Census {
  readonly links: number;
  readonly joints: number;
  /** A loop joint counts once, however many closures it takes. */
  readonly loops: number;
  /** kg */
  readonly mass: number;
}

export function takeCensus({ links, joints, closures }: Model): Census {
  const own = links.filter((link) => !link.implied);
  return {
    links: own.length,
    joints: joints.filter((joint) => !joint.implied).length,
    loops: closures.filter((closure) => !closure.implied).length,
    mass: sum(own.map((link) => link.mass)),
  };
}
