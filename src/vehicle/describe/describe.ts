import { assemble } from '../../kinematics/assemble.ts';
import { findFreedoms, postureAt } from '../../kinematics/freedoms.ts';
import { mobilityOf } from '../../kinematics/mobility.ts';
import { compose, invert, toInner } from '../../math/pose.ts';
import { rotate, unrotate } from '../../math/quat.ts';
import { GRAVITY, sum } from '../../math/scalar.ts';
import { dot, scale, UNIT_Y } from '../../math/vec3.ts';
import { InputError, located } from '../../model/errors.ts';
import { centreOfMass } from '../../model/mass.ts';
import { Memo } from '../../model/memo.ts';
import type { Model } from '../../model/model.ts';
import type { Vehicle, Wheel } from '../vehicle.ts';
import { layOut } from './layout.ts';
import { linkageOf } from './lock.ts';
import { findCarriers, withLocked } from './locked.ts';
import { describePerformance } from './performance.ts';
import { findRests } from './rests.ts';
import { describeSkid } from './skid.ts';
import { findSwivels } from './steering-joint.ts';
import { describeSteering } from './steering.ts';
import { findSprings } from './suspension.ts';
import { describeTyre } from './tyres.ts';
import { findWheels } from './wheels.ts';

/**
 * Understands a mechanism as a vehicle, from its geometry and never from its names. Throws an
 * `InputError` if it is not one.
 */
export function describeVehicle(model: Model): Vehicle {
  return describeWith(model, new Memo());
}

/** `memo` keeps what models share that differ only in parameters. */
export function describeWith(model: Model, memo: Memo): Vehicle {
  const warnings: string[] = [];
  const nominal = memo.get('nominal', [], () => assemble(model));
  const kept = memo.get('posture', [], () => postureAt(findFreedoms(model), nominal));
  const posture = { ...kept, freedoms: { ...kept.freedoms, model } };
  const { poses } = posture;

  const found = findWheels(model, poses, warnings, memo);
  const sizes = found.flatMap(({ joint, centre, radius }) => [joint, ...centre, radius]);
  const wheeled = memo.within('wheeled', sizes);
  const whole = memo.get('whole', [model.links], () => centreOfMass(model.links, poses));
  const { mass } = whole;
  if (!(mass > 0)) throw new InputError('it has wheels, but no link has a mass', model.source);
  if (!model.floating) {
    warnings.push(
      located(model.source, 'it has wheels, but is tied to the world; --free-base releases it'),
    );
  }

  const springs = findSprings(posture, found, wheeled);
  const suspension = springs.flatMap(({ springJoint }) => springJoint ?? []);
  const sprung = wheeled.within('sprung', suspension);
  const swivels = sprung.get('swivels', [], () => findSwivels(posture, found, suspension));
  const yawRates = found.map((_, i) => sum(swivels.joints.map((joint) => joint.yawRates[i])));
  const rests = wheeled.get('rests', [], () =>
    found.length === 2 ? findRests(model, poses, found[0]) : [],
  );
  for (const link of new Set(rests.map((rest) => rest.link))) {
    const text = 'with only two wheels the vehicle rests on this link, which slides with friction';
    warnings.push(located(model.links[link].source, text));
  }
  const layout = sprung.get('layout', [], () => layOut(model, found, yawRates, rests));
  const { frame } = layout;

  const lockedJoints = wheeled.get('carriers', [], () => findCarriers(model, poses, found));
  for (const index of lockedJoints) {
    const text = "this joint spins freely on a wheel's axis, so it is locked for the drive's sake";
    warnings.push(located(model.joints[index].source, text));
  }
  const rigid = withLocked({ ...model, nominal }, lockedJoints);
  const mobility = mobilityOf(rigid, rigid.nominal, memo.within('mobility', lockedJoints));
  const tyreContext = { model, mobility, load: (mass * GRAVITY) / found.length, warnings };
  const left = rotate(frame.quaternion, UNIT_Y);
  const asFound = found.map((wheel, i): Wheel => {
    const pose = poses[wheel.link];
    const leftward = scale(wheel.axis, Math.sign(dot(wheel.axis, left)));
    return {
      link: wheel.link,
      joint: wheel.joint,
      ...layout.places[i],
      ...springs[i],
      steered: yawRates[i] !== 0,
      castor: swivels.castors[i],
      centre: toInner(pose, wheel.centre),
      axis: unrotate(pose.quaternion, leftward),
      tyre: describeTyre(tyreContext, wheel, springs[i]),
    };
  });
  const wheels = asFound.toSorted((a, b) => a.axle - b.axle || b.position[1] - a.position[1]);

  const stance = { model, nominal, frame, wheels: asFound };
  const steering =
    swivels.joints.length > 0
      ? describeSteering(linkageOf(stance, swivels.joints), mobility, warnings, sprung)
      : undefined;
  const skidSteering = steering ? undefined : describeSkid(wheels, mass);

  const com = toInner(frame, whole.com);
  return {
    frame: compose(invert(nominal.base), frame),
    mass,
    com,
    wheelbase: layout.wheelbase,
    track: layout.track,
    wheels,
    ...(steering && { steering }),
    ...(skidSteering && { skidSteering }),
    ...describePerformance(model, layout, wheels, mass, com),
    spinMass: sum(found.map(({ joint, radius }) => mobility.jointInertia(joint) / radius / radius)),
    lockedJoints,
    warnings,
  };
}
