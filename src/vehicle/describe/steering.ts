// The steering's range, gains and curvatures, from the solved linkage.

import type { Mobility } from '../../kinematics/mobility.ts';
import { square } from '../../math/elementary.ts';
import { located } from '../../model/errors.ts';
import type { Memo } from '../../model/memo.ts';
import type { Servo, Steering } from '../vehicle.ts';
import type { Linkage } from './lock.ts';
import { dampingFor, excess, mostDampingFor, stiffestFor } from './stability.ts';
import { findLocks } from './steering-range.ts';

/** rad/s and damping ratio of the default controller. */
const BANDWIDTH = 150;
const DAMPING_RATIO = 0.9;

function describeServo(
  { model }: Linkage,
  joint: number,
  mobility: Mobility,
  warnings: string[],
): Servo {
  const { source, effortLimit } = model.joints[joint];
  const inertia = mobility.jointInertia(joint);
  const given = model.settings.steering;
  const stiffness = given.stiffness ?? inertia * square(BANDWIDTH);
  const damping =
    given.damping ??
    Math.min(dampingFor(inertia, stiffness, DAMPING_RATIO), mostDampingFor(inertia));
  const faults = [
    ...excess('the steering stiffness', given.stiffness, stiffestFor(inertia)),
    ...excess('the steering damping', given.damping, mostDampingFor(inertia)),
  ];
  // Exporters write a zero where no effort was entered, and then nothing could steer.
  if (effortLimit === 0) faults.push('this joint steers, so its effort of 0 is read as no limit');
  warnings.push(...faults.map((text) => located(source, text)));
  return { joint, stiffness, damping, effortLimit: effortLimit || Infinity };
}

export function describeSteering(
  linkage: Linkage,
  mobility: Mobility,
  warnings: string[],
  memo: Memo,
): Steering {
  const locks = memo.get('locks', [], () => findLocks(linkage));
  const middle = (locks.length - 1) / 2;
  return {
    right: locks[0].value,
    centre: locks[middle].value,
    left: locks[locks.length - 1].value,
    ...describeServo(linkage, linkage.joint, mobility, warnings),
    inputs: locks.map((_, row) => row / middle - 1),
    curvatures: locks.map((lock) => lock.curvature),
    followers: linkage.followers.map(({ joint }) => ({
      ...describeServo(linkage, joint, mobility, warnings),
      coordinates: locks.map(({ configuration }) => configuration.coordinates[joint] as number),
    })),
  };
}
