import RAPIER from '@dimforge/rapier3d-compat';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { toOuter } from '../math/pose.ts';
import { GRAVITY, interpolate } from '../math/scalar.ts';
import { bundledBuggy, startCar } from '../sim/testing/buggy.ts';
import { addLightCar } from './light-car.ts';

const model = bundledBuggy();

beforeAll(() => RAPIER.init());

async function start() {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  onTestFinished(() => world.free());
  world.createCollider(RAPIER.ColliderDesc.cuboid(500, 1, 500).setTranslation(0, -1, 0));
  const car = await addLightCar(model, { rapier: RAPIER, world });
  const play = (frames: number) => {
    for (let frame = 0; frame < frames; frame++) {
      car.step();
      world.step();
    }
  };
  play(240);
  return { car, play, body: world.getRigidBody(car.bodyHandle) };
}

/** Hz, from the first two times at which a body that was knocked down passes its height at rest. */
function frequency(rest: number, interval: number, next: () => number): number {
  const times: number[] = [];
  for (let i = 0, before = next() - rest; times.length < 2 && i * interval < 3; i++) {
    const now = next() - rest;
    if (before * now < 0) times.push((i + before / (before - now)) * interval);
    before = now;
  }
  return 0.5 / (times[1] - times[0]);
}

describe('a light car', () => {
  it("has the full car's ride height and ride frequency within 10 %", async () => {
    const full = await startCar({ engine: 'exact' }, model);
    const { com, mass } = full.vehicle;
    const centre = () => toOuter(full.telemetry().pose, com);
    // Rolling, so that its tyres let the suspension scrub.
    full.place({ speed: 8 });
    full.setInput({ clutch: 1 });
    full.step(3000);
    const fullHeight = centre()[2];
    const fullRoot = full.linkPoses()[0].position[2];
    full.push(0, [0, 0, -300 * mass], centre());
    const fullFrequency = frequency(fullHeight, 0.001, () => (full.step(), centre()[2]));

    const { car, play, body } = await start();
    const lightHeight = body.worldCom().y;
    expect(Math.abs(car.poses()[0].position[1] - fullRoot)).toBeLessThan(0.005);
    body.applyImpulse({ x: 0, y: -0.3 * mass, z: 0 }, true);
    const lightFrequency = frequency(lightHeight, 1 / 60, () => (play(1), body.worldCom().y));
    expect(Math.abs(lightHeight / fullHeight - 1)).toBeLessThan(0.1);
    expect(Math.abs(lightFrequency / fullFrequency - 1)).toBeLessThan(0.1);
  });

  it('drives, turns left as tightly as the full car, stops and reverses', async () => {
    const { car, play, body } = await start();
    const { steering, wheels } = (await startCar({ engine: 'exact' }, model)).vehicle;
    const [wheel] = wheels;
    const before = car.poses()[wheel.link];
    expect(toOuter(before, wheel.centre)[1] / wheel.tyre.radius).toBeCloseTo(0.96, 1);
    car.setInput({ throttle: 0.3 });
    play(120);
    expect(body.linvel().x).toBeGreaterThan(2);
    car.setInput({ throttle: 0.02, steer: 0.5 });
    play(60);
    const curvature = interpolate(steering!.inputs, steering!.curvatures, 0.5);
    expect(body.angvel().y / car.speed / curvature).toBeCloseTo(1, 0.7);
    car.setInput({ throttle: 0, brake: 1, steer: 0 });
    // It stops within a second, and rocks on its springs for two more.
    play(200);
    expect(Math.abs(car.speed)).toBeLessThan(0.05);
    car.setInput({ throttle: 0.5, brake: 0, reverse: true });
    play(60);
    expect(car.speed).toBeLessThan(-1);
    car.dispose();
    expect(() => car.step()).toThrow(/disposed/);
  });
});
