// A Formula Student car: a low tub with a nose cone, side pods, a roll hoop and two wings.

import type { Mesh } from '../../formats/mesh.ts';
import { add, lerp, UNIT_X, UNIT_Y, type Vec3 } from '../../math/vec3.ts';
import { facing, frameAt, onSide } from '../frames.ts';
import { gather, mapPieces, type Material, type Pieces } from '../materials.ts';
import { bent, block, bothSides, plate, solidThrough, warped } from '../mesh/forms.ts';
import { lettering } from '../mesh/lettering.ts';
import { boss, placed, tube, type Point2 } from '../mesh/shapes.ts';
import { driver, helmet } from './cockpit.ts';
import { rackHousing, stays } from './fittings.ts';
import { panel, stickers } from './panels.ts';
import type { BodyPlan } from './plan.ts';
import { differential } from './powertrain.ts';

/** m from the steering wheel back to the roll hoop. */
const COCKPIT_LENGTH = 0.76;
/** The driver lies back, so all below the shoulders is this much flatter than when sitting. */
const RECLINE = 0.68;
const TUB_COLOURS: Material[] = [
  'white',
  'accent',
  'paint',
  'paint',
  'paint',
  'paint',
  'trim',
  'trim',
];
/** Of a wing of chord 1: back from its leading edge, and up. */
const AEROFOIL: Point2[] = [
  [0, 0],
  [0.12, -0.08],
  [0.45, -0.09],
  [1, 0.02],
  [0.12, 0.04],
];

function hoopX({ steeringWheel }: BodyPlan): number {
  return steeringWheel[0] - COCKPIT_LENGTH;
}

/** The left half of a slice of the tub, from the middle of its top round to that of its floor. */
function slice(x: number, half: number, low: number, top: number): Vec3[] {
  const height = top - low;
  const outline: Point2[] = [
    [0, 1],
    [0.24, 1],
    [0.32, 1],
    [0.62, 0.97],
    [0.88, 0.86],
    [1, 0.66],
    [1, 0.2],
    [0.8, 0],
    [0, 0],
  ];
  return outline.map(([y, z]) => [x, y * half, low + z * height]);
}

function tub(plan: BodyPlan): Pieces {
  const { front, floor, waist, half, steeringWheel } = plan;
  const footwell = front.lower[0][1] - 0.01;
  const deck = Math.max(waist, steeringWheel[2] - 0.02);
  const bulkhead = front.upper[0][0] + 0.2;
  const dash = steeringWheel[0] + 0.08;
  const nose = [
    slice(front.tip + 0.03, 0.004, floor + 0.12, floor + 0.125),
    slice(front.tip, 0.3 * footwell, floor + 0.09, floor + 0.16),
    slice(front.tip - 0.12, 0.58 * footwell, floor + 0.06, floor + 0.24),
    slice(bulkhead, 0.95 * footwell, floor + 0.02, deck - 0.08),
    slice(front.axle, 1.05 * footwell, floor, deck),
    slice(dash, 0.8 * half, floor, deck + 0.09),
  ];
  const hoop = hoopX(plan);
  const sides = [
    nose.at(-1)!,
    slice(dash - 0.25, half, floor, deck + 0.03),
    slice(hoop, half, floor, deck + 0.07),
  ];
  const cover = [sides[2], slice(hoop - 0.12, 0.85 * half, floor, deck + 0.03)];
  const wall = (points: Vec3[]): Mesh => bothSides(plate(points.slice(2), 0.004));
  const inside: Vec3 = [dash, 0, floor + 0.14];
  const numberAt = lerp(nose[2][0], nose[3][0], 0.55);
  const slope: Vec3 = [nose[3][0][2] - nose[2][0][2], 0, nose[2][0][0] - nose[3][0][0]];
  return gather([
    panel(nose, inside, TUB_COLOURS),
    panel(
      sides.map((points) => points.slice(4)),
      add(inside, [-0.4, 0, 0]),
      TUB_COLOURS.slice(4),
    ),
    panel(cover, inside, TUB_COLOURS),
    {
      trim: [
        wall(sides[2]),
        wall(cover[1]),
        ...[1, -1].map((side) =>
          tube(
            sides.map((points) => onSide(points[4], side)),
            0.014,
            6,
          ),
        ),
      ],
    },
    stickers(facing(numberAt, slope), [['trim', lettering(plan.number, 0.08, 0.08)]]),
  ]);
}

function sidePods(plan: BodyPlan): Pieces {
  const { floor, half, front } = plan;
  const [mouth, tail] = [front.wall - 0.2, hoopX(plan) - 0.12];
  const ring = (x: number, reach: number, height: number): Vec3[] => [
    [x, half - 0.06, floor + 0.01],
    [x, half + reach - 0.04, floor + 0.01],
    [x, half + reach, floor + 0.06],
    [x, half + reach, floor + height - 0.05],
    [x, half + reach - 0.06, floor + height],
    [x, half - 0.06, floor + height],
  ];
  const waistline = lerp([mouth, 0, 0], [tail, 0, 0], 0.7)[0];
  const pod = solidThrough([
    ring(mouth, 0.2, 0.3),
    ring(waistline, 0.2, 0.26),
    ring(tail, 0.08, 0.15),
  ]);
  const intake = block([mouth, half + 0.095, floor + 0.155], [0.012, 0.15, 0.21]);
  const tray = block(
    [(mouth + tail) / 2 + 0.05, (half + 0.27) / 2, floor],
    [mouth - tail + 0.14, half + 0.27, 0.012],
  );
  const labels = [1, -1].map((side) =>
    stickers(facing([(mouth + waistline) / 2, side * (half + 0.2), floor + 0.14], [0, side, 0]), [
      ['white', lettering(plan.label, 0.92 * (mouth - waistline), 0.07)],
    ]),
  );
  return gather([{ paint: [bothSides(pod)], trim: [intake, tray].map(bothSides) }, ...labels]);
}

/** The left half of a wing from `inner` to the leading edge's tip, pitched up by `angle` (rad). */
function element([x, y, z]: Vec3, inner: number, chord: number, angle: number): Mesh {
  const [cos, sin] = [chord * Math.cos(angle), chord * Math.sin(angle)];
  const ring = (at: number): Vec3[] =>
    AEROFOIL.map(([back, up]) => [x - back * cos + up * sin, at, z + back * sin + up * cos]);
  return solidThrough([ring(inner), ring(y)]);
}

function endPlate([x, y, z]: Vec3, outline: readonly Point2[]): Mesh {
  return plate(
    outline.map(([back, up]) => [x - back, y, z + up]),
    0.003,
  );
}

function wings(plan: BodyPlan): Pieces {
  const { front, rear, floor, half, roof } = plan;
  const low: Vec3 = [front.tip - 0.02, 2 * half, floor + 0.035];
  const high: Vec3 = [rear.axle + 0.12, 1.45 * half, roof - 0.26];
  const pylon = (x: number): Mesh =>
    tube(
      [
        [rear.upper[1][0], 0.14, rear.upper[1][2] + 0.06],
        [high[0] - x, 0.16, high[2] - 0.02],
      ],
      0.009,
      6,
    );
  const left: Pieces = {
    trim: [
      element(low, 0, 0.3, 0.04),
      element(high, 0, 0.36, 0.1),
      element(add(high, [-0.46, 0, 0.19]), 0, 0.14, 0.95),
      endPlate(onSide(low, 0.07), [
        [0.1, 0],
        [0.24, 0],
        [0.24, 0.08],
        [0.1, 0.08],
      ]),
      pylon(0.08),
      pylon(0.28),
    ],
    accent: [
      element(add(low, [-0.27, 0, 0.045]), 0.2, 0.16, 0.55),
      element(add(high, [-0.33, 0, 0.075]), 0, 0.18, 0.55),
    ],
    paint: [
      endPlate(low, [
        [-0.02, -0.04],
        [0.44, -0.04],
        [0.44, 0.17],
        [0.24, 0.17],
        [-0.02, 0.05],
      ]),
      endPlate(high, [
        [-0.04, -0.08],
        [0.3, -0.17],
        [0.6, -0.05],
        [0.6, 0.33],
        [0.1, 0.3],
        [-0.04, 0.16],
      ]),
    ],
  };
  const numbers = [1, -1].map((side) =>
    stickers(facing(onSide(add(high, [-0.29, 0.001, 0.11]), side), [0, side, 0]), [
      ['white', lettering(plan.number, 0.4, 0.22)],
    ]),
  );
  return gather([mapPieces(left, bothSides), ...numbers]);
}

/** The roll hoop, the tubes round the engine, and the stays of all pickups. */
function tubes(plan: BodyPlan): Pieces {
  const { front, rear, floor, waist, roof, half } = plan;
  const hoop = hoopX(plan);
  const inboard = (point: Vec3): Vec3 => add(point, [0, -0.035, 0]);
  const [lower, upper] = [rear.lower.map(inboard), rear.upper.map(inboard)];
  const crown: Vec3 = [hoop - 0.04, 0.09, roof];
  const shoulder: Vec3 = [hoop - 0.02, 0.85 * half, waist];
  const paths = [
    [[hoop, 0.8 * half, floor + 0.03], ...lower, upper[1], upper[0], shoulder],
    [lower[0], upper[0], lerp(shoulder, crown, 0.8)],
    [shoulder, add(upper[1], [0, -0.05, 0.06]), upper[1]],
    ...[lower[1], upper[1]].map((point) => [point, onSide(point, 0)]),
  ] satisfies Vec3[][];
  const inTub = [floor + 0.08, waist - 0.05].map((z): Vec3[] => [
    [front.tip, 0.1, z],
    [hoop, 0.1, z],
  ]);
  return gather([
    {
      accent: [tube(bent([shoulder, crown, onSide(crown, 0)], 0.08), 0.015)],
      frame: paths.map((path) => tube(path, 0.012, 8)),
    },
    stays([front], inTub),
    stays([rear], paths),
  ]);
}

function engine(plan: BodyPlan): Pieces {
  const { rear, floor, steeringWheel } = plan;
  const hoop = hoopX(plan);
  const at = (x: number, y: number, z: number): Vec3 => [hoop - 0.27 + x, y, floor + z];
  const exhaust = [at(-0.08, -0.1, 0.36), at(-0.2, -0.24, 0.42), at(-0.32, -0.26, 0.43)];
  return {
    alloy: [block(at(0, 0, 0.15), [0.28, 0.3, 0.24]), block(at(0.03, 0, 0.33), [0.18, 0.28, 0.16])],
    red: [block(at(0.03, 0, 0.43), [0.17, 0.27, 0.05], 0.3)],
    trim: [
      boss(at(0, 0, 0.53), UNIT_Y, 0.06, 0.26),
      tube(bent([at(0, 0, 0.53), at(0.04, 0, 0.82), at(0.2, 0, 0.87)], 0.1), 0.026),
      block([hoop + 0.03, 0, steeringWheel[2] + 0.22], [0.07, 0.24, 0.34], 0.3),
    ],
    bronze: [tube(bent(exhaust, 0.05), 0.022)],
    chrome: [boss(at(-0.45, -0.26, 0.43), UNIT_X, 0.05, 0.3)],
    taillight: [block([rear.upper[1][0] - 0.02, 0, rear.upper[1][2]], [0.02, 0.1, 0.04])],
  };
}

export function formula(plan: BodyPlan): Pieces {
  const reclined = (mesh: Mesh): Mesh =>
    warped(mesh, ([x, y, z]) => [x, y, z < 0 ? RECLINE * z : z]);
  const crew = gather([mapPieces(driver(), reclined), helmet()]);
  return gather([
    ...[tub, sidePods, wings, engine, rackHousing].map((build) => build(plan)),
    mapPieces(tubes(plan), bothSides),
    differential(plan.rear),
    mapPieces(crew, (mesh) => placed(mesh, frameAt(plan.steeringWheel))),
  ]);
}
