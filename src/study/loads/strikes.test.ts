import { describe, expect, it } from 'vitest';
import { rotateTensor, times } from '../../math/mat3.ts';
import { toOuter, type Pose } from '../../math/pose.ts';
import { conjugate, multiply } from '../../math/quat.ts';
import { GRAVITY, sum } from '../../math/scalar.ts';
import { distance, dot, scale } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import { ENGINE_NAMES, type Simulation } from '../../sim/api.ts';
import { bundledBuggy, startCar } from '../../sim/testing/buggy.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import { flatWorld } from '../../world/flat.ts';
import { StrikeWatch } from './strikes.ts';

const inertial = (x: number) => `<inertial><origin xyz="${x} 0 0"/><mass value="10"/>
  <inertia ixx="0.1" iyy="0.1" izz="0.1" ixy="0" ixz="0" iyz="0"/></inertial>`;

function hung(type: string, axis: string, lower: number, upper: number) {
  const urdf = `<robot name="rig"><link name="world"/><link name="weight">${inertial(0.5)}</link>
    <joint name="j" type="${type}"><parent link="world"/><child link="weight"/><axis xyz="${axis}"/>
    <limit lower="${lower}" upper="${upper}" effort="0" velocity="0"/></joint></robot>`;
  return parseUrdf(urdf, 'rig.urdf');
}

function strikesIn(car: Simulation, seconds: number, each = () => {}) {
  const watch = new StrikeWatch(car);
  while (car.time < seconds) {
    car.step();
    watch.watch();
    each();
  }
  return watch.hardest();
}

/** J, of the motion from one step's poses to the next's. */
function kineticEnergy({ links }: Model, before: Pose[], after: Pose[], step: number) {
  const energies = links.map(({ mass, com, inertia }, i) => {
    const speed = distance(toOuter(before[i], com), toOuter(after[i], com)) / step;
    const [x, y, z] = multiply(after[i].quaternion, conjugate(before[i].quaternion));
    const spin = scale([x, y, z], 2 / step);
    return mass * speed ** 2 + dot(spin, times(rotateTensor(after[i].quaternion, inertia), spin));
  });
  return sum(energies) / 2;
}

function withoutDampersOrStops(): Model {
  const model = bundledBuggy();
  const joints = model.joints.map((joint) =>
    joint.stiffness > 0 ? { ...joint, damping: 0 } : joint,
  );
  return { ...model, joints, settings: { ...model.settings, stops: [] } };
}

describe.each(ENGINE_NAMES)('on %s', (engine) => {
  it('a slide strikes its limit with the speed and energy of its fall', async () => {
    const car = await startCar({ engine }, hung('prismatic', '0 0 1', -0.5, 0.5));
    const [strike, ...others] = strikesIn(car, 0.5);
    expect([strike, others]).toMatchObject([{ joint: 'j', kind: 'lower', unit: 'm/s' }, []]);
    expect(strike.speed / Math.sqrt(2 * GRAVITY * 0.5)).toBeCloseTo(1, 2);
    expect(strike.energy / (10 * GRAVITY * 0.5)).toBeCloseTo(1, 1.7);
  });

  it('a hinge strikes its limit with the energy of its swing', async () => {
    const [strike] = strikesIn(await startCar({ engine }, hung('revolute', '0 1 0', -1, 1)), 0.5);
    expect(strike).toMatchObject({ kind: 'upper', unit: 'rad/s' });
    expect(strike.energy / (10 * GRAVITY * 0.5 * Math.sin(1))).toBeCloseTo(1, 1.7);
  });

  it('a block strikes the ground with the speed and energy of its fall', async () => {
    const shape = '<collision><geometry><box size="0.3 0.3 0.3"/></geometry></collision>';
    const urdf = `<robot name="block"><link name="block">${inertial(0)}${shape}</link></robot>`;
    const car = await startCar({ engine }, parseUrdf(urdf, 'block.urdf'));
    car.place({ height: 1 });
    const [strike] = strikesIn(car, 0.6);
    expect(strike.kind).toBe('contact');
    expect(strike.speed / Math.sqrt(2 * GRAVITY)).toBeCloseTo(1, 1);
    expect(strike.energy / (10 * GRAVITY)).toBeCloseTo(1, 1);
  });

  it('a car strikes a wall at the speed that it had', async () => {
    const pose = { position: [3.5, 0, 1.5], quaternion: [0, 0, 0, 1] } as const;
    const wall = { kind: 'wall', shape: { type: 'box', size: [1, 80, 4] }, pose } as const;
    const car = await startCar({ engine, world: { ...flatWorld(), solids: [wall] } });
    car.place({ speed: 5 });
    const [strike] = strikesIn(car, 0.4);
    expect(strike.kind).toBe('contact');
    expect(strike.speed / 5).toBeCloseTo(1, 0.7);
    expect(strike.energy / ((car.vehicle.mass * 25) / 2)).toBeCloseTo(1, 0.4);
  });

  it('a hard landing on tyres and rubber stops is no strike', async () => {
    const car = await startCar({ engine });
    car.place({ height: 1.5 });
    expect(strikesIn(car, 0.8)).toEqual([]);
  });
});

it('a damper that tops out loses the energy that the links lose, on either engine', async () => {
  const model = withoutDampersOrStops();
  const [exact, rapier] = [
    await startCar({ engine: 'exact' }, model),
    await startCar({ engine: 'rapier' }, model),
  ];
  for (const car of [exact, rapier]) car.place({ height: 2 });
  const poses = [exact.linkPoses()];
  const strikes = strikesIn(exact, 0.15, () => void poses.push(exact.linkPoses()));
  expect(strikes.map(({ kind }) => kind)).toEqual(Array(4).fill('upper'));

  // Seen from a frame that falls with the car, so that gravity does no work.
  const falling = (step: number) =>
    poses[step].map(({ position: [x, y, z], quaternion }): Pose => {
      const fall = (GRAVITY * step * (step + 1) * exact.timeStep ** 2) / 2;
      return { position: [x, y, z + fall], quaternion };
    });
  const energyAt = (step: number) =>
    kineticEnergy(model, falling(step - 1), falling(step), exact.timeStep);
  const step = Math.round(strikes[0].time / exact.timeStep);
  const lost = energyAt(step - 1) - energyAt(step + 1);
  expect((strikes[0].energy + strikes[1].energy) / lost).toBeCloseTo(1, 0.7);

  const [other] = strikesIn(rapier, 0.15);
  expect(other.speed / strikes[0].speed).toBeCloseTo(1, 1);
  expect(other.energy / strikes[0].energy).toBeCloseTo(1, 0.7);
});
