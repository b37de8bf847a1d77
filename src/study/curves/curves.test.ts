import { readFileSync } from 'node:fs';
import { solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { withValue } from '../../design/design.ts';
import { modelOf } from '../../design/generate.ts';
import { suspensionCurves } from '../../kinematics/curves/curves.ts';
import { body, mechanism } from '../../kinematics/testing/mechanisms.ts';
import { between, createRandom } from '../../math/random.ts';
import { DEGREE } from '../../math/scalar.ts';
import { add, addScaled, cross, distance, dot, normalize, reject, sub } from '../../math/vec3.ts';
import { UNIT_X, UNIT_Y, UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import { readSheet } from '../../sheets/read-sheet.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import { DISC, tyreShape } from '../../vehicle/describe/testing/cart.ts';
import { reportHtml } from '../report/page.ts';
import { curveReport, curvesCsv } from './curve-report.ts';
import { designSubject, sizedSubject } from './design-subject.ts';
import { vehicleSubject } from './vehicle-subject.ts';

const RADIUS = 0.3;
const PLAIN = {
  upper_front: [0.12, 0.36, 0.42],
  upper_back: [-0.15, 0.35, 0.39],
  upper_ball: [-0.02, 0.64, 0.44],
  lower_front: [0.18, 0.26, 0.19],
  lower_back: [-0.2, 0.27, 0.21],
  lower_ball: [0.005, 0.69, 0.17],
  tierod_inner: [-0.12, 0.3, 0.28],
  tierod_outer: [-0.13, 0.66, 0.27],
  shock_top: [0.03, 0.4, 0.68],
  shock_bottom: [0.02, 0.56, 0.21],
  wheel_centre: [0, 0.75, RADIUS],
} satisfies Record<string, Vec3>;
type Points = Record<keyof typeof PLAIN, Vec3>;

function designOf(points: Points) {
  const rows = Object.entries(points).map(([name, p]) => [name, ...p.map((v) => 1000 * v)].join());
  const sheet = new TextEncoder().encode(['name,x,y,z', ...rows].join('\n'));
  const options = { units: 'mm', forward: 'x', up: 'z' } as const;
  return withValue(readSheet(sheet, 'corner.csv', options), 'tyre.radius', RADIUS);
}

function skewed(seed: number): Points {
  const random = createRandom(seed);
  const moved = Object.entries(PLAIN).map(([name, point]) => [
    name,
    name === 'wheel_centre' ? point : point.map((part) => part + between(random, -0.015, 0.015)),
  ]);
  return Object.fromEntries(moved);
}

function example(name: string) {
  const file = new URL(`../../../rsc/${name}/${name}.csv`, import.meta.url);
  return readSheet(readFileSync(file), `${name}.csv`);
}

const CAR = { wheelbase: 2.5, centreOfMassZ: 0.55, brakeShare: 0.65, driveShare: 0.4 };
const CONTACT: Vec3 = [0, 0.75, 0];

function atRideHeight(points: Points) {
  return suspensionCurves({ ...designSubject(designOf(points)), ...CAR }, { travels: [0] }).design;
}

describe('roll centre and anti-dive', () => {
  it.each([1, 2, 3])(
    'agree with instant centres drawn from the planes of the arms (%i)',
    (seed) => {
      const p = skewed(seed);
      const planes = [
        [p.upper_front, p.upper_back, p.upper_ball],
        [p.lower_front, p.lower_back, p.lower_ball],
      ].map(([a, b, c]) => ({ normal: cross(sub(b, a), sub(c, a)), point: a }));
      const centreIn = (normal: Vec3) => {
        const all = [...planes, { normal, point: CONTACT }];
        const sides = all.map((plane) => [dot(plane.normal, plane.point)]);
        return solve(
          all.map((plane) => [...plane.normal]),
          sides,
        ).to1DArray() as unknown as Vec3;
      };
      const [front, side] = [centreIn(UNIT_X), centreIn(UNIT_Y)];
      // The drawing is exact only if the tie rod points at the same axis.
      const normal = normalize(cross(sub(front, p.tierod_outer), sub(side, p.tierod_outer)));
      p.tierod_inner = add(p.tierod_outer, reject(sub(p.tierod_inner, p.tierod_outer), normal));

      const row = atRideHeight(p);
      const leverage = (100 * CAR.wheelbase) / CAR.centreOfMassZ;
      expect(row.roll_centre_height_mm).toBeCloseTo(
        (1000 * front[2] * 0.75) / (0.75 - front[1]),
        4,
      );
      expect(row.anti_dive_pct).toBeCloseTo((CAR.brakeShare * leverage * side[2]) / -side[0], 4);
      expect(row.anti_squat_pct).toBeCloseTo(
        (CAR.driveShare * leverage * (side[2] - RADIUS)) / -side[0],
        4,
      );
    },
  );

  it.each([4, 5, 6])(
    'agree with the jacking force from the statics of five struts (%i)',
    (seed) => {
      const p = skewed(seed);
      const wrench = (point: Vec3, force: Vec3) => [...force, ...cross(point, force)];
      const columns = [
        ...[p.upper_front, p.upper_back].map((end) => wrench(end, sub(end, p.upper_ball))),
        ...[p.lower_front, p.lower_back].map((end) => wrench(end, sub(end, p.lower_ball))),
        wrench(p.tierod_inner, sub(p.tierod_inner, p.tierod_outer)),
        wrench(CONTACT, UNIT_Z),
      ];
      const matrix = columns.map((_, row) => columns.map((column) => column[row]));
      const jacking = (force: Vec3) =>
        solve(
          matrix,
          wrench(CONTACT, force).map((v) => [v]),
        ).get(5, 0);

      const row = atRideHeight(p);
      expect(row.roll_centre_height_mm).toBeCloseTo(750 * jacking(UNIT_Y), 4);
      expect(Math.tan(row.anti_dive_deg! * DEGREE)).toBeCloseTo(jacking(UNIT_X), 7);
    },
  );
});

describe('a corner', () => {
  it('has the kingpin that its two ball joints draw', () => {
    const row = atRideHeight(PLAIN);
    const axis = sub(PLAIN.upper_ball, PLAIN.lower_ball);
    const foot = addScaled(PLAIN.lower_ball, axis, -PLAIN.lower_ball[2] / axis[2]);
    expect(row.caster_deg).toBeCloseTo(Math.atan(0.025 / 0.27) / DEGREE, 6);
    expect(row.kingpin_deg).toBeCloseTo(Math.atan(0.05 / 0.27) / DEGREE, 6);
    expect(row.scrub_radius_mm).toBeCloseTo(750 - 1000 * foot[1], 5);
    expect(row.trail_mm).toBeCloseTo(1000 * foot[0], 5);
    expect(row.shock_length_mm).toBeCloseTo(
      1000 * distance(PLAIN.shock_top, PLAIN.shock_bottom),
      5,
    );
    expect(row.wheel_rate_n_per_mm).toBeUndefined();
  });

  it('on parallel arms of one length keeps its camber, and tilts its balls as the arms swing', () => {
    const level = Object.entries(PLAIN).map(([name, [x, y, z]]) => {
      const height = { upper: 0.42, lower: 0.18, tierod: 0.28 }[name.split('_')[0]];
      return [
        name,
        height
          ? [/ball/.test(name) ? 0 : x, /ball|outer/.test(name) ? 0.7 : 0.3, height]
          : [x, y, z],
      ];
    });
    const points = { ...Object.fromEntries(level), tierod_inner: [-0.13, 0.3, 0.28] };
    const { design, bump } = suspensionCurves(designSubject(designOf(points)), { travels: [0.08] });
    expect(design.roll_centre_height_mm).toBeCloseTo(0, 5);
    expect(bump[0].camber_deg).toBeCloseTo(0, 6);
    expect(bump[0].worst_ball_deg).toBeCloseTo(Math.asin(0.08 / 0.4) / DEGREE, 5);
    expect(bump[0].track_change_mm).toBeCloseTo(2000 * (Math.sqrt(0.4 ** 2 - 0.08 ** 2) - 0.4), 5);
  });

  it('is on the right the mirror image of the left, in roll and steer too', () => {
    const [left, right] = ['fl', 'fr'].map((label) =>
      suspensionCurves({ ...designSubject(designOf(skewed(7)), label), ...CAR }),
    );
    const keys = [
      'camber_to_road_deg',
      'toe_in_deg',
      'scrub_radius_mm',
      'trail_mm',
      'roll_centre_height_mm',
    ];
    for (const sweep of ['roll', 'steer'] as const) {
      for (const key of keys)
        expect(right[sweep][0][key]).toBeCloseTo(left[sweep].at(-1)![key]!, 5);
    }
    // In a left turn the left wheel droops and leans with the body, to the right.
    const { travel_mm, camber_to_road_deg, camber_deg, roll_deg } = left.roll.at(-1)!;
    expect(travel_mm).toBeLessThan(0);
    expect(camber_to_road_deg! - camber_deg!).toBeCloseTo(-roll_deg!, 2);
  });

  it('names the travel at which it locks', () => {
    const subject = designSubject(designOf(PLAIN));
    const lock = () => suspensionCurves(subject, { travels: [0.5] });
    expect(lock).toThrow(/corner.csv: the linkage of wheel fl locks at [\d.]+ mm of travel/);
  });
});

describe.each(['baja', 'formula'])('the %s car', (name) => {
  const design = example(name);
  const model = modelOf(design);
  const vehicle = describeVehicle(model);

  it.each(['fl', 'rr'])('has at %s the same curves as a sheet and as a URDF', (label) => {
    const options = { travels: [-0.02, 0.025] };
    const sheet = suspensionCurves(sizedSubject(design, label), options);
    const urdf = suspensionCurves(vehicleSubject(model, vehicle, label), options);
    // The URDF's frame is level on its tyres, which the sheet's is only nearly.
    const tolerances = {
      camber_deg: 0.01,
      toe_in_deg: 0.01,
      motion_ratio: 0.001,
      wheel_rate_n_per_mm: 0.1,
      roll_centre_height_mm: 0.5,
      anti_dive_pct: 1,
    };
    for (const [key, tolerance] of Object.entries(tolerances)) {
      sheet.bump.forEach((row, i) =>
        expect(Math.abs(row[key]! - urdf.bump[i][key]!), key).toBeLessThan(tolerance),
      );
    }
  });

  it("has the motion ratio and wheel rate that differences of its spring's length and energy give", () => {
    const subject = sizedSubject(design, 'rl');
    const { stiffness, springRest } = subject.model.joints[subject.hub.springJoint!];
    const { bump } = suspensionCurves(subject, { travels: [0.019, 0.02, 0.021] });
    const [a, b, c] = bump.map(
      (row) => (stiffness * (Number(springRest) + row.shock_travel_mm! / 1000) ** 2) / 2,
    );
    expect(bump[1].motion_ratio).toBeCloseTo(
      (bump[0].shock_length_mm! - bump[2].shock_length_mm!) / 2,
      3,
    );
    expect(bump[1].wheel_rate_n_per_mm).toBeCloseTo((a - 2 * b + c) * 1000, 1);
  });
});

it("keeps a design's name as text in the report and the CSV", () => {
  const curves = suspensionCurves(designSubject(designOf(PLAIN)), { travels: [0, 0.01] });
  const designs = ['=1+1', '<script>"a,b'].map((name) => ({ name, curves }));
  const html = reportHtml(curveReport(designs));
  expect(html).not.toMatch(/<script|NaN|undefined|https?:/);
  expect(html).toContain('class="dashed" stroke');
  expect(curvesCsv(designs)).toContain("\n'=1+1,bump,0,");
  expect(curvesCsv(designs)).toContain('\n"<script>""a,b",bump,10,');
});

it("does not count a rod end's turn about its bolt as tilt", () => {
  // Every hinge of this corner is along x, and the pushrod lies in the rocker's plane.
  const design = withValue(
    withValue(example('formula'), 'front lower rear y', 0.205),
    'front lower rear z',
    0.12,
  );
  const { bump } = suspensionCurves(designSubject(design), { travels: [-0.03, 0.03] });
  for (const row of bump) {
    expect(row['ball_rocker/pushrod_deg']).toBeCloseTo(0, 6);
    expect(row['ball_pushrod/lower_arm_deg']).toBeCloseTo(0, 6);
  }
});

it('takes tie rods that meet on the centre line', () => {
  const toeAt = (y) => {
    const subject = designSubject(designOf({ ...PLAIN, tierod_inner: [-0.12, y, 0.28] }));
    return suspensionCurves(subject, { travels: [0.04] }).bump[0].toe_in_deg;
  };
  expect(toeAt(0)).toBeCloseTo((toeAt(1e-4) + toeAt(-1e-4)) / 2, 5);
});

it("draws a live axle's anti-squat from the contact patch to the pivot", () => {
  const wheel = { axis: UNIT_Y, link: { ...DISC, collisions: [tyreShape(RADIUS, 0.2)] } };
  const tube = body(40, [-1, 0, 0], [5, 5, 5]);
  const parts = [
    { parent: 0, at: [-0.25, 0, 0.1], axis: UNIT_Y, stiffness: 5e4, link: tube },
    { parent: 1, at: [0, 0, 0], axis: UNIT_X, stiffness: 5e4, link: tube },
    ...[0.8, -0.8].flatMap((y) => [
      { parent: 2, at: [-1, y, -0.1], ...wheel },
      { parent: 0, at: [1.25, y, 0], ...wheel },
    ]),
  ];
  const model = mechanism(parts, [], body(800, [0, 0, 0.2], [250, 700, 800]));
  const subject = vehicleSubject(model, describeVehicle(model), 'rl');
  const { design } = suspensionCurves(subject, { travels: [0] });
  expect(design.anti_squat_deg).toBeCloseTo(Math.atan(0.1 + RADIUS) / DEGREE, 4);
});
