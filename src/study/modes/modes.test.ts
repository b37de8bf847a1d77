import { EigenvalueDecomposition } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { joint, link, pendulum, quarterCar, rigidCar } from '../../linear/testing/mechanisms.ts';
import { robot, spring, WORLD } from '../../linear/testing/mechanisms.ts';
import { bundledBuggy } from '../../sim/testing/buggy.ts';
import { reportHtml } from '../report/page.ts';
import { modeReport } from './mode-report.ts';
import { findModes, NoSteadyState, type NaturalMode } from './modes.ts';
import { respond, roadWave } from './response.ts';

const G = 9.81;

/** The eigenvalues of a matrix that lie on or above the real axis, the smallest first. */
function rootsOf(a: number[][]) {
  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(a);
  return realEigenvalues
    .map((real, i) => [real, imaginaryEigenvalues[i]])
    .filter(([, imaginary]) => imaginary >= 0)
    .toSorted((x, y) => Math.hypot(...x) - Math.hypot(...y));
}

function expectRoot(mode: NaturalMode, [real, imaginary]: number[], tolerance = 1e-5) {
  const size = Math.hypot(real, imaginary);
  expect(Math.hypot(mode.real - real, mode.imaginary - imaginary) / size).toBeLessThan(tolerance);
  expect(Math.abs((2 * Math.PI * mode.frequency) / size - 1)).toBeLessThan(tolerance);
  expect(Math.abs(mode.dampingRatio + real / size)).toBeLessThan(tolerance);
}

const namesOf = (modes: readonly NaturalMode[]) => modes.map(({ name }) => name);

describe('the modes of a mechanism', () => {
  const swing = Math.sqrt((2 * G * 0.5) / (2 * 0.25 + 0.01));

  it('lets a pendulum down from where its file holds it, in spite of friction', async () => {
    const { modes, warnings } = await findModes(pendulum('0.5 0 0', '<dynamics friction="2"/>'), 0);
    expect(namesOf(modes)).toEqual(['swing']);
    expectRoot(modes[0], [0, swing]);
    expect(warnings.join()).toMatch(/dry friction is left out/);
  });

  it('waits for a flywheel that is only just out of balance', async () => {
    const model = robot(
      WORLD,
      link('wheel', 2, '0.001 0 0', [1, 1, 1]),
      joint('continuous', 'world', 'wheel', '0 0 1', '0 1 0'),
    );
    const { modes } = await findModes(model, 0);
    expectRoot(modes[0], [0, Math.sqrt((2 * G * 0.001) / (1 + 2e-6))]);
  });

  it('finds that a pendulum on its head is unstable', async () => {
    const { modes, stable } = await findModes(pendulum('0 0 0.5'), 0);
    expect(stable).toBe(false);
    expectRoot(
      modes.find(({ real }) => real > 0)!,
      [swing, 0],
    );
  });

  it('gives a pendulum on a ball two swings, and sets its spin aside', async () => {
    const { modes, linear } = await findModes(pendulum('0 0.3 -0.4', '', 'spherical'), 0);
    expect(linear.states).toHaveLength(4);
    for (const i of [0, 1]) expectRoot(modes[i], [0, swing]);
  });

  it('takes a base that lies on the floor as fixed, and a joint on its limit as locked', async () => {
    const shape = '<collision><geometry><box size="1 1 0.2"/></geometry></collision>';
    const model = robot(
      link('base', 50, '0 0 0', [5, 5, 5], shape),
      link('arm', 1, '0.2 0 0'),
      link('bob', 2, '0 0 -0.5'),
      joint('revolute', 'base', 'arm', '0 0 1', '0 1 0', '<limit lower="-1" upper="0.2"/>'),
      joint('continuous', 'arm', 'bob', '0.3 0 0', '0 1 0'),
    );
    const { modes, linear } = await findModes(model, 0);
    expect(linear.states).toEqual(['bob_joint', 'bob_joint rate']);
    expectRoot(modes[0], [0, swing]);
  });

  it('swings a parallelogram as one pendulum', async () => {
    const model = robot(
      WORLD,
      link('left', 1, '0 0 -0.5'),
      link('right', 1, '0 0 -0.5'),
      link('bar', 3, '0.3 0 0'),
      joint('continuous', 'world', 'left', '0 0 2', '0 1 0'),
      joint('continuous', 'world', 'right', '0.6 0 2', '0 1 0'),
      joint('continuous', 'left', 'bar', '0 0 -1', '0 1 0'),
      '<constraints><pin body1="bar" body2="right" anchor="0.6 0 0"/></constraints>',
    );
    const { modes } = await findModes(model, 0);
    expect(modes).toHaveLength(1);
    expectRoot(modes[0], [0, Math.sqrt((G * (2 * 0.5 + 3)) / (2 * 0.26 + 3))]);
  });

  it("matches a quarter car's two modes, and how much of the road it lets through", async () => {
    const [mu, ms, kt, k, c] = [40, 300, 200e3, 25e3, 1500];
    const { modes, linear } = await findModes(quarterCar(), 0);
    const roots = rootsOf([
      [0, 0, 1, 0],
      [0, 0, 0, 1],
      [-(kt + k) / mu, k / mu, -c / mu, c / mu],
      [k / ms, -k / ms, c / ms, -c / ms],
    ]);
    expect(namesOf(modes)).toEqual(['heave', 'wheel hop']);
    roots.forEach((root, i) => expectRoot(modes[i], root));

    const w = 2 * Math.PI * 3;
    const below = [
      (kt - mu * w * w) * (k - ms * w * w) - k * ms * w * w,
      c * w * (kt - (mu + ms) * w * w),
    ];
    const [answers] = respond(linear, 3, [() => ({ 'base acceleration': [1, 0] })]);
    const gain = Math.hypot(...answers[linear.outputs.indexOf('vertical acceleration of body')]);
    expect(gain).toBeCloseTo((kt * Math.hypot(k, c * w)) / Math.hypot(...below), 5);
  });

  it('says so if there is no rest, or no speed to be had', async () => {
    const slide = joint(
      'prismatic',
      'world',
      'm',
      '0 0 1',
      '0 0 1',
      '<limit lower="-1e9" upper="1e9"/>',
    );
    await expect(findModes(robot(WORLD, link('m', 1), slide), 0)).rejects.toThrow(NoSteadyState);
    await expect(findModes(quarterCar(), 5)).rejects.toThrow(/not a vehicle/);
  });

  it("keeps a link's name as text in the report", async () => {
    const name = '&lt;b&gt;';
    const model = robot(
      WORLD,
      link(name, 1),
      joint('prismatic', 'world', name, '0 0 1', '1 0 0', spring(100, 2)),
    );
    const analysis = await findModes(model, 0);
    expectRoot(analysis.modes[0], [-1, Math.sqrt(99)]);
    const html = reportHtml(modeReport(analysis));
    expect(html).toContain('<animate');
    expect(html).not.toMatch(/<b>|NaN|Infinity/);
  });
});

describe('the modes of a car without suspension', () => {
  const [k, c, kz, cz] = [150e3, 300, 250e3, 400];
  const tyreWith = (
    radial: number,
  ) => `cornering_coefficient="16" load_sensitivity="0.3" rated_load="2500" pneumatic_trail="0"
    camber_coefficient="0" rolling_resistance="0" lateral_stiffness="${k}" lateral_damping="${c}"
    radial_stiffness="${radial}" radial_damping="${cz}"`;
  // A single track neither rolls nor pitches.
  const tyre = tyreWith(2e7);

  /** The whole car as a single track: its mass, inertia, and each axle's arm and cornering stiffness. */
  function singleTrack(front: number, rear: number) {
    const mass = 1040;
    const shift = (20 * (front - rear)) / mass;
    const arms = [front - shift, -rear - shift];
    const stiffnesses = arms.map((_, i) => {
      const load = (mass * G * Math.abs(arms[1 - i])) / (front + rear) / 2;
      return 2 * 16 * load * (1 - 0.3 * (load / 2500 - 1));
    });
    // In a yaw the wheels of one side spin up, and those of the other down.
    const wheels = arms.map(
      (arm) => 2 * (0.3 + 10 * arm * arm + (10 + 0.5 / 0.3 ** 2) * 0.75 ** 2),
    );
    return {
      mass,
      inertia: 1500 + 1000 * shift * shift + wheels[0] + wheels[1],
      arms,
      stiffnesses,
    };
  }

  it("has a half car's heave and pitch", async () => {
    const { modes } = await findModes(rigidCar(1.25, 1.25, tyreWith(kz)), 0);
    const named = (name: string) => modes.find((mode) => mode.name === name)!;
    const root = (mass: number) =>
      rootsOf([
        [0, 1],
        [(-4 * kz) / mass, (-4 * cz) / mass],
      ])[0];
    expectRoot(named('heave'), root(1040));
    // The wheels roll on, so their own inertia takes no part. Their mass stands 0.3 m above the body's.
    const inertia = 1200 + 40 * 1.25 ** 2 + ((40 * 1000) / 1040) * 0.3 ** 2;
    expectRoot(named('pitch'), root(inertia / 1.25 ** 2), 1e-3);
  });

  it("has the single-track model's yaw mode, with the tyres' relaxation", async () => {
    const speed = 30;
    const { mass, inertia, arms, stiffnesses } = singleTrack(0.9, 1.6);
    // Each axle is a spring and damper, in series with a tread that slides at force × speed / stiffness.
    const forces = arms.map((arm, i) =>
      [-2 * c, -2 * c * arm, i ? 0 : 2 * k, i ? 2 * k : 0].map(
        (x) => x / (1 + (2 * c * speed) / stiffnesses[i]),
      ),
    );
    const columns = [0, 1, 2, 3];
    const [root] = rootsOf([
      columns.map((j) => (forces[0][j] + forces[1][j]) / mass - (j === 1 ? speed : 0)),
      columns.map((j) => (arms[0] * forces[0][j] + arms[1] * forces[1][j]) / inertia),
      ...arms.map((arm, i) =>
        columns.map((j) => -[1, arm, 0, 0][j] - (forces[i][j] * speed) / stiffnesses[i]),
      ),
    ]);
    const { modes } = await findModes(rigidCar(0.9, 1.6, tyre), speed);
    expectRoot(
      modes.find(({ name }) => name === 'yaw')!,
      root,
      1e-3,
    );
  });

  it('turns unstable in yaw at the critical speed', async () => {
    const { mass, arms, stiffnesses } = singleTrack(1.6, 0.9);
    const moment = arms[0] * stiffnesses[0] + arms[1] * stiffnesses[1];
    const critical = 2.5 * Math.sqrt((stiffnesses[0] * stiffnesses[1]) / (mass * moment));
    const model = rigidCar(1.6, 0.9, tyre);
    expect((await findModes(model, 0.999 * critical)).stable).toBe(true);
    const { modes } = await findModes(model, 1.001 * critical);
    expect(namesOf(modes.filter(({ real }) => real > 0))).toEqual(['yaw']);
  });
});

describe("the buggy's modes", () => {
  it.each([0, 15])('have each plain name once, and four hops, at %i m/s', async (speed) => {
    const { modes, stable, linear, description } = await findModes(bundledBuggy(), speed);
    const count = (name: string) => namesOf(modes).filter((own) => own === name).length;
    expect(['heave', 'pitch', 'roll', 'yaw', 'wheel hop'].map(count)).toEqual([1, 1, 1, 1, 4]);
    expect(stable).toBe(true);
    expect(linear.about.states[linear.states.indexOf('speed')]).toBeCloseTo(speed, 6);

    // On a long wave the body follows the road, and its nose is as far up as the delay makes it.
    const { wheels, wheelbase } = description.vehicle;
    const [answers] = respond(linear, 0.02, [roadWave(wheels, speed, 1, 1)]);
    const [height, pitch] = ['height', 'pitch'].map(
      (name) => answers[linear.outputs.indexOf(name)],
    );
    expect(height[0]).toBeCloseTo(1, 2);
    expect(pitch[1] * wheelbase).toBeCloseTo(speed && (-2 * Math.PI * 0.02 * wheelbase) / speed, 2);
  });

  it('are not given for a speed that it cannot hold', async () => {
    await expect(findModes(bundledBuggy(), 90)).rejects.toThrow(/cannot hold 90 m\/s/);
  });
});
