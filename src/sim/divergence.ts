import type { Engine } from '../engine/engine.ts';
import { sum } from '../math/scalar.ts';
import { readVec3 } from '../math/vec3.ts';
import { DivergenceError, located, type Source } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { WILD_GAP, WILD_RATE } from '../vehicle/tally.ts';

/** The size of the `index`-th vector, as the sum of its parts' sizes. */
function size(vectors: Float64Array, index: number): number {
  return sum(readVec3(vectors, 3 * index).map(Math.abs));
}

/** Throws if the last step left nonsense, and names the joint where it is worst. */
export function stopDiverged(model: Model, { motion, closureGaps }: Engine, time: number): void {
  const { jointVelocity, angularVelocity, velocity } = motion;
  const rates = model.joints.map(({ type, child }, i) => {
    const rate = type === 'spherical' ? size(angularVelocity, child) : Math.abs(jointVelocity[i]);
    return Number.isNaN(rate) ? Infinity : rate;
  });
  const worstRate = Math.max(0, ...rates);
  const open = model.closures.findLast((_, i) => closureGaps[i] > WILD_GAP);
  const rootIsWild = !(size(velocity, 0) + size(angularVelocity, 0) < WILD_RATE);
  if (worstRate < WILD_RATE && !open && !rootIsWild) return;

  const fail = (source: Source, cause: string): never => {
    const advice =
      'a spring or damper may be too stiff for the mass that it moves, or a force too large';
    const text = `the simulation diverged at ${time.toFixed(3)} s: ${cause}; ${advice}`;
    throw new DivergenceError(located(source, text));
  };
  if (worstRate === 0) fail(model.links[0].source, `link "${model.links[0].name}" ran away`);
  const joint = model.joints[rates.indexOf(worstRate)];
  const unit = joint.type === 'prismatic' ? 'm/s' : 'rad/s';
  const pace =
    worstRate < Infinity ? `moves at ${worstRate.toPrecision(3)} ${unit}` : 'is not finite';
  const loop = open ? ` and the loop "${open.name}" has come apart` : '';
  fail(joint.source, `joint "${joint.name}" ${pace}${loop}`);
}
