import { readFileSync } from 'node:fs';
import { strToU8 } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readAttachments } from '../formats/attachments.ts';
import { filesInMemory } from '../formats/files.ts';
import { DivergenceError } from '../model/errors.ts';
import { NO_SETTINGS } from '../model/settings.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { writeUrdf } from '../urdf/export/urdf/urdf.ts';
import { readRobot } from '../urdf/xacro/read.ts';
import { cart } from '../vehicle/describe/testing/cart.ts';
import { flatWorld } from '../world/flat.ts';
import { ENGINE_NAMES, type Simulation } from './api.ts';
import { bundledBuggy, startCar } from './testing/buggy.ts';

const BUGGY = readFileSync(new URL('../../rsc/offroad_buggy/buggy.urdf', import.meta.url), 'utf8');
const MASS = 'link[chassis]/inertial/mass/value';
const GRIP = 'wishbone/tyre/grip';

/** The file, edited as text, so that nothing of the editing by name is in the comparison. */
function edited(text: string, ...edits: [string | RegExp, string][]) {
  return edits.reduce((before, [from, to]) => {
    const after = before.replace(from, to);
    expect(after, String(from)).not.toBe(before);
    return after;
  }, text);
}

function drive(car: Simulation, steps = 200) {
  car.setInput({ throttle: 1, brake: 0, steer: 0.5 });
  car.step(steps);
  car.setInput({ throttle: 0, brake: 0.4 });
  car.step(steps / 4);
  return car.stateHash();
}

async function expectAsEdited(model, values, other, engine = 'exact' as const) {
  const [car, fresh] = [await startCar({ engine }, model), await startCar({ engine }, other)];
  const before = drive(car);
  car.setParameters(values);
  car.step(10);
  car.reset();
  expect(car.vehicle).toEqual({ ...fresh.vehicle, warnings: expect.anything() });
  const hash = drive(car);
  expect(hash).toBe(drive(fresh));
  expect(hash).not.toBe(before);
}

const read = (text: string) => parseUrdf(text, 'car.urdf');

describe.each(ENGINE_NAMES)('on the engine %s', (engine) => {
  it('gives what the edited file would', async () => {
    const values = {
      [MASS]: 800,
      'link[chassis]/inertial/origin/xyz/y': 0.04,
      'link[chassis]/inertial/inertia/ixz': 12,
      'joint[f*_damper_rod_joint]/dynamics/damping': 90_000,
      'joint[fl_damper_rod_joint]/dynamics/friction': 30,
      [GRIP]: 1.1,
      'wishbone/tyre/radial_stiffness': null,
      'wishbone/tyre[rr_wheel]/radius': 0.395,
      'wishbone/gearbox/ratios': [3, 2, 1],
      'wishbone/assists/abs': true,
      'wishbone/damper[rear]/table': [
        [-1, -4000],
        [1, 2000],
      ],
      'wishbone/rear_differential/type': 'locked',
      'wishbone/rear_differential/preload': null,
      'wishbone/rear_differential/power_lock': null,
      'wishbone/rear_differential/coast_lock': null,
    };
    const added =
      '<tyre wheel="rr_wheel" radius="0.395"/><assists abs="true"/>' +
      '<damper axle="rear" table="-1 -4000 1 2000"/>';
    const text = edited(
      BUGGY,
      ['"-0.13 0 0.06"/><mass value="708"', '"-0.13 0.04 0.06"/><mass value="800"'],
      ['ixx="150" ixy="0" ixz="0"', 'ixx="150" ixy="0" ixz="12"'],
      ['damping="3040"', 'damping="90000" friction="30"'],
      ['damping="3040"', 'damping="90000"'],
      [' grip="1.2"', ' grip="1.1"'],
      [' radial_stiffness="180000"', ''],
      [/ratios="2.8[^"]*"/, 'ratios="3 2 1"'],
      [/<rear_differential[^>]*>/, `<rear_differential type="locked"/>${added}`],
    );
    await expectAsEdited(bundledBuggy(), values, read(text), engine);
  });

  it('leaves the car and the props where they are when its centre of mass moves', async () => {
    const shape = { type: 'box', size: [0.3, 0.3, 0.3] };
    const pose = { position: [9, 9, 2], quaternion: [0, 0, 0, 1] };
    const world = { ...flatWorld(), props: [{ kind: 'crate', shape, pose, mass: 5 }] };
    const car = await startCar({ engine, world });
    car.place({ speed: 8 });
    drive(car, 160);
    const places = () => [...car.linkPoses(), ...car.propPoses()].flatMap((one) => one.position);
    const before = [...places(), ...car.feel().position];
    car.setParameters({ 'link[chassis]/inertial/origin/xyz': [0.2, 0, 0.2] });
    expect([...places(), ...car.feel().position]).toEqual(before.map((x) => expect.closeTo(x, 3)));
  });

  it('keeps them in recordings and snapshots', async () => {
    const car = await startCar({ engine });
    car.setParameters({ [MASS]: 750 });
    drive(car, 20);
    const recorder = car.record();
    drive(car, 20);
    car.setParameters({ [MASS]: 650, [GRIP]: 1 });
    drive(car, 20);
    car.setParameters({ 'wishbone/brakes/torque': 3000 });
    drive(car, 20);
    const snapshot = car.snapshot();
    const later = drive(car, 20);
    car.reset();
    const end = drive(car, 20);
    const recording = recorder.finish();
    for (const other of [car, await startCar({ engine })]) {
      other.replay(recording).advance(Infinity);
      expect(other.stateHash()).toBe(end);
      other.setParameters({ [GRIP]: 1.3 });
      other.restore(snapshot);
      expect(drive(other, 20)).toBe(later);
    }
  });

  it('keeps its loops shut when its mass changes in every step', async () => {
    const car = await startCar({ engine });
    drive(car);
    for (let step = 0; step < 60; step++) {
      car.setParameters({ [MASS]: 708 - step / 1000 });
      car.step();
    }
    expect(car.telemetry().loopError).toBeLessThan(5e-6);
  });

  it('takes them after a run has diverged', async () => {
    const model = cart({ steered: 1.25 });
    const [car, sound] = [await startCar({ engine }, model), await startCar({ engine }, model)];
    car.push(0, [1e9, 0, 1e9], [1, 2, 3]);
    expect(() => car.step(20)).toThrow(DivergenceError);
    for (const one of [car, sound]) {
      one.setParameters({ [`link[${model.links[0].name}]/inertial/mass/value`]: 750 });
      one.reset();
    }
    expect(drive(car, 20)).toBe(drive(sound, 20));
  });
});

describe('a car whose file has no <wishbone>', () => {
  const text = writeUrdf({ ...cart({ steered: 1.25 }), settings: NO_SETTINGS });
  const [root] = read(text).links;
  const mass = `link[${root.name}]/inertial/mass/value`;
  const heavier = edited(text, [`<mass value="${root.mass}"`, `<mass value="${2 * root.mass}"`]);
  const withSettings = (urdf: string, settings: string) =>
    edited(urdf, ['</robot>', `<wishbone version="1">${settings}</wishbone></robot>`]);
  const values = { [mass]: 2 * root.mass, [GRIP]: 0.8 };
  const expected = withSettings(heavier, '<tyre grip="0.8"/>');

  it('scales its defaults from the new mass, however it was loaded', async () => {
    const xacro = text.replace('<robot ', '<robot xmlns:xacro="http://www.ros.org/wiki/xacro" ');
    const files = filesInMemory(new Map([['car.xacro', strToU8(xacro)]]));
    const models = [
      { ...read(text) },
      structuredClone(read(text)),
      readRobot('car.xacro', files).model,
    ];
    for (const model of models) await expectAsEdited(model, values, read(expected));
  });

  it('keeps what code has changed in its model', async () => {
    const model = read(withSettings(text, '<brakes torque="900"/>'));
    const changed = {
      ...model,
      links: model.links.with(0, { ...root, mass: 2 * root.mass }),
      settings: { ...model.settings, brakes: { torque: 50 } },
    };
    const same = { [GRIP]: 0.8, [`link[${root.name}]/inertial/inertia/ixy`]: 0 };
    const other = withSettings(heavier, '<tyre grip="0.8"/><brakes torque="50"/>');
    await expectAsEdited(changed, same, read(other));
  });
});

it('keeps what has been read from a damper’s file', async () => {
  const files = filesInMemory(
    new Map([
      ['d.csv', strToU8('Velocity (m/s),Force (N)\n-1,-5000\n-0.5,-3000\n0,0\n0.5,1500\n1,2500')],
    ]),
  );
  const text = edited(BUGGY, ['</wishbone>', '<damper axle="front" file="d.csv"/></wishbone>']);
  const load = (urdf: string) => readAttachments(read(urdf), files);
  await expectAsEdited(load(text), { [GRIP]: 1 }, load(edited(text, [' grip="1.2"', ' grip="1"'])));
});

it('follows a strut that the file only implies', async () => {
  const file = (mass: number, stiffness: number) =>
    read(`<robot name="r"><link name="world"/>
    <link name="arm"><inertial><origin xyz="1 0 0"/><mass value="${mass}"/><inertia ixx="1" iyy="1" izz="1"/></inertial></link>
    <joint name="hinge" type="continuous"><parent link="world"/><child link="arm"/><axis xyz="0 1 0"/></joint>
    <drake:linear_spring_damper name="s">
      <drake:linear_spring_damper_body_A name="world"/><drake:linear_spring_damper_p_AP value="0 0 1"/>
      <drake:linear_spring_damper_body_B name="arm"/><drake:linear_spring_damper_p_BQ value="1 0 0"/>
      <drake:linear_spring_damper_free_length value="1.4"/><drake:linear_spring_damper_damping value="1"/>
      <drake:linear_spring_damper_stiffness value="${stiffness}"/>
    </drake:linear_spring_damper></robot>`);
  const values = {
    'link[arm]/inertial/mass/value': 7,
    'drake:linear_spring_damper[s]/drake:linear_spring_damper_stiffness/value': 300,
  };
  await expectAsEdited(file(5, 200), values, file(7, 300));
});

it('refuses by name, changes nothing then, and never changes another car', async () => {
  const [car, other] = [await startCar({ engine: 'exact' }), await startCar({ engine: 'exact' })];
  const hash = drive(other);
  other.reset();
  const refusals = [
    ['wishbone/tyre/gripp', 1, 'unknown attribute gripp'],
    ['wishbone/tyres/grip', 1, 'has no tyres in <wishbone>'],
    ['wishbone/tyre[nose]/grip', 1, 'unknown link "nose"'],
    ['wishbone/tyre[chassis]/grip', 1, 'not a road wheel'],
    ['link[nose]/inertial/mass/value', 1, 'has no link[nose]'],
    ['joint[rack_joint]/origin/xyz/z', 1, 'cannot change in a running car'],
    ['joint[rack_joint]/name', 'a', 'cannot change in a running car'],
    ['wishbone/tyre/file', 'a.tir', 'cannot change in a running car'],
    ['grip', 1, 'give a path'],
    [GRIP, -1, 'must be above 0'],
    [GRIP, NaN, 'is not a number'],
    [GRIP, undefined, 'it takes a number'],
    ['wishbone/anti_roll_bar[front]/stiffness', 1e12, 'stiffness'],
  ];
  for (const [name, value, cause] of refusals) {
    const set = () => car.setParameters({ [MASS]: 900, [name]: value });
    expect(set).toThrow(`${name}: `);
    expect(set).toThrow(cause);
  }
  expect(car.model).toBe(bundledBuggy());
  expect(drive(car)).toBe(hash);
  car.setParameters({ [MASS]: 900, [GRIP]: 1 });
  expect([car.model.links[0].mass, car.vehicle.wheels[0].tyre.grip]).toEqual([900, 1]);
  expect(drive(other)).toBe(hash);
});

it('restores a snapshot after an attribute was taken out, put back and set with others', async () => {
  const [car, other] = [await startCar({ engine: 'exact' }), await startCar({ engine: 'exact' })];
  const [one, both] = ['fl', 'f*'].map((at) => `joint[${at}_damper_rod_joint]/dynamics/damping`);
  for (const values of [{ [one]: null }, { [one]: 700 }, { [both]: 900 }, { [one]: 800 }]) {
    car.setParameters(values);
  }
  other.restore(car.snapshot());
  expect(drive(other, 40)).toBe(drive(car, 40));
});

it('moves a centre of mass that the file leaves out', async () => {
  const origin = /<origin xyz="-0.13 0 0.06"\/>/;
  const [bare, moved] = ['', '<origin xyz="0 0 0.1"/>'].map((to) => edited(BUGGY, [origin, to]));
  await expectAsEdited(read(bare), { 'link[chassis]/inertial/origin/xyz/z': 0.1 }, read(moved));
});
