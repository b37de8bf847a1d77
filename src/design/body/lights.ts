import type { Mesh } from '../../formats/mesh.ts';
import { add, type Vec3 } from '../../math/vec3.ts';
import { frameAlong } from '../frames.ts';
import { gather, mapPieces, type Material, type Pieces } from '../materials.ts';
import { block, bothSides } from '../mesh/forms.ts';
import { lathe, placed, tube, type Point2 } from '../mesh/shapes.ts';
import { noseFace, tailFace } from './panels.ts';
import type { BodyPlan } from './plan.ts';

// Profiles for a lamp of radius 1.
const BOWL: Point2[] = [
  [0, -1],
  [0.7, -0.8],
  [1, -0.25],
  [1, 0.2],
  [0.84, 0.2],
  [0.84, 0],
];
const BEZEL: Point2[] = [
  [0.97, 0.2],
  [0.9, 0.28],
  [0.8, 0.2],
  [0.62, 0.1],
];
const LENS: Point2[] = [
  [0.7, 0.1],
  [0.45, 0.22],
  [0, 0.26],
];

/** A round lamp that shines forward (`sign` 1) or backward (-1). */
function lamp(centre: Vec3, sign: number, radius: number, lens: Material): Pieces {
  const turned = (profile: Point2[]): Mesh =>
    lathe(
      profile.map(([r, z]) => [r * radius, z * radius]),
      16,
    );
  const pieces = { trim: [turned(BOWL)], chrome: [turned(BEZEL)], [lens]: [turned(LENS)] };
  return mapPieces(pieces, (mesh) => placed(mesh, frameAlong(centre, [sign, 0, 0])));
}

export function lights(plan: BodyPlan): Pieces {
  const { roof, roofHalf, roofFront, roofRear } = plan;
  const [nose, tail] = [noseFace(plan), tailFace(plan)];
  const bar = (y: number): Vec3 => [roofFront + 0.03, y * roofHalf, roof + 0.085];
  const chaseLight = (y: number): Vec3 => [roofRear - 0.13, y * roofHalf, roof - 0.005];
  const slat = (z: number): Vec3 => add(nose.centre, [0.004, 0.12 * nose.half, z]);
  const left = gather([
    ...[0.15, 0.45, 0.75].map((y) =>
      lamp(bar(y), 1, 0.14 * roofHalf, y > 0.6 ? 'amber' : 'headlight'),
    ),
    {
      trim: [
        tube(
          [0, 0.9].map((y) => add(bar(y), [-0.045, 0, -0.04])),
          0.016,
        ),
      ],
    },
    lamp(add(nose.centre, [0.025, 0.74 * nose.half, -0.02]), 1, 0.056, 'headlight'),
    lamp(add(nose.centre, [0.02, 0.42 * nose.half, -0.015]), 1, 0.042, 'headlight'),
    { alloy: [-0.05, -0.015, 0.02].map((z) => block(slat(z), [0.012, 0.28 * nose.half, 0.012])) },
    lamp(add(tail.centre, [-0.005, tail.half - 0.075, 0]), -1, 0.058, 'taillight'),
    {
      trim: [block(chaseLight(0.4), [0.05, 0.85 * roofHalf, 0.055])],
      amber: [block(add(chaseLight(0.22), [-0.02, 0, 0]), [0.02, 0.3 * roofHalf, 0.032])],
      taillight: [block(add(chaseLight(0.6), [-0.02, 0, 0]), [0.02, 0.3 * roofHalf, 0.032])],
    },
  ]);
  return mapPieces(left, bothSides);
}
