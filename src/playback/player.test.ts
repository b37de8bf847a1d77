import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { NO_ROTATION } from '../math/quat.ts';
import { distance } from '../math/vec3.ts';
import { ENGINE_NAMES, type Simulation } from '../sim/api.ts';
import { startCar } from '../sim/testing/buggy.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { flatWorld } from '../world/flat.ts';
import { SOILS } from '../world/surfaces.ts';

const URDF = readFileSync(new URL('../../rsc/offroad_buggy/buggy.urdf', import.meta.url), 'utf8');
const tuned = parseUrdf(
  URDF.replace('grip="1.2" sliding_grip="0.84"', 'grip="0.8" sliding_grip="0.6"')
    .replace('final_drive="7"', 'final_drive="5"')
    .replace(/(<inertial>\s*<origin xyz=")\S+/, '$10.2'),
  'tuned.urdf',
);

function positionOf(car: Simulation) {
  return car.telemetry().pose.position;
}

/** Returns the recording, and what `look` gave after every 10 steps. */
function drive(car: Simulation, steps: number, look = positionOf) {
  const recorder = car.record();
  const path = Array.from({ length: steps / 10 }, (_, i) => {
    car.setInput({ throttle: 1, steer: i > 30 ? 0.5 : 0 });
    car.step(10);
    return look(car);
  });
  return { recording: recorder.finish(), path };
}

function gapsIn(car: Simulation, { recording, path }, options = {}, look = positionOf) {
  const playback = car.replay(recording, options);
  const gaps = path.map((point) => (playback.advance(10), distance(point, look(car))));
  return { playback, gaps, worst: Math.max(...gaps) };
}

describe.each(ENGINE_NAMES)('on the %s engine', (engine) => {
  it('follows the path smoothly in a car that would leave it, unless told not to', async () => {
    const [car, other] = [await startCar({ engine }), await startCar({ engine }, tuned)];
    car.place({ speed: 15 });
    const run = drive(car, 1300);
    const { playback, gaps, worst } = gapsIn(other, run);
    expect(playback.fidelity).toBe('guided');
    expect(worst).toBeLessThan(0.08);
    expect(playback.deviation).toBeGreaterThan(0.8 * worst);
    expect(Math.max(...gaps.slice(1).map((gap, i) => Math.abs(gap - gaps[i])))).toBeLessThan(0.004);
    if (engine === 'rapier') return;
    const free = gapsIn(other, run, { follow: false });
    expect(free.playback.fidelity).toBe('different');
    expect(free.worst).toBeGreaterThan(0.8);
    expect(gapsIn(car, run)).toMatchObject({ worst: 0, playback: { fidelity: 'exact' } });
  });

  it('restores a snapshot where it was taken, in a car that is tuned differently', async () => {
    const [car, other] = [await startCar({ engine }), await startCar({ engine }, tuned)];
    car.place({ speed: 20 });
    car.setInput({ brake: 1 });
    car.step(190);
    other.restore(car.snapshot());
    expect(other.time).toBe(car.time);
    expect(other.telemetry().speed).toBeCloseTo(car.telemetry().speed, 2);
    car.linkPoses().forEach(({ position }, i) => {
      expect(distance(position, other.linkPoses()[i].position)).toBeLessThan(1e-4);
    });
  });
});

it('gives a snapshot to a car that has other elements', async () => {
  const simple = parseUrdf(
    URDF.replaceAll(/<(engine|clutch|gearbox|\w+_differential|anti_roll_bar) [^>]*>/g, ''),
    'simple.urdf',
  );
  const [full, bare] = [
    await startCar({ engine: 'exact' }),
    await startCar({ engine: 'exact' }, simple),
  ];
  for (const [from, to] of [
    [bare, full],
    [full, bare],
  ]) {
    from.place({ speed: 22 });
    from.setInput({ throttle: 0.5, steer: 0.1, brake: 0 });
    from.step(400);
    to.restore(from.snapshot());
    to.step(300);
    expect(to.telemetry().speed).toBeGreaterThan(21);
    // Nothing of the other car's loads stays on: it comes to rest level.
    to.setInput({ throttle: 0, steer: 0, brake: 1 });
    to.step(8000);
    expect(Math.abs(to.telemetry().wheels[0].load - to.telemetry().wheels[1].load)).toBeLessThan(
      30,
    );
  }
});

it('takes no step to restore a snapshot on the exact engine', async () => {
  const car = await startCar({ engine: 'exact' });
  car.place({ speed: 5, roll: Math.PI });
  car.step(333);
  const [snapshot, hash] = [car.snapshot(), car.stateHash()];
  car.step(100);
  car.step = () => expect.unreachable();
  car.restore(snapshot);
  expect(car.stateHash()).toBe(hash);
});

it('has the props fly as they did, and can be recorded in turn', async () => {
  const yard = (mass: number) => {
    const pose = { position: [5, 0.4, 0.3], quaternion: NO_ROTATION } as const;
    const shape = { type: 'box', size: [0.6, 0.6, 0.6] } as const;
    return { ...flatWorld(), props: [{ kind: 'crate', shape, pose, mass }] };
  };
  const car = await startCar({ engine: 'exact', world: yard(15) });
  const other = await startCar({ engine: 'exact', world: yard(60) }, tuned);
  const crate = (one: Simulation) => one.propPoses()[0].position;
  car.place({ speed: 12 });
  const run = drive(car, 1500, crate);
  expect(gapsIn(other, run, { follow: false }, crate).gaps.at(-1)).toBeGreaterThan(0.5);
  const recorder = other.record();
  const { gaps } = gapsIn(other, run, {}, crate);
  expect(Math.max(...gaps.filter((_, i) => i % 10 === 9))).toBeLessThan(0.021);
  const hash = other.stateHash();
  const again = other.replay(recorder.finish());
  again.advance(Infinity);
  expect([again.fidelity, other.stateHash()]).toEqual(['exact', hash]);
});

it('digs the ruts along the recorded path', async () => {
  const sand = { engine: 'exact', world: flatWorld({ surface: SOILS.drySand }) } as const;
  const [car, other] = [await startCar(sand), await startCar(sand, tuned)];
  car.place({ speed: 6 });
  const run = drive(car, 1500, (one) => one.linkPoses()[one.vehicle.wheels[0].link].position);
  other.replay(run.recording).advance(Infinity);
  for (const [x, y] of run.path.slice(20, -10)) {
    expect(car.rutDepth(x, y)).toBeGreaterThan(0.01);
    expect(other.rutDepth(x, y) / car.rutDepth(x, y)).toBeCloseTo(1, 0);
  }
});

it('gets past a wall that has come in the way', async () => {
  const walled = (x: number) => {
    const pose = { position: [x, 0, 1], quaternion: NO_ROTATION } as const;
    const shape = { type: 'box', size: [0.2, 30, 2] } as const;
    return { ...flatWorld(), solids: [{ kind: 'wall', shape, pose }] };
  };
  const car = await startCar({ engine: 'exact', world: walled(-20) });
  const other = await startCar({ engine: 'exact', world: walled(5) });
  car.place({ speed: 12 });
  const { playback, gaps } = gapsIn(other, drive(car, 2000));
  expect(playback.deviation).toBeGreaterThan(0.5);
  expect(gaps.at(-1)).toBeLessThan(0.05);
});

it('keeps a double pendulum of other masses on its path', async () => {
  const pendulum = (mass: number) => {
    const arm = (name: string, parent: string, kg: number, x: number) => `<link name="${name}">
      <inertial><origin xyz="0.5 0 0"/><mass value="${kg}"/>
      <inertia ixx="0.01" iyy="0.1" izz="0.1" ixy="0" ixz="0" iyz="0"/></inertial></link>
      <joint name="${name}_hinge" type="continuous"><parent link="${parent}"/><child link="${name}"/>
      <origin xyz="${x} 0 0"/><axis xyz="0 1 0"/></joint>`;
    const arms = arm('upper', 'world', 1, 0) + arm('lower', 'upper', mass, 1);
    return parseUrdf(`<robot name="pendulum"><link name="world"/>${arms}</robot>`, 'pendulum.urdf');
  };
  const one = await startCar({ engine: 'exact' }, pendulum(1));
  const other = await startCar({ engine: 'exact' }, pendulum(1.3));
  const elbow = (each: Simulation) => each.linkPoses()[2].position;
  const run = drive(one, 10_000, elbow);
  expect(gapsIn(other, run, { follow: false }, elbow).worst).toBeGreaterThan(0.5);
  expect(gapsIn(other, run, {}, elbow).worst).toBeLessThan(0.05);
});

it('a playback whose simulation is disposed leaves other cars alone', async () => {
  const model = parseUrdf(URDF, 'own.urdf');
  const start = () => startCar({ engine: 'exact' }, model);
  const first = await start();
  const playback = first.replay(drive(first, 20).recording);
  first.dispose();
  // One of these is given the memory that the first has left.
  const others = [await start(), await start()];
  const before = others.map((car) => car.stateHash());
  expect(() => playback.advance(1)).toThrow('this simulation has been disposed');
  expect(others.map((car) => car.stateHash())).toEqual(before);
});
