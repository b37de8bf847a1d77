import { Box3, BoxGeometry, CylinderGeometry, Group, Mesh, Quaternion, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { toOuter } from '../../math/pose.ts';
import { startCar } from '../../sim/testing/buggy.ts';
import { wear } from './wear.ts';

/** In centimetres and off its origin, facing +z, with names that say nothing of the corners. */
function artistsCar() {
  const wheels = Object.assign(new Group(), { name: 'Wheels' });
  [
    [80, 150],
    [-80, -150],
    [-80, 150],
    [80, -150],
  ].forEach(([x, z], i) => {
    const tyre = new Mesh(new CylinderGeometry(40, 40, 25, 64));
    tyre.rotateZ(Math.PI / 2).position.set(x, 40, z);
    wheels.add(Object.assign(tyre, { name: `Cylinder${i}` }));
  });
  const inside = Object.assign(new Mesh(new BoxGeometry(30, 30, 3)), { name: 'SteeringWheel' });
  const car = Object.assign(new Group(), { name: 'Four-wheeler' }).add(wheels, inside);
  car.position.set(500, 20, -70);
  return car;
}

it("stands a model's wheels on the ground, and moves them as the car's move", async () => {
  const car = await startCar({ engine: 'exact' });
  const { object, update } = wear(car, artistsCar());
  const frontLeft = object.getObjectByName('Cylinder0')!;
  car.place({ heading: 2, x: 7 });
  car.setInput({ steer: 1, brake: 1 });
  car.step(600);
  update(car.linkPoses());
  object.updateMatrixWorld(true);

  const box = new Box3().setFromObject(frontLeft, true);
  const { link, centre, axis } = car.vehicle.wheels[0];
  const pose = car.linkPoses()[link];
  const hub = new Vector3(...toOuter(pose, centre));
  expect(Math.abs(box.min.z)).toBeLessThan(0.03);
  expect(box.getCenter(new Vector3()).distanceTo(hub)).toBeLessThan(0.25);
  const drawnAxis = new Vector3(0, -1, 0).transformDirection(frontLeft.matrixWorld);
  const trueAxis = new Vector3(...axis).applyQuaternion(new Quaternion(...pose.quaternion));
  expect(car.telemetry().wheels[0].steerAngle).toBeGreaterThan(0.2);
  expect(drawnAxis.angleTo(trueAxis)).toBeLessThan(0.03);

  expect(() => wear(car, artistsCar(), { forward: '+x' })).toThrow(/not round.*`forward`/);
  expect(() => wear(car, artistsCar(), { wheels: /rad/ })).toThrow(
    /nodes are Four-wheeler, Wheels/,
  );
  expect(() => wear(car, artistsCar(), { wheels: /r[0-2]/ })).toThrow(/no separate mesh .* rl/);
});
