// The four routines of a step: accelerate, advance, settle and, while a loop is open, correct.

import type { Conditions, Dynamics } from '../equations/dynamics.ts';
import { FAR } from '../equations/figures.ts';
import { jointRate, velocityAt } from '../equations/kinematics.ts';
import type { Rates, Speed, Tree } from '../equations/tree.ts';
import { STATUS, type Field } from '../../state.ts';
import { add, cross, dot, length, scale, transform } from '../../../trace/algebra.ts';
import { transformBack, turned } from '../../../trace/algebra.ts';
import { abs, fromLane, max, min, minus, plus, sum, swapLanes } from '../../../trace/arithmetic.ts';
import { times } from '../../../trace/arithmetic.ts';
import type { Value } from '../../../trace/trace.ts';
import type { Routine, Store } from '../../../trace/wasm/emit.ts';
import { reportBodies } from './report.ts';

/** m of gap within which a collider may come to rest on something, besides what its speed adds. */
const RESTING_REACH = 0.015;

function status(tree: Tree, entry: number, pick: typeof min, values: Value[]): Store[] {
  const inEachLane = pick(...values);
  return tree.write('status', [entry], [pick(inEachLane, swapLanes(inEachLane))]);
}

/** m between each collider's box and the floor, less what it could close in two steps. */
function clearances(dynamics: Dynamics, timeStep: number): Value[] {
  const { tree, kinematics, rootMatrix } = dynamics;
  const { floor } = tree.parameters.figures;
  if (!floor) return [-1];
  const { normal, boxes } = tree.parameters.read(tree.trace, [floor]);
  const up = transformBack(rootMatrix, normal);
  const rootSpin = transformBack(rootMatrix, tree.read('rootSpin', [0], 3));
  return boxes.map(({ middle, edges, reach }, i) => {
    const { body } = floor.boxes[i];
    const part = tree.partOf(body);
    const { origin, turn } = kinematics.frame(part);
    const centre = add(origin, turn(middle));
    const height = plus(dot(normal, tree.read('rootPosition', [0], 3)), dot(up, centre));
    const depth = sum(edges.map((edge) => abs(dot(up, turn(edge)))));

    const twist = dynamics.velocities.get(part)!;
    const own = add(cross(rootSpin, centre), velocityAt(twist, turn(middle)));
    const rising = plus(dot(normal, tree.read('rootVelocity', [0], 3)), dot(up, own));
    const tilting = sum(cross(up, add(rootSpin, twist.angular)).map(abs));
    const closing = times(2 * timeStep, plus(abs(rising), times(reach, tilting)));
    return fromLane(minus(height, sum([depth, RESTING_REACH, closing])), part.bodies.indexOf(body));
  });
}

/** From the state: the loops' errors and pivots, dependent speeds, and the watched bodies. */
function settle(dynamics: Dynamics, { loadedBodies, timeStep }: Conditions): Routine {
  const { tree, kinematics, elimination, rates } = dynamics;
  const { stages, loops, errors } = elimination;
  const gaps = loops.map((loop) => length(loop.errors));
  const solved = stages.map(({ row }) => abs(errors[row.index]));
  const healths = stages.map(({ speed, pivot }) =>
    times(pivot, tree.read('pivotScales', speed.index)[0]),
  );
  const followers = tree.parts.filter(({ mimics }) => mimics);
  const stores = [
    ...status(tree, STATUS.error, max, [0, ...solved]),
    ...status(tree, STATUS.gap, max, [0, ...gaps]),
    ...status(tree, STATUS.health, min, [1, ...healths]),
    ...loops.flatMap((loop, i) => tree.write('closureGaps', loop.closures, [gaps[i]])),
    ...stages.map(({ speed }) => ({ cell: tree.speedCell(speed), value: rates.get(speed)! })),
    ...followers.flatMap((part) => [
      ...tree.write('jointPosition', part.joints, [kinematics.frame(part).coordinate]),
      ...tree.write('jointVelocity', part.joints, [jointRate(part, rates)]),
    ]),
    ...reportBodies(dynamics, loadedBodies),
    ...status(tree, STATUS.clearance, min, [1, ...clearances(dynamics, timeStep)]),
  ];
  return { name: 'settle', stores };
}

/** What the loads would add to the free speeds, and whether a joint would then pass a limit. */
function accelerate(dynamics: Dynamics, timeStep: number): Routine {
  const { tree, kinematics, elimination, modes } = dynamics;
  const changes = dynamics.accelerations().map((value) => times(value, timeStep));
  const next = elimination.complete(
    new Map(modes.map(({ speed }, i) => [speed, plus(dynamics.valueOf(speed), changes[i])])),
  );
  const rooms = tree.parts
    .filter(({ type }) => type === 'revolute' || type === 'prismatic')
    .flatMap((part) => {
      const travel = times(jointRate(part, next), timeStep);
      const reached = plus(kinematics.frame(part).coordinate, travel);
      const { lower, upper } = part.joint!;
      return [
        lower === -FAR ? 1 : minus(reached, lower),
        upper === FAR ? 1 : minus(upper, reached),
      ];
    });
  const stores = [
    ...modes.flatMap(({ speed }, i) => tree.write('change', speed.index, [changes[i]])),
    ...status(tree, STATUS.slack, min, [1, ...rooms.filter((room) => room !== 1)]),
  ];
  return { name: 'accelerate', stores };
}

/** Moves each joint by `steps`: m, rad, or a rotation vector for a ball. */
function displace(tree: Tree, steps: Rates): Store[] {
  const moved = tree.parts.filter(
    (part) => !part.mimics && part.speeds.some((speed) => steps.has(speed)),
  );
  return moved.flatMap((part) => {
    const step = part.speeds.map((speed) => steps.get(speed) ?? 0);
    if (part.type === 'spherical') {
      const rotation = turned(tree.read('ballRotation', part.bodies, 4), step);
      return tree.write('ballRotation', part.bodies, rotation);
    }
    const [coordinate] = tree.read('jointPosition', part.joints);
    return tree.write('jointPosition', part.joints, [plus(coordinate, step[0])]);
  });
}

/** In the world's axes, where a free root's momentum stays as it is. */
function advanceRoot({ tree, rootMatrix }: Dynamics, timeStep: number): Store[] {
  const changed = (field: Field, half: number): readonly Value[] =>
    add(tree.read(field, [0], 3), transform(rootMatrix, tree.read('change', [half], 3)));
  const velocity = changed('rootVelocity', 0);
  const spin = changed('rootSpin', 1);
  const position = add(tree.read('rootPosition', [0], 3), scale(velocity, timeStep));
  const rotation = turned(tree.read('rootRotation', [0], 4), scale(spin, timeStep));
  return [
    ...tree.write('rootVelocity', [0], velocity),
    ...tree.write('rootSpin', [0], spin),
    ...tree.write('rootPosition', [0], position),
    ...tree.write('rootRotation', [0], rotation),
  ];
}

/** Adds `change` to the speeds, then moves by them. */
function advance(dynamics: Dynamics, timeStep: number): Routine {
  const { tree, elimination, modes, rowDrift } = dynamics;
  const change = (speed: Speed): Value => tree.read('change', speed.index)[0];
  const speeds = elimination.free.map((speed) => {
    return { speed, value: plus(dynamics.valueOf(speed), change(speed)) };
  });
  // Dependent joints follow to second order, and take up what error there is now.
  const offsets = elimination.errors.map((error, row) =>
    plus(error, times(rowDrift[row], 0.5 * timeStep * timeStep)),
  );
  const steps = new Map(speeds.map(({ speed, value }) => [speed, times(value, timeStep)]));
  const stores = [
    ...speeds.map(({ speed, value }) => ({ cell: tree.speedCell(speed), value })),
    ...modes.flatMap(({ speed }) => tree.write('lead', speed.index, [times(change(speed), 0.5)])),
    ...displace(tree, elimination.complete(steps, offsets)),
    ...(tree.model.floating ? advanceRoot(dynamics, timeStep) : []),
  ];
  return { name: 'advance', stores };
}

/** One step of Newton's method on the dependent joints. */
function correct({ tree, elimination }: Dynamics): Routine {
  const steps = elimination.complete(new Map(), elimination.errors);
  return { name: 'correct', stores: displace(tree, steps) };
}

export type StepRoutine = 'settle' | 'accelerate' | 'advance' | 'correct';

export function stepRoutines(dynamics: Dynamics, conditions: Conditions): Routine[] {
  const settling = settle(dynamics, conditions);
  const accelerating = { ...accelerate(dynamics, conditions.timeStep), follows: [settling] };
  return [
    settling,
    accelerating,
    { ...advance(dynamics, conditions.timeStep), follows: [settling, accelerating] },
    { ...correct(dynamics), follows: [settling] },
  ];
}
