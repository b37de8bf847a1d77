// The largest time step that a model bears.
//
// A step adds the loads to the speeds and then moves by them. With a mass matrix M, and springs K and
// dampers C applied as loads, that is stable while K·Δt² + 2·C·Δt < 4·M in every direction of motion.

import { CholeskyDecomposition, Matrix, solve } from 'ml-matrix';
import { TIME_STEP } from '../engine/engine.ts';
import { findFreedoms, postureAt, type Posture } from '../kinematics/freedoms.ts';
import { LEAST_INERTIA, massMatrix } from '../kinematics/mobility.ts';
import { allowedMotions } from '../kinematics/motions.ts';
import { sum } from '../math/scalar.ts';
import { InputError } from '../model/errors.ts';
import type { Description, RunConditions } from '../vehicle/description.ts';
import { carFigures } from '../vehicle/figures.ts';
import { implicitDampersOf } from '../vehicle/joint-figures.ts';
import { elementsOf, SITUATIONS, type Element } from './elements.ts';
import { fastestSwing } from './swinging.ts';

/** That 4, and what a lasting situation may use of it. The rest is for other poses and other loads. */
const UNSTABLE = 4;
const BEARABLE = 3.5;
/** What the springs may use alone: six steps to a cycle, which keeps its period within 5 %. */
const RESOLVED = 1;
/** rad that a mechanism's link may swing through in a step that is longer than the usual. */
const MOST_SWING = 0.1;

/** s. The longest is the interval at which drivers decide and collisions are foreseen. */
export const SHORTEST_STEP = 1e-6;
const LONGEST_STEP = 0.01;

interface Shape {
  readonly posture: Posture;
  /** Takes a row of the posture's columns to coordinates in which the mass matrix is the identity. */
  readonly weighing: number[][];
}

/** By the effective inertias, which designs with the same geometry and masses share. */
const shapes = new WeakMap<Description['inertias'], Shape>();

function createShape({ model }: Description['mechanism']): Shape {
  const posture = postureAt(findFreedoms(model), model.nominal);
  const motions = allowedMotions(posture);
  if (motions.length === 0) return { posture, weighing: [] };
  const basis = new Matrix(motions);
  const mass = basis.mmul(massMatrix(posture)).mmul(basis.transpose());
  const least = Matrix.eye(mass.rows).mul(LEAST_INERTIA * (Math.max(...mass.diag()) || 1));
  const symmetric = Matrix.add(mass, mass.transpose()).mul(0.5).add(least);
  const { lowerTriangularMatrix } = new CholeskyDecomposition(symmetric);
  return { posture, weighing: solve(lowerTriangularMatrix, basis).to2DArray() };
}

/** With their rows in those coordinates. It throws for a part that is refused at this step. */
function weighedElements(description: Description, conditions: RunConditions): Element[] {
  const { mechanism, inertias } = description;
  if (!shapes.has(inertias)) shapes.set(inertias, createShape(mechanism));
  const { posture, weighing } = shapes.get(inertias)!;
  const figures = carFigures(description, conditions);
  const implicitDampers = implicitDampersOf(description, conditions);
  const crank = 1 / Math.sqrt(figures.driveline?.inertia ?? 1);
  return elementsOf({ description, figures, implicitDampers, posture }).map((element) => {
    const row = weighing.map(() => 0);
    element.row.slice(0, -1).forEach((part, column) => {
      if (part === 0) return;
      for (let i = 0; i < row.length; i++) row[i] += part * weighing[i][column];
    });
    return { ...element, row: [...row, crank * element.row.at(-1)!] };
  });
}

function burdenOf({ stiffness, damping }: Element, timeStep: number): number {
  return (stiffness * timeStep + 2 * damping) * timeStep;
}

/** Nothing if they use less than `room` together, or else the one that uses most by itself. */
function overloading(acting: Element[], timeStep: number, room: number): string | undefined {
  if (acting.length === 0) return undefined;
  const size = acting[0].row.length;
  const left = Array.from({ length: size }, (_, i) => Array<number>(size).fill(0).with(i, room));
  for (const element of acting) {
    const [burden, { row }] = [burdenOf(element, timeStep), element];
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) left[i][j] -= burden * (row[i] * row[j]);
    }
  }
  if (new CholeskyDecomposition(left).isPositiveDefinite()) return undefined;
  const uses = acting.map((each) => burdenOf(each, timeStep) * sum(each.row.map((x) => x * x)));
  return acting[uses.indexOf(Math.max(...uses))].name;
}

/** Returns what tells, of any step, why the model cannot bear it. */
function judgeOf(
  description: Description,
  conditions: RunConditions,
): (timeStep: number) => string | undefined {
  const elementsAt = (timeStep: number): Element[] | undefined => {
    try {
      return weighedElements(description, { ...conditions, timeStep });
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  // No figure differs between the usual step and a longer one.
  const usual = elementsAt(TIME_STEP);
  const unlimited = usual?.filter(({ acts }) => !acts);
  const runsAsUsual = unlimited && !overloading(unlimited, TIME_STEP, UNSTABLE);
  const { vehicle, mechanism } = description;
  const swing = vehicle.wheels.length === 0 ? fastestSwing(mechanism.model) : undefined;
  return (timeStep) => {
    if (timeStep > LONGEST_STEP) return 'no model takes a longer one';
    if (timeStep <= TIME_STEP && runsAsUsual) return undefined;
    if (swing && timeStep > TIME_STEP && swing.rate * timeStep > MOST_SWING) {
      return `the speed at which "${swing.name}" can swing sets that`;
    }
    const elements = timeStep < TIME_STEP ? elementsAt(timeStep) : usual;
    if (!elements) return 'the table of a spring or damper, or an anti-roll bar, sets that';
    const springs = elements.filter(({ acts }) => !acts).map((each) => ({ ...each, damping: 0 }));
    let name = overloading(springs, timeStep, RESOLVED);
    for (const situation of SITUATIONS) {
      const acting = elements.filter(({ acts }) => acts?.includes(situation) ?? true);
      // Every stop and rim at its stiffest is a worst case already, and lasts for a few steps.
      name ??= overloading(acting, timeStep, situation === 'bottoming' ? UNSTABLE : BEARABLE);
    }
    return name && `${name} sets that`;
  };
}

/** Throws an `InputError` that names the largest step, if the model cannot bear the one in `conditions`. */
export function checkTimeStep(description: Description, conditions: RunConditions): void {
  const judge = judgeOf(description, conditions);
  let cause = judge(conditions.timeStep);
  if (!cause) return;
  const refuse = (text: string): never => {
    const lead = `a timeStep of ${conditions.timeStep} s is more than this model can bear`;
    throw new InputError(`${lead}: ${text}`, description.model.source);
  };
  // Bisection among numbers of three digits, so that the one in the message has been judged itself.
  let [borne, refused] = [SHORTEST_STEP, conditions.timeStep];
  if (judge(borne)) {
    // A file that is wrong in some other way says so itself.
    carFigures(description, { ...conditions, timeStep: borne });
    refuse(`it bears none down to ${SHORTEST_STEP} s; ${judge(borne)}`);
  }
  for (;;) {
    const middle = Number(Math.sqrt(borne * Math.min(refused, 1)).toPrecision(3));
    if (middle <= borne || middle >= refused) break;
    const fault = judge(middle);
    if (fault) [refused, cause] = [middle, fault];
    else borne = middle;
  }
  refuse(`the largest that it can is ${borne} s (${cause})`);
}
