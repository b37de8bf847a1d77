import { expect, it } from 'vitest';
import { fromRpy, rotate, unrotate } from '../../math/quat.ts';
import { distance, readVec3 } from '../../math/vec3.ts';
import { airOf } from './drag.ts';
import { createRig, slides } from './testing/rig.ts';

/** The air's loads on a body. The downforce acts `lead` m ahead of its centre of mass. */
function airLoads(aero, density, lead, velocity, attitude = [0, 0, 0, 1]) {
  const air = airOf({ aero, wheels: [], com: [lead + 2, 0, 0] }, density, 2);
  const rig = createRig(slides({}), { figures: { air } });
  rig.fields.rotation.set(attitude);
  rig.fields.velocity.set([...velocity, 9, 9, 9]);
  return rig.loads();
}

it('the air loads a banked and pitched body, in its own axes, as the closed forms say', () => {
  const attitude = fromRpy([0.5, -0.3, 1]);
  const aero = { dragArea: 1.5, downforceArea: 2 };
  const loads = airLoads(aero, 1.2, 0.4, rotate(attitude, [12, 4, 3]), attitude);

  const drag = 0.5 * 1.2 * 1.5 * 13 ** 2;
  const downforce = 0.5 * 1.2 * 2 * 12 ** 2;
  const force = [(-drag * 12) / 13, (-drag * 4) / 13, (-drag * 3) / 13 - downforce];
  const near = (vector) => vector.map((part) => expect.closeTo(part, 9));
  expect(unrotate(attitude, readVec3(loads.force, 0))).toEqual(near(force));
  expect(unrotate(attitude, readVec3(loads.torque, 0))).toEqual(near([0, 0.4 * downforce, 0]));
});

it('drag is ½·ρ·CdA·v² against the root body’s velocity', () => {
  const { force } = airLoads({ dragArea: 2, downforceArea: 0 }, 1.25, 0, [12, -16, 0]);
  expect(distance([...force], [-0.6 * 500, 0.8 * 500, 0])).toBe(0);
  expect([...force.subarray(3)]).toEqual([0, 0, 0]);
});

it('downforce is ½·ρ·ClA·v² of the forward speed, and dips the nose if it acts ahead', () => {
  const { force, torque } = airLoads({ dragArea: 0, downforceArea: 2 }, 1.25, 0.5, [12, -16, 0]);
  expect(force[2]).toBe(-180);
  expect(torque[1]).toBe(90);
});
