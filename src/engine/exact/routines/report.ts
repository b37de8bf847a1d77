// Writes the motion of bodies in the world's terms.

import type { Dynamics } from '../equations/dynamics.ts';
import { velocityAt } from '../equations/kinematics.ts';
import { add, cross, multiply, transform } from '../trace/algebra.ts';
import type { Store } from '../wasm/emit.ts';

/** The root is left out: its motion is the state itself. */
export function reportBodies(dynamics: Dynamics, bodies: readonly number[]): Store[] {
  const { tree, kinematics, rootMatrix } = dynamics;
  const rootSpin = tree.read('angularVelocity', [0], 3);
  const wanted = tree.parts.filter(
    (part) => part.parent && part.bodies.some((body) => bodies.includes(body)),
  );
  return wanted.flatMap((part) => {
    const twist = dynamics.velocities.get(part)!;
    const arm = transform(rootMatrix, kinematics.centre(part));
    const rotation = multiply(tree.read('rotation', [0], 4), kinematics.frame(part).rotation);
    const own = transform(rootMatrix, velocityAt(twist, kinematics.centreOffset(part)));
    const velocity = add(tree.read('velocity', [0], 3), cross(rootSpin, arm), own);
    const spin = add(rootSpin, transform(rootMatrix, twist.angular));
    return [
      ...tree.write('position', part.bodies, add(tree.read('position', [0], 3), arm)),
      ...tree.write('rotation', part.bodies, rotation),
      ...tree.write('velocity', part.bodies, velocity),
      ...tree.write('angularVelocity', part.bodies, spin),
    ];
  });
}
