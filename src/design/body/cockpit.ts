// The dashboard, the seats and who sits in them. People do not scale with the car: they are placed
// from the steering wheel.

import type { Mesh, Triangle } from '../../formats/mesh.ts';
import { add, lerp, type Vec3 } from '../../math/vec3.ts';
import { facing, frameAt, onSide } from '../frames.ts';
import { gather, mapPieces, type Material, type Pieces } from '../materials.ts';
import {
  block,
  bothSides,
  ellipsoid,
  plate,
  repeatedRound,
  solidThrough,
  washer,
} from '../mesh/forms.ts';
import { lettering, patch } from '../mesh/lettering.ts';
import { boss, placed, stepped, tube } from '../mesh/shapes.ts';
import type { BodyPlan } from './plan.ts';

// m from the steering wheel's centre, on the driver's left.
const HEAD: Vec3 = [-0.54, 0, 0.29];
const SHOULDER: Vec3 = [-0.55, 0.18, 0.04];
export const ELBOW: Vec3 = [-0.29, 0.25, -0.11];
const HIP: Vec3 = [-0.46, 0.09, -0.42];
const KNEE: Vec3 = [-0.02, 0.14, -0.28];
const ANKLE: Vec3 = [0.33, 0.12, -0.5];
/** m. A driver this far off the centre line leaves room for a co-driver. */
const TWO_ABREAST = 0.25;

/** A bucket seat, about the steering wheel's centre. */
function seat(): Pieces {
  /** A slice of the left half: its back at `x`, and a wing that reaches `wing` forward. */
  const wing = (x: number, z: number, y: number, reach: number): Vec3[] => [
    [x - 0.04, y - 0.04, z],
    [x + reach, y, z],
    [x + reach, y + 0.035, z],
    [x - 0.04, y + 0.01, z],
  ];
  const slices = [
    [-0.56, -0.52, 0.2, 0.42],
    [-0.6, -0.32, 0.2, 0.2],
    [-0.67, 0.06, 0.22, 0.12],
    [-0.68, 0.15, 0.14, 0.04],
    [-0.69, 0.24, 0.15, 0.14],
    [-0.7, 0.38, 0.13, 0.1],
  ];
  const back = slices.map(([x, z, y]): Vec3[] => [
    [x, 0, z],
    [x, y, z],
    [x - 0.04, y, z],
    [x - 0.04, 0, z],
  ]);
  const left = [
    solidThrough(back),
    solidThrough(slices.map(([x, z, y, reach]) => wing(x, z, y, reach))),
    block([-0.35, 0.1, -0.53], [0.48, 0.22, 0.08]),
  ];
  return { trim: left.map(bothSides) };
}

function harness(): Pieces {
  const strap = (path: Vec3[]): Mesh =>
    solidThrough(
      path.map((point) =>
        [
          [0, -0.027, 0],
          [0, 0.027, 0],
          [0.007, 0.027, 0.007],
          [0.007, -0.027, 0.007],
        ].map(([x, y, z]) => add(point, [x, y, z])),
      ),
    );
  const buckle: Vec3 = [-0.365, 0, -0.3];
  const overShoulder: Vec3[] = [
    [-0.7, 0.1, 0.1],
    [-0.52, 0.1, 0.115],
    [-0.425, 0.09, 0.02],
    [-0.385, 0.07, -0.13],
    buckle,
  ];
  return {
    red: [
      strap(overShoulder),
      tube([buckle, [-0.41, 0.15, -0.34], [-0.52, 0.2, -0.42]], 0.018, 4),
    ].map(bothSides),
    chrome: [boss(add(buckle, [0.01, 0, 0]), [1, 0, 0.2], 0.035, 0.02)],
  };
}

/** The view from the seat passes through it, since it has no inner face. */
export function helmet(): Pieces {
  const facets = ellipsoid(HEAD, [0.14, 0.122, 0.135], 12);
  const colourOf = ([a, b, c]: Triangle): Material => {
    // The middle of the bounds, which the two triangles of one quadrilateral nearly share.
    const [x, y, z] = HEAD.map(
      (centre, i) => (Math.min(a[i], b[i], c[i]) + Math.max(a[i], b[i], c[i])) / 2 - centre,
    );
    if (z > -0.035 && z < 0.065 && x > 0.3 * Math.abs(y)) return 'visor';
    return z > 0.1 || z < -0.1 ? 'accent' : 'white';
  };
  return gather(facets.map((facet) => ({ [colourOf(facet)]: [[facet]] })));
}

/** All but the head, and the forearms and hands, which go with the steering wheel. */
export function driver(): Pieces {
  const limb = (from: Vec3, to: Vec3, radius: number): Mesh => [
    ...tube([from, to], [radius, 0.85 * radius]),
    ...ellipsoid(to, [0.86 * radius, 0.86 * radius, 0.86 * radius], 5),
  ];
  const chest = lerp(onSide(SHOULDER, 0), onSide(HIP, 0), 0.42);
  const limbs = [
    limb(onSide(SHOULDER, 0), SHOULDER, 0.075),
    limb(SHOULDER, ELBOW, 0.054),
    limb(HIP, KNEE, 0.08),
    limb(KNEE, ANKLE, 0.06),
  ];
  return {
    suit: [ellipsoid(chest, [0.125, 0.19, 0.3]), ...limbs.map(bothSides)],
    trim: [
      boss(add(HEAD, [0, 0, -0.15]), [0, 0, 1], 0.075, 0.08),
      bothSides(block(add(ANKLE, [0.05, 0, 0.04]), [0.1, 0.09, 0.2])),
    ],
  };
}

/** A dial that faces +z, with its needle at rest. */
function dial(x: number, y: number, radius: number): Pieces {
  const tick = patch([
    [0.68 * radius, -0.04 * radius],
    [0.9 * radius, -0.04 * radius],
    [0.9 * radius, 0.04 * radius],
    [0.68 * radius, 0.04 * radius],
  ]);
  const needle = patch([
    [0.06 * radius, -0.06 * radius],
    [-0.06 * radius, 0.06 * radius],
    [-0.6 * radius, -0.6 * radius],
  ]);
  const pieces: Pieces = {
    chrome: [washer([radius, 1.12 * radius], [-0.004, 0.008], 20)],
    white: [stepped(-0.004, [[radius, -0.002]], 20)],
    trim: [repeatedRound(tick, 12)],
    red: [needle],
  };
  return mapPieces(pieces, (mesh) => placed(mesh, frameAt([x, y, 0.006])));
}

function dashboard({ front, waist, half, steeringWheel, number }: BodyPlan): Pieces {
  const x = Math.min(front.wall - 0.2, steeringWheel[0] + 0.3);
  const top = waist + 0.135;
  const section = (y: number, drop: number): Vec3[] => [
    [front.wall - 0.13, y, top - drop],
    [x, y, top + 0.012 - drop],
    [x - 0.045, y, top - 0.15 - drop / 3],
    [front.wall - 0.13, y, top - 0.2],
  ];
  const binnacle = [section(0, 0), section(0.55 * half, 0), section(half - 0.07, 0.055)];
  const face = facing([x - 0.0225, 0, top - 0.069], [-0.162, 0, 0.045]);
  const driverAt = -steeringWheel[1];
  const toggles = [0, 1, 2, 3].map((i): Vec3 => [0.215 + 0.03 * i, -0.035, 0.008]);
  const instruments = gather([
    dial(driverAt - 0.058, 0.02, 0.046),
    dial(driverAt + 0.058, 0.02, 0.046),
    dial(0.225, 0.03, 0.027),
    dial(0.295, 0.03, 0.027),
    {
      chrome: toggles.map((at) => boss(at, [0, 0.5, 1], 0.005, 0.03, 6)),
      accent: [placed(lettering(number, 0.12, 0.06), frameAt([-0.26, 0.015, 0.002]))],
    },
  ]);
  return gather([
    { trim: [bothSides(solidThrough(binnacle))] },
    mapPieces(instruments, (mesh) => placed(mesh, face)),
  ]);
}

/** The walls that keep the engine and the road out. */
function bulkheads({ front, rear, floor, waist, half }: BodyPlan): Pieces {
  const wall = (x: number, top: number): Mesh =>
    plate(
      [
        [x, half - 0.11, floor],
        [x, half - 0.05, top],
        [x, 0.05 - half, top],
        [x, 0.11 - half, floor],
      ],
      0.006,
    );
  const extinguisher = stepped(0, [
    [0.05, 0.28],
    [0.018, 0.33],
  ]);
  return {
    trim: [wall(front.wall - 0.03, waist)],
    alloy: [wall(rear.wall + 0.04, waist + 0.03)],
    red: [placed(extinguisher, frameAt([rear.wall + 0.14, half - 0.2, floor + 0.2]))],
  };
}

/** The driver, belted into a seat, about the steering wheel's centre. */
export function crew(): Pieces {
  return gather([seat(), harness(), driver(), helmet()]);
}

export function cockpit(plan: BodyPlan): Pieces {
  const wheel = plan.steeringWheel;
  const places = Math.abs(wheel[1]) >= TWO_ABREAST ? [wheel, onSide(wheel, -1)] : [wheel];
  const seated = places.map((place) => mapPieces(crew(), (mesh) => placed(mesh, frameAt(place))));
  return gather([...seated, dashboard(plan), bulkheads(plan)]);
}
