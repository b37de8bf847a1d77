// Chooses as few joint coordinates as the loops leave free, and ones that a user would have chosen.
// A motion is a list of all the engine's speeds: one for a hinge or a slide, and three for a ball.

import { Matrix, SingularValueDecomposition, solve } from 'ml-matrix';
import { firstSpeeds } from '../engine/state.ts';
import { findFreedoms } from '../kinematics/freedoms.ts';
import { sum } from '../math/scalar.ts';
import { readVec3 } from '../math/vec3.ts';
import type { Car } from '../sim/car.ts';

type Motion = readonly number[];

export interface FreeCoordinate {
  readonly joint: number;
  /** Of a ball, the root's axis that it is about. */
  readonly axis?: number;
  /** The motion at a unit of its rate and none of the others', and the row that reads its rate off any motion. */
  readonly motion: Motion;
  readonly measure: Motion;
}

/** The least share of the motions that are left which a coordinate must show: at first, and at the last. */
const SHARES = [0.03, 1e-7];

/** m for each rad. A rod's spin is idle if no centre of mass moves more than this with it. */
const IDLE = 1e-4;

export function inner(a: Motion, b: Motion): number {
  return sum(a.map((value, i) => value * b[i]));
}

/** The part of `vector` that is square to some orthonormal ones. */
function across(vector: Motion, units: readonly Motion[]): Motion {
  return units.reduce((rest, unit) => {
    const along = inner(rest, unit);
    return rest.map((value, i) => value - along * unit[i]);
  }, vector);
}

/** Orthonormal vectors that span the same, but for what is less than `least` long. */
function orthonormal(vectors: readonly Motion[], least = 1e-9): Motion[] {
  const units: Motion[] = [];
  for (const vector of vectors) {
    const rest = across(across(vector, units), units);
    const size = Math.sqrt(inner(rest, rest));
    if (size > least) units.push(rest.map((value) => value / size));
  }
  return units;
}

/** Reads and writes the speeds of a car's joints as one list. */
export class JointSpeeds {
  readonly first: readonly number[];
  private readonly car: Car;
  /** Where each lies. The root's and the mimics' have no place. */
  private readonly cells: (readonly [Float64Array, number] | undefined)[];

  constructor(car: Car) {
    const { model } = car.description.mechanism;
    this.car = car;
    this.first = firstSpeeds(model);
    this.cells = Array.from({ length: this.first.at(-1)! }, () => undefined);
    model.joints.forEach(({ type, child, mimic }, joint) => {
      const at = this.first[joint];
      if (type !== 'spherical' && !mimic) this.cells[at] = [car.fields.jointVelocity, joint];
      if (type !== 'spherical') return;
      for (const axis of [0, 1, 2]) this.cells[at + axis] = [car.fields.ballSpin, 3 * child + axis];
    });
  }

  read(): number[] {
    return this.cells.map((cell) => (cell ? cell[0][cell[1]] : 0));
  }

  /** The engine then solves the dependent ones afresh. */
  write(motion: Motion): void {
    this.cells.forEach((cell, i) => cell && (cell[0][cell[1]] = motion[i]));
    this.car.engine.resume();
  }

  unit(index: number): number[] {
    return this.cells.map((_, i) => Number(i === index));
  }

  /** One for each speed that the engine has left free. */
  freeMotions(): Motion[] {
    return this.cells.flatMap((cell, index) => {
      if (!cell || this.car.fields.pivotScales[index] !== 0) return [];
      this.write(this.unit(index));
      return [this.read()];
    });
  }
}

/** Among orthonormal `motions`, those that move no centre of mass and twist no spring. */
function idleMotions(car: Car, speeds: JointSpeeds, motions: readonly Motion[]): Motion[] {
  if (motions.length === 0) return [];
  const { velocity, angularVelocity: spin } = car.fields;
  const sprung = car.figures.ballSprings.filter(({ stiffness }) => stiffness !== 0);
  const effectsOf = (motion: Motion): number[] => {
    speeds.write(motion);
    car.engine.complete();
    const twists = sprung.flatMap(({ parent, body }) =>
      [0, 1, 2].map((axis) => spin[3 * body + axis] - spin[3 * parent + axis]),
    );
    const wheels = car.figures.wheels.flatMap(({ body }) => readVec3(spin, 3 * body));
    return [...velocity, ...twists, ...wheels];
  };
  const still = effectsOf(speeds.unit(-1));
  const effects = motions.map((motion) => effectsOf(motion).map((value, i) => value - still[i]));
  const { diagonal, rightSingularVectors } = new SingularValueDecomposition(
    new Matrix(effects).transpose(),
  );
  const combined = rightSingularVectors.transpose().mmul(new Matrix(motions as number[][]));
  return combined.to2DArray().filter((_, i) => diagonal[i] < IDLE);
}

/** Hinges and slides, with those first that say most about a car, then the others that have a force. */
function favourites({ description, figures }: Car): number[] {
  const { vehicle, mechanism } = description;
  const named = vehicle.wheels.flatMap(({ joint, springJoint, radialSlide, lateralSlide }) =>
    [joint, springJoint, radialSlide, lateralSlide].map((own) => mechanism.jointIndex[own ?? -1]),
  );
  const { joints } = mechanism.model;
  const servos = figures.steering ? [figures.steering, ...figures.steering.followers] : [];
  const sprung = figures.springs.filter(({ stiffness }) => stiffness !== 0);
  const forced = [...servos, ...sprung].map(({ joint }) => joint);
  const real = [...joints.keys()].filter((joint) => !joints[joint].implied);
  const leader = (joint: number): number =>
    joints[joint].mimic ? leader(joints[joint].mimic.leader) : joint;
  const all = [...named, ...forced, ...real, ...joints.keys()].filter((joint) => joint >= 0);
  return [...new Set(all.map(leader))].filter((joint) => joints[joint].type !== 'spherical');
}

/** `locks` read the speeds that must stay zero. The car's speeds are left changed. */
export function chooseCoordinates(
  car: Car,
  speeds: JointSpeeds,
  locks: readonly Motion[],
): FreeCoordinate[] {
  const { model } = car.description.mechanism;
  const { joints } = model;
  const { size } = findFreedoms(model);
  const free = orthonormal(speeds.freeMotions());
  const within = (row: Motion): Motion => {
    const outside = across(row, free);
    return row.map((value, i) => value - outside[i]);
  };
  const rows = orthonormal(locks.map(within), SHARES[1]);
  const fixed = [...rows];
  const chosen: Omit<FreeCoordinate, 'motion'>[] = [];
  const choose = (candidates: readonly Omit<FreeCoordinate, 'motion'>[]): void => {
    for (const share of SHARES) {
      for (const candidate of candidates) {
        // A slide's metres count for less than radians, by the length of the levers.
        const lever = joints[candidate.joint].type === 'prismatic' ? Math.min(size, 1) / 3 : 1;
        const [unit] = orthonormal([across(within(candidate.measure), rows)], lever * share);
        if (!unit) continue;
        rows.push(unit);
        chosen.push(candidate);
      }
    }
  };
  choose(favourites(car).map((joint) => ({ joint, measure: speeds.unit(speeds.first[joint]) })));

  const ballsAlone = orthonormal([...rows, ...free], 1e-6).slice(rows.length);
  const idle = idleMotions(car, speeds, ballsAlone);
  rows.push(...idle);
  choose(
    joints.flatMap(({ type }, joint) =>
      (type === 'spherical' ? [0, 1, 2] : []).map((axis) => {
        return { joint, axis, measure: across(speeds.unit(speeds.first[joint] + axis), idle) };
      }),
    ),
  );
  if (chosen.length === 0) return [];

  const basis = new Matrix(free as number[][]).transpose();
  const measures = [...chosen.map(({ measure }) => measure), ...fixed, ...idle];
  const readings = new Matrix(measures as number[][]).mmul(basis);
  const motions = basis.mmul(solve(readings, Matrix.eye(measures.length, chosen.length)));
  return chosen
    .map((coordinate, i) => ({ ...coordinate, motion: motions.getColumn(i) }))
    .toSorted((a, b) => a.joint - b.joint);
}
