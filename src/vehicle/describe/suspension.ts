// The springs between each wheel and the body: which are the tyre's, and which is the suspension.

import { cos, square } from '../../math/elementary.ts';
import { along, angularJacobian, pointJacobian, velocityFrom } from '../../kinematics/freedoms.ts';
import type { Posture } from '../../kinematics/freedoms.ts';
import { motionAlong, motionsWithout } from '../../kinematics/motions.ts';
import { isScalar, jointsAbove, jointsInLoops } from '../../kinematics/topology.ts';
import { rotate } from '../../math/quat.ts';
import { DEGREE } from '../../math/scalar.ts';
import { dot, UNIT_Z } from '../../math/vec3.ts';
import type { Memo } from '../../model/memo.ts';
import type { Wheel } from '../vehicle.ts';
import type { RoadWheel } from './road-wheel.ts';

export type WheelSprings = Pick<Wheel, 'springJoint' | 'radialSlide' | 'lateralSlide'>;

const ALIGNED = cos(30 * DEGREE);
/** Of the fastest column of a motion. A spring that moves less than this takes no part in it. */
const LEAST_SHARE = 1e-3;

/** The sprung slides that carry this wheel and no other, with no other joint in between. */
function findSlides(
  posture: Posture,
  wheel: RoadWheel,
  wheels: readonly RoadWheel[],
): WheelSprings {
  const { model } = posture.freedoms;
  const inLoops = jointsInLoops(model);
  const shared = new Set(
    wheels.flatMap((other) => (other === wheel ? [] : jointsAbove(model, other.link))),
  );

  const slides: { radialSlide?: number; lateralSlide?: number } = {};
  for (const index of jointsAbove(model, wheel.link).slice(1)) {
    const joint = model.joints[index];
    if (joint.type === 'fixed') continue;
    const sprungSlide = joint.type === 'prismatic' && joint.stiffness > 0 && !joint.mimic;
    if (!sprungSlide || inLoops.has(index) || shared.has(index)) break;
    const axis = rotate(posture.poses[joint.child].quaternion, joint.axis);
    if (Math.abs(axis[2]) > ALIGNED) slides.radialSlide ??= index;
    else if (Math.abs(dot(axis, wheel.axis)) > ALIGNED) slides.lateralSlide ??= index;
  }
  return slides;
}

/** The rate of each joint when the wheel is lifted by the least motion that can. */
function liftingRates(posture: Posture, motions: number[][], wheel: RoadWheel): number[] {
  const { model, column, rate } = posture.freedoms;
  const lifts = along(pointJacobian(posture, wheel.link, wheel.centre), UNIT_Z);
  const motion = motionAlong(motions, lifts);
  // Steering about a leaning kingpin lifts a wheel too, but by little for its angle.
  const lift = velocityFrom(pointJacobian(posture, wheel.link, wheel.centre), motion)[2];
  const yaw = velocityFrom(angularJacobian(posture, wheel.link), motion)[2];
  if (lift <= Math.abs(yaw) * wheel.radius) return [];

  const least = LEAST_SHARE * Math.max(...motion.map(Math.abs));
  return model.joints.map((joint, index) => {
    const moves = isScalar(joint) && Math.abs(motion[column[index]]) > least;
    return moves ? rate[index] * motion[column[index]] : 0;
  });
}

/** A wheel's spring is the one that stores most energy when the wheel is lifted. */
export function findSprings(
  posture: Posture,
  wheels: readonly RoadWheel[],
  memo: Memo,
): WheelSprings[] {
  const { joints } = posture.freedoms.model;
  const slides = memo.get('slides', [], () =>
    wheels.map((one) => findSlides(posture, one, wheels)),
  );
  const rates = memo.get('lifting', [], () => {
    const motions = motionsWithout(posture, [
      ...wheels.map((wheel) => wheel.joint),
      ...slides.flatMap((own) => Object.values(own)),
    ]);
    return wheels.map((wheel) => liftingRates(posture, motions, wheel));
  });
  return wheels.map((_, i) => {
    const energies = rates[i].map((rate, joint) => joints[joint].stiffness * square(rate));
    const most = Math.max(...energies);
    if (most > 0) return { ...slides[i], springJoint: energies.indexOf(most) };
    // A wheel's only spring is its suspension.
    const { radialSlide, ...others } = slides[i];
    return radialSlide === undefined ? others : { ...others, springJoint: radialSlide };
  });
}
