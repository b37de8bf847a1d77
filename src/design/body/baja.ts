// A Baja SAE car: a tall tube cage round one upright driver, with a small engine behind the firewall.

import type { Mesh } from '../../formats/mesh.ts';
import { add, cross, lerp, sub, UNIT_X, UNIT_Y, type Vec3 } from '../../math/vec3.ts';
import { facing, frameAt, onSide } from '../frames.ts';
import { gather, mapPieces, type Pieces } from '../materials.ts';
import { bent, block, bothSides, plate } from '../mesh/forms.ts';
import { lettering } from '../mesh/lettering.ts';
import { boss, placed, tube } from '../mesh/shapes.ts';
import { crew } from './cockpit.ts';
import { rackHousing, stays } from './fittings.ts';
import { panel, slash, stickers } from './panels.ts';
import type { BodyPlan } from './plan.ts';
import { differential } from './powertrain.ts';

/** m */
const MAIN_TUBE = 0.016;
const BRACE_TUBE = 0.0125;
/** From the steering wheel back to the foot of the roll hoop. */
const COCKPIT_LENGTH = 0.72;

/** The joints of the cage's left half. */
type Nodes = Record<
  | `hoop${'Foot' | 'Side' | 'Top'}`
  | `tail${'Foot' | 'Top'}`
  | 'brow'
  | 'sillFront'
  | 'elbow'
  | 'scuttle'
  | 'footwell'
  | 'chin'
  | 'nose',
  Vec3
>;

function nodesOf(plan: BodyPlan): Nodes {
  const { front, rear, floor, waist, roof, half, steeringWheel } = plan;
  const hoop = steeringWheel[0] - COCKPIT_LENGTH;
  const sill = floor + MAIN_TUBE;
  const [lowY, highY] = [front.lower[0][1] - 0.035, front.upper[0][1] - 0.03];
  const tailX = Math.min(rear.lower[1][0], rear.upper[1][0]) - 0.04;
  return {
    hoopFoot: [hoop, half - 0.05, sill],
    hoopSide: [hoop - 0.05, half, waist],
    hoopTop: [hoop - 0.14, 0.62 * half, roof],
    brow: [steeringWheel[0] - 0.02, 0.6 * half, roof],
    sillFront: [steeringWheel[0] - 0.05, half - 0.1, sill],
    elbow: [steeringWheel[0] - 0.05, half - 0.05, waist],
    scuttle: [front.damper[0], front.damper[1] - 0.03, Math.max(front.damper[2], waist) + 0.04],
    footwell: [front.lower[1][0], lowY, sill],
    chin: [front.tip - 0.05, lowY, sill + 0.02],
    nose: [front.tip, highY, waist - 0.08],
    tailFoot: [tailX, rear.lower[1][1] - 0.02, sill],
    tailTop: [tailX - 0.04, 0.5 * half, waist + 0.1],
  };
}

function across(point: Vec3): Vec3[] {
  return [point, onSide(point, 0)];
}

function cage(plan: BodyPlan, at: Nodes): Pieces {
  const upperRail = plan.front.upper.map((pivot) => add(pivot, [0, -0.03, 0]));
  const mains = [
    [at.hoopFoot, at.hoopSide, at.hoopTop, onSide(at.hoopTop, 0)],
    [at.hoopTop, at.brow, at.scuttle, at.nose, at.chin],
    [at.hoopFoot, at.sillFront, at.footwell, at.chin],
    [at.hoopTop, at.tailTop, at.tailFoot, at.hoopFoot],
    across(lerp(at.brow, at.hoopTop, 0.08)),
    across(at.nose),
  ];
  const braces = [
    [at.hoopSide, at.elbow, at.scuttle],
    [at.hoopFoot, at.elbow, at.sillFront],
    [at.hoopSide, at.tailTop],
    [at.hoopSide, at.tailFoot],
    [at.scuttle, upperRail[1], at.footwell],
    [upperRail[1], upperRail[0], lerp(at.nose, at.chin, 0.4)],
    [lerp(at.brow, at.hoopTop, 0.25), lerp(at.brow, at.scuttle, 0.2)],
    ...[at.scuttle, at.chin, at.hoopFoot, at.hoopSide, at.tailTop, at.tailFoot].map(across),
  ];
  return gather([
    {
      accent: mains.map((path) => tube(bent(path, 0.07), MAIN_TUBE, 8)),
      frame: braces.map((path) => tube(path, BRACE_TUBE, 8)),
    },
    stays([plan.front, plan.rear], [...mains, ...braces]),
  ]);
}

/** A flat panel on each side, with stickers that are laid out as seen from outside. */
function signs(outline: Vec3[], draw: (side: number) => Parameters<typeof stickers>[1]): Pieces {
  const centre = lerp(
    lerp(outline[0], outline[2], 0.5),
    lerp(outline[1], outline.at(-1)!, 0.5),
    0.5,
  );
  const normal = cross(sub(outline[1], outline[0]), sub(outline[2], outline[0]));
  const outward: Vec3 = normal[1] > 0 ? normal : [-normal[0], -normal[1], -normal[2]];
  const faces = [1, -1].map((side) => facing(onSide(centre, side), onSide(outward, side)));
  return gather(faces.map((pose, i) => stickers(pose, draw(1 - 2 * i))));
}

function bodywork(plan: BodyPlan, at: Nodes): Pieces {
  const out = (point: Vec3): Vec3 => add(point, [0, MAIN_TUBE + 0.003, 0]);
  const [a, b, c] = [at.hoopFoot, at.hoopSide, at.elbow].map(out);
  const door = [a, b, c, add(a, sub(c, b))];
  const toe = out(lerp(at.scuttle, at.footwell, 0.35));
  const wing = (y: number, z: number, x: number): Vec3 => [at.hoopTop[0] + x, y, plan.roof - z];
  const y = 0.82 * plan.half;
  const board = [wing(y, 0.42, 0.02), wing(y, 0.42, -0.32), wing(y, 0.16, -0.3), wing(y, 0.16, 0)];
  const section = (edge: Vec3): Vec3[] => [
    ...[0, 0.05, 0.07].map((stripe): Vec3 => [edge[0], stripe, edge[2] + 0.045]),
    add(edge, [0, -0.04, 0.035]),
    add(edge, [0, 0.02, 0.005]),
  ];
  const bonnet = [
    add(at.scuttle, [-0.12, 0, 0.03]),
    at.scuttle,
    at.nose,
    add(at.nose, [0.03, -0.03, -0.12]),
  ];
  const wall = (path: Vec3[]): Mesh =>
    plate([...path, ...path.map((p) => onSide(p, -1)).toReversed()], 0.003);
  return gather([
    {
      paint: [
        plate(door, 0.002),
        plate([c, door[3], toe], 0.002),
        plate([door[3], out(at.footwell), toe], 0.002),
      ].map(bothSides),
    },
    { white: [bothSides(plate(board, 0.002))] },
    {
      alloy: [
        wall([at.hoopFoot, at.hoopSide]),
        wall([at.hoopSide, lerp(at.hoopSide, at.hoopTop, 0.8)]),
      ],
    },
    {
      trim: [
        wall([at.hoopFoot, at.sillFront]),
        wall([at.sillFront, at.footwell]),
        wall([at.footwell, at.chin]),
        wall([at.chin, at.nose]),
      ],
    },
    panel(bonnet.map(section), at.footwell, ['white', 'accent', 'paint', 'paint']),
    signs(board, () => [['trim', lettering(plan.number, 0.26, 0.19)]]),
    signs(door, (side) => [
      ['accent', slash(0, 0.6, 0.13, side * 0.03)],
      ['white', lettering(plan.label, 0.54, 0.085)],
    ]),
  ]);
}

/** One cylinder with its fan shroud, tank and silencer, and the belt's cover down to the gearbox. */
function engine({ rear, floor }: BodyPlan, at: Nodes): Pieces {
  const crank: Vec3 = [Math.max(at.hoopFoot[0] - 0.27, rear.axle), 0, floor + 0.36];
  const near = (x: number, y: number, z: number): Vec3 => add(crank, [x, y, z]);
  const pulley: Vec3 = [rear.axle - 0.03, 0.17, rear.shaft[2] + 0.1];
  return {
    alloy: [
      block(crank, [0.24, 0.22, 0.22]),
      block(add(onSide(rear.shaft, 0), [0.03, 0, 0.05]), [0.26, 0.1, 0.24]),
    ],
    red: [
      boss(near(0, -0.14, 0.01), UNIT_Y, 0.135, 0.07, 16),
      block(near(0, 0, 0.34), [0.2, 0.3, 0.13], 0.3),
    ],
    trim: [
      boss(near(0, -0.19, 0.01), UNIT_Y, 0.08, 0.04, 16),
      block(near(-0.08, 0, 0.17), [0.2, 0.18, 0.14]),
      boss(near(0, 0, 0.42), [0, 0, 1], 0.035, 0.03),
      boss(near(0, 0.17, 0), UNIT_Y, 0.1, 0.08, 16),
      boss(pulley, UNIT_Y, 0.1, 0.078, 16),
    ],
    chrome: [
      boss(near(-0.22, 0, 0.15), UNIT_Y, 0.05, 0.24),
      boss(near(-0.28, 0.07, 0.15), UNIT_X, 0.015, 0.08),
    ],
    taillight: [block(add(onSide(at.hoopTop, 0), [-0.03, 0, -0.04]), [0.03, 0.2, 0.035])],
  };
}

export function baja(plan: BodyPlan): Pieces {
  const nodes = nodesOf(plan);
  return gather([
    mapPieces(cage(plan, nodes), bothSides),
    bodywork(plan, nodes),
    engine(plan, nodes),
    differential(plan.rear),
    rackHousing(plan),
    mapPieces(crew(), (mesh) => placed(mesh, frameAt(plan.steeringWheel))),
  ]);
}
