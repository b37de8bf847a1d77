// Writes the motion of bodies in the world's terms.

import type { Dynamics } from '../equations/dynamics.ts';
import { velocityAt } from '../equations/kinematics.ts';
import { add, cross, multiply, transform } from '../../../trace/algebra.ts';
import type { Store } from '../../../trace/wasm/emit.ts';

export function reportBodies(dynamics: Dynamics, bodies: readonly number[]): Store[] {
  const { tree, kinematics, rootMatrix } = dynamics;
  const rootPosition = tree.read('rootPosition', [0], 3);
  const rootRotation = tree.read('rootRotation', [0], 4);
  const rootVelocity = tree.read('rootVelocity', [0], 3);
  const rootSpin = tree.read('rootSpin', [0], 3);
  const wanted = tree.parts.filter((part) => part.bodies.some((body) => bodies.includes(body)));
  return wanted.flatMap((part) => {
    const twist = dynamics.velocities.get(part)!;
    const { origin, turn } = kinematics.frame(part);
    const arm = transform(rootMatrix, add(origin, turn(part.ownCentre)));
    const rotation = multiply(rootRotation, kinematics.frame(part).rotation);
    const own = transform(rootMatrix, velocityAt(twist, turn(part.ownCentre)));
    const velocity = add(rootVelocity, cross(rootSpin, arm), own);
    const spin = add(rootSpin, transform(rootMatrix, twist.angular));
    return [
      ...tree.write('position', part.bodies, add(rootPosition, arm)),
      ...tree.write('rotation', part.bodies, rotation),
      ...tree.write('velocity', part.bodies, velocity),
      ...tree.write('angularVelocity', part.bodies, spin),
    ];
  });
}
