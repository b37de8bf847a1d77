import { describe, expect, it } from 'vitest';
import { ENGINE_NAMES } from '../../engine/engine.ts';
import { assemble } from '../../kinematics/assemble.ts';
import { findFreedoms, postureAt } from '../../kinematics/freedoms.ts';
import { allowedMotions } from '../../kinematics/motions.ts';
import { takeCensus } from '../../model/census.ts';
import { parseUrdf } from '../parse.ts';
import { joint, link, named, near, read, refusal, robot, WORLD } from '../testing/build.ts';
import { FOUR_BARS, OPEN_FOUR_BAR } from '../testing/four-bars.ts';
import { sampleText } from '../testing/samples.ts';
import { release } from '../testing/simulate.ts';

const motionsOf = (model) => allowedMotions(postureAt(findFreedoms(model), model.nominal));
const readCase = (name) => parseUrdf(sampleText(`cases/${name}.urdf`), name);

describe.each(ENGINE_NAMES)('on %s', (engine) => {
  it('one four-bar moves alike in every dialect', async () => {
    const reference = await release(engine, parseUrdf(FOUR_BARS.RaiSim, 'f'), 500);
    expect(Math.min(...reference.trace('drive'))).toBeLessThan(-1);
    for (const [dialect, text] of Object.entries(FOUR_BARS)) {
      const model = parseUrdf(text, dialect);
      expect(takeCensus(model).loops, dialect).toBe(1);
      expect(model.warnings.join(), dialect).not.toMatch(/ignored/);
      const { trace, gap } = await release(engine, model, 500);
      expect(gap, dialect).toBeLessThan(1e-4);
      for (const name of ['drive', 'pivot']) {
        const digits = engine === 'exact' ? 8 : 3;
        expect(trace(name)[500], dialect).toBeCloseTo(reference.trace(name)[500], digits);
      }
    }
  });

  it('the parallelogram swings as a compound pendulum for 10 s', async () => {
    const model = readCase('13-parallelogram-loop');
    expect(motionsOf(model)).toHaveLength(1);
    const { trace, gap } = await release(engine, model, 10_000);
    const q = trace('left_pivot');
    expect((q[20] - 2 * q[10] + q[0]) / 1e-4 / -11.772553814136).toBeCloseTo(1, 2);
    const falls = [...q.keys()].filter((i) => q[i] > 0 && q[i + 1] <= 0);
    const period = (falls.at(-1) - falls[0]) / (falls.length - 1) / 1000;
    expect(period / 1.288059057).toBeCloseTo(1, 2);
    expect(gap).toBeLessThan(1e-4);
  });

  it("RaiSim's and Gazebo's springs are one damped oscillator", async () => {
    const { trace } = await release(engine, readCase('15-joint-springs'), 4000);
    for (const name of ['raisim_style', 'gazebo_style']) {
      expect(trace(name)[300]).toBeCloseTo(0.070348062, 3);
      expect(trace(name)[4000]).toBeCloseTo(0.0519, 5);
    }
  });

  it("Drake's spring between two points holds an arm where its moments balance", async () => {
    const tag = 'drake:linear_spring_damper';
    const values = { p_AP: '0 1 1', p_BQ: '0 1 0', free_length: 0.9, stiffness: 400, damping: 150 };
    const model = read(
      link('arm', 10, '0 1 0'),
      joint('pivot', 'continuous', 'world', 'arm'),
      `<${tag}><${tag}_body_A name="world"/><${tag}_body_B name="arm"/>`,
      ...Object.entries(values).map(([name, value]) => `<${tag}_${name} value="${value}"/>`),
      `</${tag}>`,
    );
    expect(takeCensus(model)).toEqual({ links: 1, joints: 1, loops: 0, mass: 10 });
    const { trace, gap } = await release(engine, model, 3000);
    const angle = trace('pivot')[3000];
    const [y, z] = [Math.cos(angle), Math.sin(angle)];
    const length = Math.hypot(1 - y, 1 - z);
    const moment = (400 * (length - 0.9) * (y - z)) / length;
    expect(moment / (98.1 * y)).toBeCloseTo(1, 2);
    expect(gap).toBeLessThan(1e-4);
  });
});

describe('a loop joint leaves exactly its own freedoms', () => {
  // The body's columns are slides along x, y and z, and then turns about them.
  const free = [WORLD, link('body'), joint('free', 'floating', 'world', 'body')];
  const axes = '<axis><xyz>0 1 0</xyz></axis>';
  it.each([
    ['ball', '', [3, 4, 5]],
    ['universal', '<axis2><xyz>0 0 1</xyz></axis2>', [4, 5]],
    ['revolute', '', [4]],
    ['prismatic', '', [1]],
    ['screw', '', [1, 4]],
    ['planar', '', [0, 2, 4]],
    ['fixed', '', []],
  ])('%s', (type, more, expected) => {
    const ends = '<parent>world</parent><child>body</child>';
    const loop = `<gazebo><joint name="j" type="${type}">${ends}${axes}${more}</joint></gazebo>`;
    const model = read(...free, loop);
    const motions = motionsOf(model);
    const moving = [0, 1, 2, 3, 4, 5].filter((i) => motions.some((m) => Math.abs(m[i]) > 1e-9));
    expect([motions.length, moving]).toEqual([expected.length, expected]);
    expect(takeCensus(model).loops).toBe(1);
  });
});

describe('springs and gears', () => {
  const arm = (inner = '') => [WORLD, link('a'), joint('j', 'continuous', 'world', 'a', inner)];
  const gazebo = (stiffness) =>
    `<gazebo reference="j"><springStiffness value="${stiffness}"/><springReference>0.5</springReference></gazebo>`;
  const raisim = '<dynamics stiffness="7" spring_mount="0.5"/>';
  const torsion = `<force_element name="f"><torsional_spring stiffness="7" rest_angle="0.5">
    <joint name="j"/></torsional_spring></force_element>`;

  it.each([
    ['attributes', arm('<dynamics spring_stiffness="7" spring_reference="0.5"/>')],
    ['old Drake', [...arm(), torsion]],
    ['two dialects at once', [...arm(raisim), gazebo(7)]],
  ])('a spring in %s', (_, parts) => {
    const model = read(...parts);
    expect(model.joints[0]).toMatchObject({ stiffness: 7, springRest: 0.5 });
    expect(model.warnings).toEqual([]);
  });

  it('refuses two springs that disagree', () => {
    expect(refusal(robot(...arm(raisim), gazebo(8)))).toMatch(/:5: .*"j" has another spring/);
  });

  const coupling = (from, to) =>
    `<coupling><predecessor link="${from}"/><successor link="${to}"/><ratio value="8"/></coupling>`;

  it('a coupling gears the successor to the predecessor', () => {
    const { joints } = read(...OPEN_FOUR_BAR, coupling('crank', 'rocker'));
    expect(named(joints, 'pivot').mimic).toEqual({ leader: 0, multiplier: 8, offset: 0 });
  });

  it('refuses a coupling of three joints', () => {
    const text = robot(...OPEN_FOUR_BAR, coupling('coupler', 'rocker'));
    expect(refusal(text)).toContain('it ties "knee", "drive", "pivot"; only two');
  });
});

describe('a loop that is open at zero', () => {
  // Two bars of 0.5 m reach a point 0.6 m away, with the elbow on either side.
  const elbowOf = (lower, upper) => {
    const limit = `<origin xyz="0 0.5 0"/><limit lower="${lower}" upper="${upper}"/>`;
    const model = read(
      WORLD,
      link('a'),
      link('b'),
      joint('shoulder', 'continuous', 'world', 'a'),
      joint('elbow', 'revolute', 'a', 'b', limit),
      '<loop_joint type="ball"><link1 link="b" xyz="0 0.5 0"/><link2 link="world" xyz="0 0.6 0"/></loop_joint>',
    );
    expect(assemble(model).coordinates).toEqual(near(model.nominal.coordinates));
    return { angle: model.nominal.coordinates[1], warnings: model.warnings };
  };
  const bend = 2 * Math.acos(0.6);

  it.each([
    [0.1, 3, bend],
    [-3, -0.1, -bend],
    [-1, 2, bend],
    [-2, 1, -bend],
  ])('is shut on the side that limits of %f to %f allow', (lower, upper, angle) => {
    expect(elbowOf(lower, upper)).toEqual({ angle: expect.closeTo(angle, 9), warnings: [] });
  });

  it('is shut past a limit, with a warning, if it can be in no other way', () => {
    const { angle, warnings } = elbowOf(-1, 1);
    expect(Math.abs(angle)).toBeCloseTo(bend, 9);
    expect(warnings).toEqual([expect.stringMatching(/"elbow".*outside its limits/)]);
  });
});
