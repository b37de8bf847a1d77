import type { Loads, Motion } from '../../../engine/engine.ts';
import { addInto } from '../../../math/packed.ts';
import { readQuat } from '../../../math/quat.ts';
import { readVec3 } from '../../../math/vec3.ts';
import type { Model } from '../../../model/model.ts';
import { ballSpringOf, ballTorque, springEffort } from '../springs.ts';

/** Overwrites `loads` with those of every joint's spring and damper, however stiff. */
export function writeSpringLoads({ joints }: Model, motion: Motion, loads: Loads) {
  const turning = (body: number) => ({
    rotation: readQuat(motion.rotation, 4 * body),
    angularVelocity: readVec3(motion.angularVelocity, 3 * body),
  });
  for (const array of [loads.force, loads.torque, loads.jointEffort]) array.fill(0);
  joints.forEach((joint, i) => {
    const { type, parent, child, stiffness, springRest, damping } = joint;
    if (type === 'spherical') {
      const torque = ballTorque(ballSpringOf(joint, damping), turning(parent), turning(child));
      addInto(loads.torque, child, Float64Array.from(torque), 1);
      addInto(loads.torque, parent, Float64Array.from(torque), -1);
    } else {
      const now = { position: motion.jointPosition[i], rate: motion.jointVelocity[i] };
      loads.jointEffort[i] = springEffort({ stiffness, rest: Number(springRest), damping }, now);
    }
  });
}
