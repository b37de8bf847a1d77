// The bodywork and its livery: bonnet, side pods, roof, fins, wing and tail.

import type { Mesh } from '../../formats/mesh.ts';
import type { Pose } from '../../math/pose.ts';
import { add, lerp, sub, type Vec3 } from '../../math/vec3.ts';
import { facing, onSide } from '../frames.ts';
import { gather, mapPieces, type Material, type Pieces } from '../materials.ts';
import { block, bothSides, plate, shell, solidThrough, warped } from '../mesh/forms.ts';
import { lettering, patch } from '../mesh/lettering.ts';
import { placed, type Point2 } from '../mesh/shapes.ts';
import { tower } from './frame.ts';
import type { BodyPlan } from './plan.ts';

/** m by which each layer of stickers stands off the one below, so that they do not flicker. */
const LAYER = 0.002;
/** m from the centre line to the edges of the stripes that run over bonnet and roof. */
const STRIPES = [0, 0.085, 0.1, 0.13];
const STRIPE_COLOURS: Material[] = ['white', 'paint', 'accent'];

/** A left-hand panel whose strips have these colours, with its lining, and its mirror image. */
export function panel(sections: Vec3[][], inside: Vec3, colours: readonly Material[]): Pieces {
  const { strips, lining } = shell(sections, inside);
  const painted = strips.map((strip, i): Pieces => ({ [colours[i]]: [strip] }));
  return mapPieces(gather([...painted, { trim: [lining] }]), bothSides);
}

/** Flat meshes stuck on in the frame `pose`, each over the one before. */
export function stickers(pose: Pose, layers: readonly (readonly [Material, Mesh])[]): Pieces {
  return gather(
    layers.map(([material, mesh], i) => {
      const raised = warped(mesh, ([x, y]) => [x, y, (i + 1) * LAYER]);
      return { [material]: [placed(raised, pose)] };
    }),
  );
}

/** A parallelogram about `x`, whose top leans `lean` (m) to the right of its middle. */
export function slash(x: number, width: number, height: number, lean: number): Mesh {
  const corner = (u: number, v: number): Point2 => [
    x + (u * width) / 2 + v * lean,
    (v * height) / 2,
  ];
  return patch([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]);
}

/** The bonnet's blunt end: its centre, and its half width. */
export function noseFace({ front }: BodyPlan): { centre: Vec3; half: number } {
  return { centre: [front.tip - 0.04, 0, front.upper[0][2] + 0.145], half: front.damper[1] - 0.11 };
}

function bonnet(plan: BodyPlan): Pieces {
  const { front, waist, half } = plan;
  const [damperX, damperY, deck] = front.damper;
  const hem = front.upper[0][2] + 0.07;
  const nose = noseFace(plan);
  const section = (x: number, width: number, top: number, low: number): Vec3[] => [
    ...STRIPES.map((y): Vec3 => [x, y, top]),
    [x, 0.55 * width, top - 0.004],
    [x, 0.68 * width, top - 0.03],
    [x, 0.9 * width, top - 0.045],
    [x, width, top - 0.09],
    [x, width, low + 0.035],
    [x, width - 0.03, low],
  ];
  const brow = nose.centre[2] + 0.09;
  const sections = [
    section(front.wall - 0.16, half + 0.003, waist + 0.14, waist - 0.06),
    section(front.wall + 0.06, half - 0.045, waist + 0.135, waist - 0.13),
    section(damperX - 0.13, damperY - 0.05, deck + 0.05, hem + 0.05),
    section(damperX + 0.12, damperY - 0.06, deck + 0.01, hem),
    section(nose.centre[0] - 0.15, damperY - 0.065, (deck + 2 * brow) / 3 + 0.03, hem),
    section(nose.centre[0], nose.half, brow, hem - 0.01),
  ];
  const end = sections.at(-1)!;
  const face = plate([end[0], ...end.slice(6), onSide(end.at(-1)!, 0)], 0.006);
  const colours: Material[] = [...STRIPE_COLOURS, ...Array<Material>(5).fill('paint'), 'trim'];
  return gather([
    panel(sections, [front.wall, 0, hem - 0.2], colours),
    { trim: [bothSides(face)] },
  ]);
}

function sidePods(plan: BodyPlan): Pieces {
  const { front, rear, floor, waist, half } = plan;
  const sill = floor + 0.15;
  const section = (x: number, y: number, top: number, low: number): Vec3[] => [
    [x, y - 0.1, top - 0.01],
    [x, y - 0.035, top],
    [x, y, top - 0.045],
    [x, y, low + 0.15],
    [x, y - 0.025, low + 0.13],
    [x, y - 0.1, low],
  ];
  const [flatFront, flatRear] = [front.wall - 0.16, rear.wall + 0.1];
  const sections = [
    section(front.wall + 0.2, front.upper[0][1] + 0.03, waist - 0.08, floor + 0.03),
    section(front.wall + 0.04, half - 0.065, waist, floor),
    section(flatFront, half, waist + 0.07, floor),
    section(flatFront - 0.25, half, waist, floor),
    section(flatRear + 0.38, half, waist, floor),
    section(flatRear, half, waist + 0.13, floor),
    section(rear.wall - 0.24, half - 0.09, waist + 0.15, waist - 0.17),
  ];
  const pods = panel(sections, [0, 0, sill], ['trim', 'paint', 'paint', 'trim', 'trim']);

  const height = waist - sill - 0.06;
  const room = flatFront - flatRear;
  const liveries = [1, -1].map((side) => {
    const pose = facing(
      [(flatFront + flatRear) / 2, side * half, sill + height / 2 + 0.005],
      [0, side, 0],
    );
    // Seen from outside, the car's rear is to the right on its left side.
    const band = (x: number, width: number): Mesh =>
      slash(side * x * room, width * room, height, side * 0.07);
    const shifted = (mesh: Mesh, x: number, y: number): Mesh =>
      warped(mesh, (point) => add(point, [side * x * room, y * height, 0]));
    return gather([
      stickers(pose, [
        ['white', band(0.2, 0.3)],
        ['trim', shifted(lettering(plan.number, 0.25 * room, 0.66 * height), 0.2, 0)],
      ]),
      stickers(pose, [['accent', [...band(0.39, 0.05), ...band(0.015, 0.04)]]]),
      stickers(pose, [['white', shifted(lettering(plan.label, 0.44 * room, 0.09), -0.26, -0.05)]]),
    ]);
  });
  return gather([pods, ...liveries]);
}

function roofPanel(plan: BodyPlan): Pieces {
  const { roof, roofHalf, roofFront, roofRear } = plan;
  const section = (x: number, rise: number): Vec3[] => [
    ...STRIPES.map((y): Vec3 => [x, y, roof + rise]),
    [x, 0.7 * roofHalf, roof + rise - 0.004],
    [x, roofHalf + 0.01, roof + rise - 0.018],
    [x, roofHalf + 0.036, roof + rise - 0.05],
  ];
  const sections = [
    section(roofFront - 0.02, 0.04),
    section(roofFront - 0.2, 0.06),
    section(roofRear + 0.1, 0.06),
    section(roofRear - 0.14, 0.045),
  ];
  const colours: Material[] = [...STRIPE_COLOURS, 'paint', 'paint', 'paint'];
  const top: Vec3 = [roofFront - 0.008, roofHalf - 0.03, roof + 0.036];
  const bottom = add(top, [0.07, 0.012, -0.09]);
  const down = sub(bottom, top);
  const sunStrip = facing(onSide(lerp(top, bottom, 0.5), 0), [-down[2], 0, down[0]]);
  return gather([
    panel(sections, [(roofFront + roofRear) / 2, 0, plan.waist], colours),
    { trim: [plate([top, bottom, onSide(bottom, -1), onSide(top, -1)], LAYER)] },
    stickers(sunStrip, [['white', lettering(plan.label, 1.6 * roofHalf, 0.058)]]),
  ]);
}

/** The panels behind the side windows, which carry the number where dust does not hide it. */
function fins(plan: BodyPlan): Pieces {
  const { rear, waist, roof, half, roofHalf, roofRear } = plan;
  const low = waist + 0.11;
  const lean = (half - 0.035 - (roofHalf + 0.034)) / (roof - low);
  const on = (x: number, z: number): Vec3 => [x, half - 0.035 - lean * (z - low), z];
  const outline = [
    on(rear.wall + 0.18, low),
    on(rear.wall - 0.2, low + 0.02),
    on(rear.wall - 0.24, low + 0.16),
    on(roofRear - 0.13, roof),
    on(roofRear + 0.14, roof),
  ];
  const centre = on(rear.wall + 0.015, low + 0.19);
  const numbers = [1, -1].map((side) =>
    stickers(facing(onSide(centre, side), [0, side, lean]), [
      ['trim', lettering(plan.number, 0.27, 0.16)],
    ]),
  );
  return gather([{ white: [bothSides(plate(outline, LAYER))] }, ...numbers]);
}

function wing(plan: BodyPlan): Pieces {
  const root = tower(plan.rear);
  const [x, z] = [plan.rear.tip + 0.02, root[2] + 0.27];
  const aerofoil: Point2[] = [
    [0, 0.05],
    [0.12, -0.015],
    [0.24, -0.04],
    [0.31, -0.03],
    [0.32, -0.012],
    [0.26, 0.002],
  ];
  const span = (from: number, to: number): Mesh =>
    solidThrough([from, to].map((y) => aerofoil.map(([dx, dz]): Vec3 => [x + dx, y, z + dz])));
  const flat = (y: number, outline: Point2[]): Mesh =>
    plate(
      outline.map(([dx, dz]) => [x + dx, y, z + dz]),
      0.008,
    );
  const foot = root[0] - x;
  const left: Pieces = {
    white: [span(0, STRIPES[1])],
    paint: [span(STRIPES[1], STRIPES[2]), span(STRIPES[3], plan.half)],
    accent: [
      span(STRIPES[2], STRIPES[3]),
      flat(plan.half, [
        [-0.03, 0.1],
        [0.02, -0.08],
        [0.3, -0.1],
        [0.36, -0.02],
        [0.2, 0.08],
      ]),
    ],
    trim: [
      flat(root[1] - 0.1, [
        [0.12, -0.015],
        [foot - 0.04, -0.27],
        [foot + 0.03, -0.27],
        [0.26, -0.035],
      ]),
    ],
  };
  return mapPieces(left, bothSides);
}

/** The board across the tail: its centre, and its half width. */
export function tailFace(plan: BodyPlan): { centre: Vec3; half: number } {
  return { centre: [plan.rear.tip - 0.01, 0, plan.waist - 0.1], half: tower(plan.rear)[1] - 0.01 };
}

function tail(plan: BodyPlan): Pieces {
  const { centre, half } = tailFace(plan);
  return gather([
    { paint: [block(add(centre, [0.03, 0, 0]), [0.06, 2 * half, 0.16], 0.3)] },
    stickers(facing(centre, [-1, 0, 0]), [['white', lettering(plan.label, 1.2 * half, 0.08)]]),
  ]);
}

export function panels(plan: BodyPlan): Pieces {
  return gather([bonnet, sidePods, roofPanel, fins, wing, tail].map((build) => build(plan)));
}
