import { describe, expect, it } from 'vitest';
import { createSimulation } from '../../sim/simulation.ts';
import { writeUrdf } from '../../urdf/export/urdf/urdf.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import { reframeModel } from '../../model/testing/transform.ts';
import { barEffort, barEndsOf } from './anti-roll-bar.ts';
import { buggyText, EVERY_PART, readCar } from './testing/buggy.ts';

const MODEL = readCar(buggyText(EVERY_PART));
const start = (model) => createSimulation(model, { engine: 'exact' });

/** Each wheel's spring at every step of a crooked landing. */
async function land(model) {
  const simulation = await start(model);
  simulation.place({ height: 0.4, roll: 0.1 });
  const steps = Array.from({ length: 800 }, () => {
    simulation.step();
    return simulation.telemetry().wheels.map((wheel) => wheel.spring);
  });
  return { steps, simulation };
}

const {
  steps: STEPS,
  simulation: { vehicle },
} = await land(MODEL);
const jointOf = (wheel) => MODEL.joints[vehicle.wheels[wheel].springJoint];
const nominalOf = (wheel) => MODEL.nominal.coordinates[vehicle.wheels[wheel].springJoint];
/** m from the free length. The buggy's dampers shorten in bump. */
const squeeze = (wheel, travel) => jointOf(wheel).springRest - nominalOf(wheel) + travel;
const worst = (errors) => Math.max(...errors.map(Math.abs));

/** The force of a wheel's damper at the step nearest to a speed, over that step's speed. */
function damperRate(wheel, speed) {
  const speeds = STEPS.map(
    (step, i) => (step[wheel].travel - STEPS[i - 1]?.[wheel].travel) / 1e-3 || 0,
  );
  const i = speeds.reduce(
    (best, v, j) => (Math.abs(v - speed) < Math.abs(speeds[best] - speed) ? j : best),
    0,
  );
  return { speed: speeds[i], force: STEPS[i][wheel].damperForce };
}

describe('in a landing', () => {
  it('a spring stiffens in bump to its end rate', () => {
    const { stiffness, lower } = jointOf(0);
    const growth = (150000 - stiffness) / (nominalOf(0) - lower);
    const law = (travel) =>
      stiffness * squeeze(0, travel) + (growth * Math.max(travel, 0) ** 2) / 2;
    expect(Math.max(...STEPS.map(([fl]) => fl.travel))).toBeGreaterThan(0.02);
    expect(worst(STEPS.map(([fl]) => fl.springForce - law(fl.travel)))).toBeLessThan(1e-6);
  });

  it('a spring follows its table', () => {
    const deep = STEPS.map((step) => step[2]).filter(({ travel }) => squeeze(2, travel) > 0.06);
    const law = (travel) => 4200 + (14800 / 0.14) * (squeeze(2, travel) - 0.06);
    expect(deep.length).toBeGreaterThan(50);
    expect(worst(deep.map(({ travel, springForce }) => springForce - law(travel)))).toBeLessThan(
      1e-6,
    );
  });

  it.each([
    ['slow bump', 0, 0.1, (v) => 3000 * v],
    ['fast bump', 0, 0.6, (v) => 600 + 1500 * (v - 0.2)],
    ['rebound', 0, -0.25, (v) => 6000 * v],
    ['its file in bump', 2, 0.3, (v) => 950 + (1650 / 0.45) * (v - 0.15)],
    ['its file in rebound', 2, -0.1, (v) => -650.5 + 12495 * (v + 0.05)],
  ])('a damper follows %s', (_, wheel, near, law) => {
    const { speed, force } = damperRate(wheel, near);
    expect(force / law(speed)).toBeCloseTo(1, 1.5);
  });

  it('a bar pushes the higher wheel down and the other up, on its own axle only', () => {
    const twisted = STEPS.filter(([, , rl, rr]) => rr.travel - rl.travel > 0.01);
    expect(twisted.length).toBeGreaterThan(10);
    expect(
      twisted.every(
        ([fl, , rl, rr]) => rr.barForce > 100 && rl.barForce < -100 && fl.barForce === 0,
      ),
    ).toBe(true);
  });

  it('bump is found from the linkage, whichever way the joints point', async () => {
    const { steps } = await land(reframeModel(MODEL, 3));
    const errors = steps.flatMap((step, i) =>
      step.map(({ travel }, wheel) => travel - STEPS[i][wheel].travel),
    );
    expect(worst(errors)).toBeLessThan(1e-4);
  });
});

it('a bar’s efforts are the slopes of its energy, where the wheels rise unevenly', () => {
  const source = { file: 'rig' };
  const left = { joint: 0, nominal: 0.1, ratio: -1.6, curve: 2, source };
  const right = { joint: 1, nominal: -0.2, ratio: 1.5, curve: -3, source };
  const bar = { left, right, stiffness: 20_000, track: 1.6 };
  const rise = ({ nominal, ratio, curve }, at) =>
    ratio * (at - nominal) + curve * (at - nominal) ** 2;
  const energy = (x, y) =>
    (bar.stiffness * ((rise(left, x) - rise(right, y)) / bar.track) ** 2) / 2;
  const [x, y, step] = [0.04, -0.23, 1e-6];
  const at = [x, y];
  const efforts = barEndsOf(bar, [0, 1]).map((end) =>
    barEffort(end, at[end.joint], at[end.partner]),
  );
  expect(efforts[0]).toBeCloseTo((energy(x - step, y) - energy(x + step, y)) / (2 * step), 3);
  expect(efforts[1]).toBeCloseTo((energy(x, y - step) - energy(x, y + step)) / (2 * step), 3);
});

it('an exported URDF keeps every part', () => {
  const plain = ({ settings }) =>
    JSON.stringify([settings.suspension, settings.tyres], (key, value) =>
      key === 'source' ? undefined : value,
    );
  expect(plain(readCar(writeUrdf(MODEL)))).toBe(plain(MODEL));
  expect(writeUrdf(MODEL, (name) => `../${name}`)).toMatch(
    /<tyre file="\.\.\/all-terrain.tir"\/>[^]*file="\.\.\/damper.csv"/,
  );
});

it('files that were not read are not passed over', async () => {
  await expect(start(parseUrdf(buggyText(EVERY_PART), 'car.urdf'))).rejects.toThrow(
    '"all-terrain.tir" has not been read',
  );
});

it.each([
  ['<damper axle="front" bump="-1"/>', 'bump="-1" must be 0 or more'],
  ['<damper bump="1"/>', 'it needs either joint or axle'],
  ['<damper axle="middle" bump="1"/>', 'axle="middle" must be'],
  ['<damper axle="3" bump="1"/>', 'there are 2 axles'],
  ['<damper axle="front" fast_bump="1"/>', 'knee goes with'],
  ['<damper axle="front" bump="1" file="damper.csv"/>', 'bump has no effect beside file'],
  ['<damper axle="front" file="lost.csv"/>', 'file="lost.csv" was not found'],
  ['<damper axle="front" table="-1 5 1 5"/>', 'the force 5 must have the sign of its velocity'],
  ['<damper axle="front" bump="1e7"/>', 'a 1 ms step bears only'],
  ['<damper axle="front" bump="1"/><damper joint="fl_damper_rod_joint" bump="2"/>', 'already has'],
  ['<spring axle="rear" table="0.1 500 0.2"/>', 'table needs pairs'],
  ['<spring axle="rear" table="0.1 500 0.2 400"/>', 'the force falls'],
  ['<anti_roll_bar axle="rear" stiffness="1e12"/>', 'stiffness is 1000000000000, but'],
  ['<tyre file="all-terrain.tir" grip="1"/>', 'grip has no effect beside file'],
  ['<tyre cornering_coefficient="2"/>', 'cornering_coefficient="2" must be from'],
])('%s is refused with its line', async (element, cause) => {
  const text = buggyText(element);
  const line = text.slice(0, text.indexOf(element)).split('\n').length;
  const message = new RegExp(`^car.urdf:${line}: <.*${cause}`);
  await expect((async () => start(readCar(text)))()).rejects.toThrow(message);
});

it.each([
  '<spring joint="slide" end_stiffness="200"/>',
  '<damper joint="slide" bump="5"/>',
  '<anti_roll_bar axle="front" stiffness="10"/>',
])('%s is refused with its line in a mechanism without wheels', async (element) => {
  const text = `<robot name="rig"><link name="world"/>
    <link name="block"><inertial><mass value="1"/>
      <inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial></link>
    <joint name="slide" type="prismatic"><parent link="world"/><child link="block"/>
      <limit lower="-1" upper="1" effort="1" velocity="1"/></joint>
    <wishbone version="1">${element}</wishbone></robot>`;
  await expect(start(parseUrdf(text, 'rig.urdf'))).rejects.toThrow(/^rig.urdf:6: .*has no wheels/);
});
