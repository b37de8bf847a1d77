// The tube frame, the roll cage, and the brackets that hold the suspension.

import type { Mesh } from '../../formats/mesh.ts';
import { add, addScaled, lerp, normalize, sub, UNIT_X, type Vec3 } from '../../math/vec3.ts';
import { onSide } from '../frames.ts';
import { gather, mapPieces, type Pieces } from '../materials.ts';
import { bent, block, bothSides, plate } from '../mesh/forms.ts';
import { boss, tube } from '../mesh/shapes.ts';
import type { BodyPlan, End } from './plan.ts';

/** m */
const MAIN_TUBE = 0.024;
const BRACE_TUBE = 0.016;
const BEND = 0.11;
/** From a pivot to the centre of the rail that carries it, and to each cheek of its bracket. */
const STAND_OFF = 0.06;
const CHEEK = 0.036;

function main(...path: Vec3[]): Mesh {
  return tube(bent(path, BEND), MAIN_TUBE);
}

function brace(...path: Vec3[]): Mesh {
  return tube(bent(path, BEND / 2), BRACE_TUBE, 10);
}

/** The point on the car's centre plane, at which a tube meets its mirror image. */
function middle(point: Vec3): Vec3 {
  return onSide(point, 0);
}

function onRail(pivot: Vec3): Vec3 {
  return add(pivot, [0, -STAND_OFF, 0]);
}

/** The node of the frame above a damper's eye. */
export function tower({ damper }: End): Vec3 {
  return add(damper, [0, -0.025, STAND_OFF]);
}

/** Two cheeks from the tube at `root` to either side of `pivot`, and the bolt through them. */
function bracket(root: Vec3, pivot: Vec3): Pieces {
  const out = normalize(sub(pivot, root));
  const across: Vec3 = [0, -out[2], out[1]];
  const tip = addScaled(pivot, out, 0.024);
  const outline = [
    addScaled(root, across, -MAIN_TUBE),
    addScaled(pivot, across, -0.026),
    addScaled(tip, across, -0.012),
    addScaled(tip, across, 0.012),
    addScaled(pivot, across, 0.026),
    addScaled(root, across, MAIN_TUBE),
  ];
  const cheek = (x: number): Mesh =>
    plate(
      outline.map((point) => add(point, [x, 0, 0])),
      0.006,
    );
  return {
    frame: [cheek(-CHEEK), cheek(CHEEK)],
    bronze: [boss(pivot, UNIT_X, 0.011, 2 * CHEEK + 0.026, 6)],
  };
}

/** Two rails along the arms' pivots, the hoop over the damper, and the bumper. */
function subframe(plan: BodyPlan, end: End): Pieces {
  const { sign, wall, tip } = end;
  const inOrder = (pivots: readonly Vec3[]): Vec3[] =>
    pivots.map(onRail).toSorted((a, b) => sign * (a[0] - b[0]));
  const [lowNear, lowFar] = inOrder(end.lower);
  const [highNear, highFar] = inOrder(end.upper);
  const at = (x: number, [, y, z]: Vec3): Vec3 => [x, y, z];
  const last = sign * Math.max(sign * lowFar[0], sign * highFar[0]) + sign * 0.07;
  const [lowEnd, highEnd] = [at(last, lowFar), at(last, highFar)];
  const top = tower(end);
  const bumper: Vec3 = [tip, highFar[1] + 0.04, highFar[2] + 0.02];
  const sill: Vec3 = [wall - sign * 0.1, plan.half - 0.12, plan.floor + MAIN_TUBE];
  const skid = [at(wall, lowNear), lowEnd].map(([x, y]): Vec3 => [x, y, plan.floor + 0.003]);
  const ramp = [skid[1], add(bumper, [-sign * 0.01, -0.1, -0.03])];
  const across = ([a, b]: Vec3[]): Mesh => plate([a, b, middle(b), middle(a)], 0.006);

  return gather([
    {
      frame: [
        main(at(wall, lowNear), lowNear, lowFar, lowEnd),
        main(at(wall, highNear), highNear, highFar, highEnd),
        brace(sill, lowNear),
        brace(lowNear, highNear),
        brace(lowEnd, highEnd, middle(highEnd)),
        brace(lowEnd, middle(lowEnd)),
        brace(highNear, top),
        brace(highEnd, top),
        main(add(top, [-0.06, 0, 0]), add(top, [0.06, 0, 0])),
        brace(top, add(middle(top), [0, 0, -0.1 * Math.max(sign, 0)])),
        brace(highEnd, bumper),
      ],
      accent: [main(lowEnd, bumper, middle(bumper))],
      alloy: [across(skid), across(ramp)],
    },
    ...[...end.lower, ...end.upper].map((pivot) => bracket(onRail(pivot), pivot)),
    bracket(top, end.damper),
  ]);
}

function cage(plan: BodyPlan): Pieces {
  const { front, rear, floor, waist, roof, half, roofHalf } = plan;
  const foot = (x: number): Vec3 => [x, half - 0.12, floor + MAIN_TUBE];
  const [frontFoot, rearFoot] = [foot(front.wall - 0.1), foot(rear.wall + 0.1)];
  const scuttle: Vec3 = [front.wall - 0.1, half - 0.06, waist + 0.04];
  const shoulder: Vec3 = [rear.wall + 0.06, half - 0.06, waist + 0.04];
  const brow: Vec3 = [plan.roofFront, roofHalf, roof];
  const crown: Vec3 = [plan.roofRear, roofHalf, roof];
  const browEnd = add(brow, [-0.03, 0, -0.012]);
  const tail: Vec3 = [rear.tip + 0.04, tower(rear)[1] - 0.06, waist - 0.06];
  const hip = (x: number): Vec3 => [x, half + 0.1, floor + 0.1];
  return {
    accent: [
      main(frontFoot, scuttle, brow, crown, tower(rear)),
      main(rearFoot, shoulder, add(crown, [0.02, 0, -0.01]), add(middle(crown), [0.02, 0, -0.01])),
      main(browEnd, middle(browEnd)),
      main(lerp(scuttle, brow, 0.12), tower(front)),
      main(tower(rear), tail, [rear.tip, rear.upper[0][1] - 0.02, rear.upper[0][2] + 0.02]),
      brace(lerp(scuttle, brow, 0.72), lerp(brow, crown, 0.25)),
      brace(shoulder, tower(rear)),
    ],
    frame: [
      main(frontFoot, rearFoot),
      brace(shoulder, middle(shoulder)),
      brace(crown, onSide(shoulder, -1)),
      brace(scuttle, [(front.wall + rear.wall) / 2, half - 0.06, waist - 0.12], shoulder),
      // The nerf bar, which keeps other cars' wheels from ours.
      main(frontFoot, hip(front.wall - 0.45), hip(rear.wall + 0.12), rearFoot),
      brace(foot(lerp(frontFoot, rearFoot, 0.6)[0]), hip(lerp(frontFoot, rearFoot, 0.6)[0])),
    ],
  };
}

export function frame(plan: BodyPlan): Pieces {
  const { front, rear, floor, half } = plan;
  const left = gather([cage(plan), subframe(plan, front), subframe(plan, rear)]);
  const centre: Vec3 = [(front.wall + rear.wall) / 2, 0, floor + 0.012];
  const pan = block(centre, [front.wall - rear.wall, 2 * half - 0.2, 0.024]);
  return gather([mapPieces(left, bothSides), { trim: [pan] }]);
}
