// A V6 over the rear axle with its exhausts and radiator, and the casings of axles and rack.

import type { Mesh } from '../../formats/mesh.ts';
import { fromAxisAngle } from '../../math/quat.ts';
import { add, lerp, UNIT_X, UNIT_Y, type Vec3 } from '../../math/vec3.ts';
import { facing, frameAlong, frameAt, onSide } from '../frames.ts';
import { gather, mapPieces, type Pieces } from '../materials.ts';
import { bent, block, bothSides, repeatedRound, washer } from '../mesh/forms.ts';
import { boss, extrusion, lathe, placed, stepped, tube } from '../mesh/shapes.ts';
import type { BodyPlan, End } from './plan.ts';

/** rad, of each bank from the vertical. */
const BANK_ANGLE = 0.62;
/** m along the crankshaft. */
const CYLINDERS = [-0.13, 0, 0.13];

/** The left half of the engine, about the middle of its crankshaft. */
function engineHalf(toTail: number): Pieces {
  const bank = (mesh: Mesh): Mesh =>
    placed(mesh, { position: [0, 0, 0], quaternion: fromAxisAngle(UNIT_X, -BANK_ANGLE) });
  const collector: Vec3 = [-0.27, 0.235, 0.13];
  const headers = CYLINDERS.map((x, i) =>
    tube(
      bent(
        [
          [x, 0.16, 0.13],
          [x - 0.02, 0.27, 0.13 - 0.035 * i],
          [-0.2, 0.26, 0.12 - 0.02 * i],
          collector,
        ],
        0.05,
      ),
      0.019,
    ),
  );
  const bend: Vec3 = [toTail + 0.25, 0.17, 0.27];
  const silencer = frameAlong(bend, [-1, 0.3, 0.85]);
  const tip = lathe([
    [0.03, 0.2],
    [0.042, 0.29],
    [0.036, 0.29],
    [0.034, 0.27],
  ]);
  return {
    alloy: [
      bank(block([0, 0, 0.13], [0.42, 0.13, 0.2])),
      ...CYLINDERS.map((x) =>
        tube(
          bent(
            [
              [x, 0.09, 0.2],
              [x, 0.07, 0.32],
              [x, 0, 0.33],
            ],
            0.04,
          ),
          0.022,
        ),
      ),
    ],
    red: [bank(block([0, 0, 0.255], [0.43, 0.125, 0.06], 0.3))],
    bronze: [
      ...headers,
      placed(tip, silencer),
      tube(bent([collector, add(collector, [-0.06, 0, 0.04]), bend], 0.04), 0.03),
    ],
    chrome: [
      placed(
        stepped(
          -0.02,
          [
            [0.05, 0.185],
            [0.04, 0.2],
          ],
          14,
        ),
        silencer,
      ),
    ],
    trim: [
      placed(
        stepped(0.2, [
          [0.03, 0.24],
          [0.035, 0.275],
        ]),
        silencer,
      ),
    ],
  };
}

function engine({ rear }: BodyPlan): Pieces {
  const crank: Vec3 = [rear.axle + 0.13, 0, rear.upper[0][2] + 0.13];
  const filter: Vec3 = [0, 0, 0.42];
  const whole = gather([
    mapPieces(engineHalf(rear.tip - crank[0]), bothSides),
    {
      frame: [
        block([0, 0, -0.02], [0.46, 0.26, 0.24]),
        boss([-0.25, 0, 0.12], UNIT_X, 0.045, 0.03),
      ],
      alloy: [
        block([0, 0, 0.33], [0.38, 0.11, 0.08]),
        boss([-0.25, 0, -0.02], UNIT_X, 0.075, 0.03),
      ],
      red: [boss(filter, [0, 0, 1], 0.125, 0.06, 20)],
      chrome: [-0.035, 0.035].map((z) => boss(add(filter, [0, 0, z]), [0, 0, 1], 0.135, 0.012, 20)),
    },
  ]);
  return mapPieces(whole, (mesh) => placed(mesh, frameAt(crank)));
}

/** It stands behind the driver's head, out of the mud, with two fans. */
function radiator({ rear, waist, roof, roofHalf }: BodyPlan): Pieces {
  const height = 0.48 * (roof - waist);
  const pose = facing([rear.wall - 0.03, 0, waist + 0.58 * (roof - waist)], [-1, 0, 0.3]);
  const radius = Math.min(0.44 * height, 0.36 * roofHalf);
  const blade = extrusion(
    [
      [0, 0],
      [0.9 * radius, -0.05 * radius],
      [0.8 * radius, 0.42 * radius],
    ],
    0.004,
  );
  const pair = (mesh: Mesh, z: number): Mesh[] =>
    [-1, 1].map((side) => placed(mesh, frameAt([side * 0.39 * roofHalf, 0, z])));
  const pieces: Pieces = {
    trim: [block([0, 0, 0], [1.6 * roofHalf, height, 0.05])],
    alloy: [
      ...[-1, 1].map((side) => block([side * 0.85 * roofHalf, 0, 0], [0.06, height + 0.02, 0.07])),
      ...pair(washer([0.93 * radius, radius], [0, 0.03], 20), 0.025),
    ],
    frame: pair([...repeatedRound(blade, 7), ...stepped(0, [[0.3 * radius, 0.025]])], 0.035),
  };
  return mapPieces(pieces, (mesh) => placed(mesh, pose));
}

export function differential({ shaft }: End): Pieces {
  const half = stepped(0, [
    [0.075, 0.07],
    [0.055, 0.11],
    [0.03, shaft[1] - 0.06],
  ]);
  const cup = stepped(shaft[1] - 0.06, [[0.046, shaft[1]]]);
  const across = (mesh: Mesh): Mesh =>
    bothSides(placed(mesh, frameAlong(onSide(shaft, 0), UNIT_Y)));
  return { alloy: [across(half)], frame: [across(cup)] };
}

/** The share of the rack's length that its housing covers. */
export const RACK_HOUSING = 0.5;

function steeringGear({ front, rear, steeringWheel, waist }: BodyPlan): Pieces {
  const rack = onSide(front.tieRod, RACK_HOUSING);
  const pinion = add(onSide(rack, 0), [0, 0, 0.05]);
  const knuckle: Vec3 = [steeringWheel[0] + 0.28, steeringWheel[1], steeringWheel[2] - 0.11];
  const post = (z: number): Vec3 => [rear.tieRod[0], rear.tieRod[1] - 0.035, z];
  return {
    bronze: [tube([onSide(rack, -1), rack], 0.027), block(pinion, [0.08, 0.08, 0.08])],
    frame: [
      tube([pinion, lerp(pinion, [knuckle[0], knuckle[1], waist - 0.1], 0.7), knuckle], 0.012),
      // The toe links' posts.
      bothSides(tube([post(rear.lower[0][2]), post(rear.upper[0][2])], 0.022)),
    ],
  };
}

export function powertrain(plan: BodyPlan): Pieces {
  const axles = [plan.front, plan.rear].map(differential);
  return gather([engine(plan), radiator(plan), ...axles, steeringGear(plan)]);
}
