import type { Engine } from '../engine/engine.ts';
import { DivergenceError, located, type Source } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { WILD_GAP, WILD_RATE } from '../vehicle/tally.ts';

function fail(time: number, source: Source, cause: string): never {
  const advice =
    'a spring or damper may be too stiff for the mass that it moves, or a force too large';
  const text = `the simulation diverged at ${time.toFixed(3)} s: ${cause}; ${advice}`;
  throw new DivergenceError(located(source, text));
}

/** The size of the `index`-th vector, as the sum of its parts' sizes. */
function size(vectors: Float64Array, index: number): number {
  const at = 3 * index;
  return Math.abs(vectors[at]) + Math.abs(vectors[at + 1]) + Math.abs(vectors[at + 2]);
}

/** Throws if the last step left nonsense, and names the joint where it is worst. */
export function stopDiverged(model: Model, engine: Engine, time: number): void {
  const { jointVelocity, angularVelocity, velocity } = engine.motion;
  let worst = -1;
  let worstRate = 0;
  for (let i = 0; i < model.joints.length; i++) {
    const ball = model.joints[i].type === 'spherical';
    const rate = ball ? size(angularVelocity, i + 1) : Math.abs(jointVelocity[i]);
    if (rate > worstRate || (Number.isNaN(rate) && worstRate < Infinity)) {
      worst = i;
      worstRate = Number.isNaN(rate) ? Infinity : rate;
    }
  }

  const gaps = engine.closureGaps;
  let open = -1;
  for (let i = 0; i < gaps.length; i++) if (gaps[i] > WILD_GAP) open = i;
  const rootIsWild = !(size(velocity, 0) + size(angularVelocity, 0) < WILD_RATE);
  if (worstRate < WILD_RATE && open < 0 && !rootIsWild) return;

  if (worst < 0) fail(time, model.links[0].source, `link "${model.links[0].name}" ran away`);
  const joint = model.joints[worst];
  const unit = joint.type === 'prismatic' ? 'm/s' : 'rad/s';
  const pace =
    worstRate < Infinity ? `moves at ${worstRate.toPrecision(3)} ${unit}` : 'is not finite';
  const loop = open < 0 ? '' : ` and the loop "${model.closures[open].name}" has come apart`;
  fail(time, joint.source, `joint "${joint.name}" ${pace}${loop}`);
}
