// A treaded tyre on a beadlock rim. The axle is z, which points away from the car.

import type { Mesh } from '../../formats/mesh.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { gather, type Pieces } from '../materials.ts';
import { repeatedRound, solidThrough, warped, washer } from '../mesh/forms.ts';
import { lettering } from '../mesh/lettering.ts';
import { boss, lathe, stepped, type Point2 } from '../mesh/shapes.ts';

/** m */
export interface WheelSize {
  readonly radius: number;
  readonly width: number;
  readonly rimRadius: number;
}

const SIDES = 32;
const TREAD_PITCHES = 22;
const SPOKES = 8;
/** The lugs' depth over the sidewall's height. */
const LUG_DEPTH = 0.11;

/** The brake disc: its radius, and its middle's place along the axle, m. */
export function brakeDisc({ width, rimRadius }: WheelSize): { radius: number; offset: number } {
  return { radius: 0.63 * rimRadius, offset: 0.14 * width };
}

/** The label twice, round a circle of `radius` in the plane z = `face`. */
function sidewallText(label: string, radius: number, face: number, height: number): Mesh {
  const text = warped(lettering(label, 1.7 * radius, height), ([x, y]) => {
    const angle = x / radius;
    return [(radius + y) * Math.sin(angle), (radius + y) * Math.cos(angle), face + 0.002];
  });
  return repeatedRound(text, 2);
}

function tyre({ radius, width, rimRadius }: WheelSize, label: string): Pieces {
  const wall = radius - rimRadius;
  const half = width / 2;
  /** `up` runs from 0 at the rim to 1 at the tread, and `across` from -1 to 1. */
  const at = (up: number, across: number): Point2 => [rimRadius + up * wall, across * half];
  const base = 1 - LUG_DEPTH;
  const outer = [
    at(base, 0.4),
    at(base - 0.06, 0.82),
    at(0.64, 0.98),
    at(0.26, 0.98),
    at(-0.03, 0.8),
  ];
  const inner = outer.map(([r, z]): Point2 => [r, -z]).toReversed();

  const pitch = (2 * Math.PI) / TREAD_PITCHES;
  /** A block through `stations` of [root, top, phase]; phases and `length` are in pitches. */
  const lug = (length: number, stations: [Point2, Point2, number][]): Mesh => {
    const turned = ([r, z]: Point2, phase: number): Vec3 => [
      r * Math.cos(phase * pitch),
      r * Math.sin(phase * pitch),
      z,
    ];
    return solidThrough(
      stations.map(([root, top, phase]) => [
        turned(root, phase - length / 2),
        turned(root, phase + length / 2),
        turned(top, phase + 0.42 * length),
        turned(top, phase - 0.42 * length),
      ]),
    );
  };
  const lugs = [1, -1].flatMap((side) => {
    const phase = side / 4;
    return [
      ...lug(0.66, [
        [at(base - 0.02, side * 0.5), at(0.995, side * 0.5), phase + side * 0.1],
        [at(base - 0.08, side * 0.8), at(0.95, side * 0.95), phase],
        [at(0.64, side * 0.96), at(0.68, side * 1.03), phase],
      ]),
      ...lug(0.62, [
        [at(base - 0.02, side * 0.02), at(1, side * 0.04), phase + side * 0.75],
        [at(base - 0.02, side * 0.42), at(1, side * 0.4), phase + side * 0.45],
      ]),
    ];
  });

  const [textRadius, face] = at(0.45, 0.98);
  return {
    rubber: [lathe([...inner, ...outer], SIDES), repeatedRound(lugs, TREAD_PITCHES)],
    white: [sidewallText(label, textRadius, face, 0.27 * wall)],
  };
}

/** A racing tyre with no tread. */
function slick({ radius, width, rimRadius }: WheelSize, label: string): Pieces {
  const wall = radius - rimRadius;
  const outer = [
    [1, 0.6],
    [0.95, 0.86],
    [0.8, 0.98],
    [0.26, 0.98],
    [-0.03, 0.8],
  ].map(([up, across]): Point2 => [rimRadius + up * wall, (across * width) / 2]);
  const inner = outer.map(([r, z]): Point2 => [r, -z]).toReversed();
  return {
    rubber: [lathe([...inner, ...outer], 1.5 * SIDES)],
    white: [sidewallText(label, rimRadius + 0.52 * wall, 0.49 * width, 0.27 * wall)],
  };
}

function rim(size: WheelSize): Pieces {
  const { rimRadius: r, width } = size;
  const lip = 0.41 * width;
  const barrel: Point2[] = [
    [r, lip],
    [0.9 * r, lip],
    [0.87 * r, 0],
    [0.92 * r, -lip],
    [1.04 * r, -lip - 0.004],
    [r, 0.01 - lip],
  ];
  const section = (x: number, breadth: number, z: number): Vec3[] => [
    [x, -breadth, z - 0.022],
    [x, breadth, z - 0.022],
    [x, 0.7 * breadth, z],
    [x, -0.7 * breadth, z],
  ];
  const spoke = solidThrough([
    section(0.2 * r, 0.085 * r, lip - 0.02),
    section(0.6 * r, 0.07 * r, lip),
    section(0.91 * r, 0.1 * r, lip - 0.006),
  ]);
  const bolt = (x: number, z: number, radius: number): Mesh =>
    boss([x, 0, z], [0, 0, 1], radius, 0.014, 5);
  const disc = brakeDisc(size);
  return {
    frame: [lathe(barrel, SIDES)],
    alloy: [
      repeatedRound(spoke, SPOKES),
      stepped(
        0,
        [
          [0.2 * r, lip - 0.04],
          [0.33 * r, lip - 0.012],
        ],
        16,
      ),
    ],
    accent: [
      washer([0.89 * r, 1.05 * r], [lip, lip + 0.014], SIDES),
      stepped(lip - 0.012, [[0.13 * r, lip + 0.018]]),
    ],
    chrome: [
      repeatedRound(bolt(0.97 * r, lip + 0.013, 0.007), 12),
      repeatedRound(bolt(0.23 * r, lip - 0.008, 0.009), 5),
      washer([0.18 * r, disc.radius], [disc.offset - 0.006, disc.offset + 0.006], 24),
    ],
  };
}

/** `label` is written on the sidewall. */
export function wheelPieces(size: WheelSize, label: string, treaded: boolean): Pieces {
  return gather([(treaded ? tyre : slick)(size, label), rim(size)]);
}
