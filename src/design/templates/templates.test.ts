import { describe, expect, test } from 'vitest';
import { assemble } from '../../kinematics/assemble.ts';
import { toInner, toOuter } from '../../math/pose.ts';
import { GRAVITY, sum } from '../../math/scalar.ts';
import { distance } from '../../math/vec3.ts';
import { linkPoses } from '../../model/poses.ts';
import { withChange } from '../../sheets/change.ts';
import { exampleText, read } from '../../sheets/testing/sheets.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import { completeTable } from '../complete.ts';
import { pointsOf, templateOf } from '../design.ts';
import { generateCar, modelOf } from '../generate.ts';
import { linkageOf } from '../linkage.ts';
import { jointOf, linkIndex, wholeCar } from '../testing/bench.ts';

const [baja, formula] = ['baja', 'formula'].map((name) => read(exampleText(name)));
const changed = (design, ...changes) => changes.reduce(withChange, design);

function posed(model, rod, extension) {
  const slides = [...model.joints.entries()].filter(([, { type }]) => type === 'prismatic');
  const held = slides.map(([i, { name }]) => [i, name === `${rod}_joint` ? extension : 0]);
  return linkPoses(model.joints, assemble(model, new Map(held)));
}

describe('a template is told from its points, and its links keep their lengths', () => {
  const lowerArm = changed(baja, 'front shock bottom z=10.5');
  const onUpright = changed(formula, 'front template=pushrod upright');
  // A point, the part that carries it, and a point of the chassis from which it keeps its distance.
  const tieRod = ['tieRodOuter', 'upright', 'tieRodInner'];
  test.each([
    [
      'double-wishbone',
      lowerArm,
      'front',
      'lower_arm',
      [tieRod, ['upperOuter', 'upright', 'upperRear']],
    ],
    [
      'double-wishbone-upper',
      baja,
      'front',
      'upper_arm',
      [tieRod, ['lowerOuter', 'upright', 'lowerFront']],
    ],
    ['pushrod', formula, 'front', 'rocker', [tieRod, ['rodOuter', 'pushrod', 'lowerRear']]],
    [
      'pushrod-upright',
      onUpright,
      'front',
      'rocker',
      [tieRod, ['rodInner', 'pushrod', 'rockerPivot']],
    ],
    ['pullrod', formula, 'rear', 'rocker', [tieRod, ['rodOuter', 'pullrod', 'upperFront']]],
    [
      'trailing-arm',
      baja,
      'rear',
      'trailing_arm',
      [
        ['upperLinkOuter', 'trailing_arm', 'upperLinkInner'],
        ['lowerLinkOuter', 'trailing_arm', 'lowerLinkInner'],
        ['wheelCentre', 'wheel', 'trailingPivot'],
      ],
    ],
  ])('%s', (template, design, axle, sprung, lengths) => {
    expect(templateOf(design, axle)).toBe(template);
    const [model, points] = [linkageOf(design, axle), pointsOf(design, axle)];
    const [before, after] = [0, -0.015].map((s) => posed(model, `${axle[0]}l_damper_rod`, s));
    const moved = (point, part) => {
      const link = linkIndex(model, `${axle[0]}l_${part}`);
      return toOuter(after[link], toInner(before[link], points[point]));
    };
    const lengthening = (point, part, fixed) =>
      distance(moved(point, part), points[fixed]) - distance(points[point], points[fixed]);
    expect(moved('wheelCentre', 'wheel')[2] - points.wheelCentre[2]).toBeGreaterThan(0.01);
    expect(lengthening('damperBottom', sprung, 'damperTop')).toBeCloseTo(-0.015, 9);
    for (const link of lengths) expect(lengthening(...link)).toBeCloseTo(0, 9);
  });
});

describe.each([
  ['baja', baja, { mass: 570 * 0.45359237, share: 0.45, frequency: 1.65, bump: 0.1524 }],
  ['formula', formula, { mass: 290, share: 0.47, frequency: 2.6, bump: 0.04 }],
])('the %s example', (_name, design, targets) => {
  const model = modelOf(design);
  const wheelAt = (poses, corner) => poses[linkIndex(model, `${corner}_wheel`)].position;

  test('has the mass, balance, travel and ride frequency that its sheet asks for', () => {
    const { mass, com } = wholeCar(model);
    const rod = jointOf(model, 'rr_damper_rod');
    const [rest, up, down, bump] = [0, -1e-3, 1e-3, rod.lower].map((s) =>
      posed(model, 'rr_damper_rod', s),
    );
    const [front, rear] = [wheelAt(rest, 'fl')[0], wheelAt(rest, 'rl')[0]];
    expect(mass).toBeCloseTo(targets.mass, 6);
    expect((com[0] - rear) / (front - rear)).toBeCloseTo(targets.share, 3);
    expect(wheelAt(bump, 'rr')[2] - wheelAt(rest, 'rr')[2]).toBeCloseTo(targets.bump, 4);

    // The wheel's load and rate, as slope and curvature of the stored energy over the tyre's lift.
    const { radius, radialStiffness } = model.settings.tyres[0];
    const [a, b, c] = [
      [down, 1e-3],
      [rest, 0],
      [up, -1e-3],
    ].map(([poses, s]) => {
      const wheel = poses[linkIndex(model, 'rr_wheel')];
      const tilt = toOuter(wheel, [0, 1, 0])[2] - wheel.position[2];
      const weights = model.links.map(
        (link, i) => link.mass * GRAVITY * toOuter(poses[i], link.com)[2],
      );
      const energy = sum(weights) + (rod.stiffness * (s - rod.springRest) ** 2) / 2;
      return { energy, z: wheel.position[2] - radius * Math.sqrt(1 - tilt ** 2) };
    });
    const slope = (from, to) => (to.energy - from.energy) / (to.z - from.z);
    const rate = (2 * (slope(b, c) - slope(a, b))) / (c.z - a.z);
    const sprungMass = (rod.stiffness * rod.springRest * 2e-3) / (c.z - a.z) / GRAVITY;
    const omega = Math.sqrt((rate * radialStiffness) / (rate + radialStiffness) / sprungMass);
    expect(slope(a, c) / (-b.z * radialStiffness)).toBeCloseTo(1, 2);
    expect(omega / (2 * Math.PI)).toBeCloseTo(targets.frequency, 2);
  });

  test('is the same mechanism with its meshes as without', () => {
    const { urdf, meshes } = generateCar(completeTable(design).table);
    const drawn = parseUrdf(urdf, 'car.urdf');
    const bare = ({ joints, closures }) =>
      [...joints, ...closures].map((one) => ({ ...one, source: 0 }));
    expect(drawn.warnings).toEqual([]);
    expect(bare(drawn)).toEqual(bare(model));
    for (const [path, bytes] of meshes) {
      const view = new DataView(bytes.buffer, bytes.byteOffset + 84);
      const firsts = Array.from({ length: (bytes.length - 84) / 50 }, (_, i) =>
        view.getFloat32(50 * i + 12, true),
      );
      expect(firsts.every(Number.isFinite), path).toBe(true);
    }
  });
});

test('a linkage that locks is named with its row and its travel, which can just be reached', () => {
  const text = exampleText('formula').replace('Droop travel,30', 'Droop travel,300');
  let message = '';
  try {
    modelOf(read(text));
  } catch (error) {
    message = error.message;
  }
  const pattern =
    /^car.csv:\d+: front droop travel: the linkage locks at (\d+) mm of droop, short of 300 mm$/;
  expect(message).toMatch(pattern);
  const reachable = changed(
    formula,
    `front droop travel=${pattern.exec(message)[1] - 1}`,
    'steering lock=1',
  );
  expect(jointOf(modelOf(reachable), 'fl_damper_rod').upper).toBeGreaterThan(0.03);
});

test.each([
  [exampleText('baja').replace(/Total mass.*/, ''), 'Add a row "total mass"'],
  [
    exampleText('baja')
      .replace(/Rear,,,[^]*(?=Setting)/, '')
      .replace(/Rear ride.*/, ''),
    'there are no rear points',
  ],
  [`${exampleText('baja')}sprung mass,200,kg`, 'give either this or "chassis mass"'],
  [`${exampleText('baja')}rear damper table,dyno.csv`, 'was not given with the sheet'],
  [
    exampleText('baja').replace('Total mass,570', 'Total mass,57'),
    'wheels and suspension alone weigh',
  ],
])('a whole car needs more than its points: case %#', (text, message) => {
  expect(() => modelOf(read(text))).toThrow(message);
});
