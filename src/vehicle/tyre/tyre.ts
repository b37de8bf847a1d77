// The force between a wheel and the ground: the load of its patch, friction, and their moments.

import { add, choose, cross, dot, length, scale, sub, ZERO } from '../../trace/algebra.ts';
import { type Vector } from '../../trace/algebra.ts';
import { inverse, isPositive, less, max, minus, negate, over } from '../../trace/arithmetic.ts';
import { plus, product, select, sqrt, square, times } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import { PATCH } from '../state.ts';
import type { Corner, Step } from '../step.ts';
import { gripOf, stretchCarcass } from './friction.ts';
import { slipsOf, type Rolling } from './grip.ts';
import { discOf, patchOnPlane } from './patch.ts';
import type { Disc, Patch, SurfaceFigures } from './patch.ts';
import type { Tyre } from './tyre-figures.ts';

/** m/s of the tread, below which rolling resistance fades to nothing. */
export const ROLLING_FADE = 0.05;

/** What a tyre stands on. Soil may give the whole force, in N, in place of friction. */
interface Footing extends Patch {
  readonly groundVelocity: Vector;
  readonly surface: Given<SurfaceFigures>;
  readonly soilBears: Value;
  readonly soilForce: Vector;
}

/** A firm plane is met in closed form. Any other ground has been searched before this step. */
function footingOf(step: Step, { tyre, lanes }: Corner, disc: Disc): Footing {
  const { plane } = step.figures;
  if (plane?.isFirm) {
    const { normal, surface } = step.read(plane);
    const patch = patchOnPlane(tyre, disc, normal);
    return { ...patch, surface, groundVelocity: ZERO, soilBears: 0, soilForce: ZERO };
  }
  const found = step.at(PATCH, lanes);
  const [grip, peakSlip, fallOff, rollingResistance] = found.surface;
  return {
    load: found.patchLoad,
    normal: found.patchNormal,
    arm: found.patchArm,
    moment: found.patchMoment,
    deflection: found.patchDeflection,
    groundVelocity: found.groundVelocity,
    surface: { grip, peakSlip, fallOff, rollingResistance },
    soilBears: found.soilBears,
    soilForce: found.soilForce,
  };
}

/** Unit vectors in the ground's plane: the wheel's heading, and its left. */
function directionsOf({ axis }: Disc, normal: Vector): Vector[] {
  const heading = cross(axis, normal);
  // A wheel lying flat has no heading, and any will do.
  const isFlat = less(dot(heading, heading), 1e-12);
  const any = choose(isFlat, [normal[2], 0, negate(normal[0])], heading);
  const ahead = scale(any, inverse(length(any)));
  return [ahead, cross(normal, ahead)];
}

function rollingOf(
  radius: Value,
  disc: Disc,
  footing: Footing,
  directions: readonly Vector[],
): Rolling {
  const hub = sub(disc.velocity, footing.groundVelocity);
  const tread = add(hub, cross(disc.spin, footing.arm));
  const rate = dot(disc.spin, disc.axis);
  const lean = dot(disc.axis, footing.normal);
  return {
    load: footing.load,
    surface: footing.surface,
    slipSpeeds: directions.map((direction) => dot(tread, direction)),
    travelSpeed: dot(hub, directions[0]),
    rollingSpeed: times(rate, radius),
    turnRate: minus(dot(disc.spin, footing.normal), times(rate, lean)),
    lean,
  };
}

/** N·m about the axis, against the spin. */
function rollingResistanceOf(
  tyre: Given<Tyre>,
  { axis, spin }: Disc,
  footing: Footing,
  timeStep: number,
): Value {
  const { arm, load, surface } = footing;
  const leverSquared = max(minus(dot(arm, arm), square(dot(arm, axis))), 0);
  const drag = product(tyre.rollingResistance, surface.rollingResistance, load);
  const rate = dot(spin, axis);
  // The fade widens under a great load, so that one step never reverses the spin.
  const fade = max(ROLLING_FADE, times(drag, over(timeStep, tyre.spinMass)));
  // drag · lever · speed / √(speed² + fade²), where the tread's speed is rate · lever.
  const speedSquared = times(square(rate), leverSquared);
  return over(product(drag, rate, leverSquared), sqrt(plus(speedSquared, square(fade))));
}

/** Adds the ground's action to the loads, and advances the tyre by one step. */
export function addTyre(step: Step, corner: Corner): void {
  const { tyre, state } = corner;
  const disc = discOf(tyre, corner.motion);
  const footing = footingOf(step, corner, disc);
  const { load, normal, arm } = footing;
  const [touching, inSoil] = [isPositive(load), isPositive(footing.soilBears)];
  const directions = directionsOf(disc, normal);
  const along = (vector: Vector): Vector => directions.map((direction) => dot(vector, direction));
  const inWorld = (parts: Vector): Vector =>
    add(...directions.map((unit, i) => scale(unit, parts[i])));

  const rolling = rollingOf(tyre.radius, disc, footing, directions);
  const grip = gripOf(tyre, rolling);
  const carcass = stretchCarcass(tyre, grip, along(state.strain));
  // Soil shears, and not the carcass. In the air the carcass springs back.
  const [pull, side] = choose(inSoil, choose(touching, along(footing.soilForce)), carcass.forces);
  state.strain = inWorld(choose(inSoil, [0, 0], carcass.strains));

  // The aligning moment steers the wheel and does not spin it. What spins it is the work of camber thrust.
  const aligning = select(inSoil, 0, minus(grip.residualMoment, times(grip.trail, side)));
  const camberMoment = select(inSoil, 0, times(grip.camberLever, side));
  const thrusting = minus(camberMoment, times(aligning, rolling.lean));
  const axial = minus(thrusting, rollingResistanceOf(tyre, disc, footing, step.timeStep));
  const rocking = choose(touching, footing.moment);
  const moment = add(rocking, scale(normal, aligning), scale(disc.axis, axial));
  const force = add(scale(normal, load), inWorld([pull, side]));
  step.addForce(corner.body, force);
  step.addTorque(corner.body, add(moment, cross(add(disc.fromMassCentre, arm), force)));

  const { ratio, tangent } = slipsOf(rolling);
  state.tyreForce = force;
  state.tyreMoment = moment;
  state.contactPoint = add(disc.centre, choose(touching, arm, scale(disc.up, negate(tyre.radius))));
  state.tyreLoad = load;
  state.deflection = footing.deflection;
  [state.slipRatio, state.slipTangent] = choose(touching, [ratio, tangent]);
  [state.slip, state.lean] = choose(touching, [grip.slip, rolling.lean]);
  [state.longitudinalForce, state.lateralForce] = [pull, side];
  state.aligningMoment = select(inSoil, select(touching, dot(footing.moment, normal)), aligning);
  state.inSoil = footing.soilBears;
}
