import { InputError } from '../model/errors.ts';
import type { Configuration, Model } from '../model/model.ts';
import { closeLoops } from './close.ts';
import { findFreedoms, type Freedoms } from './freedoms.ts';
import { closeGroup, groupLoops, loopRank, postureAtOrigin, widestGap } from './newton.ts';
import type { JointCoordinates, LoopGroup } from './newton.ts';
import { isScalar, jointsInLoops } from './topology.ts';

// Stages are in the dimensionless units of `Freedoms`: radians, or lengths of the longest lever.
const LONGEST_STAGE = 0.1;
const SHORTEST_STAGE = 1e-5;
/** Bounds the work that a held value can ask for: 160 turns of a crank. */
const LONGEST_TRAVEL = 1000;

/** Values of joints that follow no mimic, by index. */
type Targets = ReadonlyMap<number, number>;

/** Turns held followers into the values of their leaders. */
function leaderTargets(freedoms: Freedoms, held: ReadonlyMap<number, number>): Targets {
  const { joints } = freedoms.model;
  const targets = new Map<number, number>();
  for (const [index, value] of held) {
    const joint = joints[index];
    if (!joint) throw new RangeError(`The model has no joint ${index}.`);
    if (!isScalar(joint)) {
      throw new InputError(`a ${joint.type} joint cannot be set to a number`, joint.source);
    }
    if (!Number.isFinite(value)) throw new InputError(`cannot be set to ${value}`, joint.source);

    const { root, multiplier, offset } = freedoms.gearings[index];
    const immovable = multiplier === 0 || freedoms.column[root] < 0;
    if (!immovable && !targets.has(root)) targets.set(root, (value - offset) / multiplier);
    const implied = multiplier * (targets.get(root) ?? 0) + offset;
    if (Math.abs(implied - value) > 1e-9 * Math.max(1, Math.abs(value))) {
      const cause = `cannot be set to ${value}: a mimic holds it at ${implied}`;
      throw new InputError(cause, joint.source);
    }
  }
  return targets;
}

/** Sets the given leaders, and every follower from its leader. */
function withLeaders(
  freedoms: Freedoms,
  coordinates: JointCoordinates,
  values: Targets,
): JointCoordinates {
  return freedoms.gearings.map(({ root, multiplier, offset }) => {
    const leader = values.get(root) ?? coordinates[root];
    return typeof leader === 'number' ? multiplier * leader + offset : leader;
  });
}

/** The held joints that take part in loops, each with how far it must go in its column's units. */
function travels(
  freedoms: Freedoms,
  start: JointCoordinates,
  targets: Targets,
): Map<number, number> {
  const result = new Map<number, number>();
  for (const joint of jointsInLoops(freedoms.model)) {
    const { root, multiplier } = freedoms.gearings[joint];
    const target = targets.get(root);
    if (target === undefined) continue;
    // What counts is how far the loop's own joint goes, however its leader is geared to it.
    const unit = freedoms.model.joints[joint].type === 'prismatic' ? freedoms.size : 1;
    const travel = Math.abs((multiplier * (target - (start[root] as number))) / unit);
    if (travel > LONGEST_TRAVEL) {
      const cause = `${target} is too far to follow its loop to`;
      throw new InputError(cause, freedoms.model.joints[root].source);
    }
    result.set(root, Math.max(travel, result.get(root) ?? 0));
  }
  return result;
}

/** Moves the held joints to their targets, in stages so small that the assembly cannot change. */
function follow(freedoms: Freedoms, start: JointCoordinates, targets: Targets): JointCoordinates {
  const moving = [...travels(freedoms, start, targets)].filter(([, travel]) => travel > 0);
  if (moving.length === 0) return withLeaders(freedoms, start, targets);
  const travel = Math.max(...moving.map(([, own]) => own));

  const groups = groupLoops(freedoms, new Set([...targets.keys()].map((j) => freedoms.column[j])));
  const valuesAt = (progress: number): Targets =>
    new Map(
      [...targets].map(([j, to]) => [j, (1 - progress) * (start[j] as number) + progress * to]),
    );
  const list = (values: Targets): string =>
    [...values]
      .filter(([j]) => moving.some(([joint]) => joint === j))
      .map(([j, value]) => `"${freedoms.model.joints[j].name}" at ${Number(value.toPrecision(4))}`)
      .join(', ');
  // Held joints that depend on each other may agree at both ends of the way and nowhere between.
  const overdetermined = (): boolean => {
    const posture = postureAtOrigin(freedoms, start);
    return loopRank(posture, groups) < loopRank(posture, groupLoops(freedoms, new Set()));
  };

  let coordinates = start;
  let progress = 0;
  let stage = LONGEST_STAGE;
  let lenient = false;
  while (progress < 1) {
    const next = Math.min(1, progress + stage / travel);
    let trial = withLeaders(freedoms, coordinates, valuesAt(next));
    let open: LoopGroup | undefined;
    for (const group of groups) {
      const solution = closeGroup(freedoms, group, trial, !lenient);
      trial = solution.coordinates;
      if (!solution.closed) open ??= group;
    }

    if (!open || (lenient && next < 1)) {
      coordinates = trial;
      progress = next;
      stage = Math.min(LONGEST_STAGE, 1.5 * stage);
    } else if (!lenient && stage > SHORTEST_STAGE) {
      stage /= 4;
    } else if (!lenient && overdetermined()) {
      lenient = true;
      stage = LONGEST_STAGE;
    } else {
      const { source, gap } = widestGap(freedoms, open, trial);
      const why = lenient
        ? `its ends stay ${gap} apart`
        : `it locks with ${list(valuesAt(progress))}`;
      throw new InputError(`the loop cannot close with ${list(targets)}: ${why}`, source);
    }
  }
  return coordinates;
}

/**
 * The configuration in which the `held` joints (by index) have their values, mimics are obeyed and
 * loops are shut, on the assembly nearest to `start`. Joints that need not move stay where they
 * are, springs and steering before the others. Loops that are open at `start` are shut
 * within the joints' limits if they can be. A held joint may then drive others past theirs.
 */
export function assemble(
  model: Model,
  held: ReadonlyMap<number, number> = new Map(),
  start: Configuration = model.nominal,
): Configuration {
  const freedoms = findFreedoms(model);
  const targets = leaderTargets(freedoms, held);
  const closed = closeLoops(model, withLeaders(freedoms, start.coordinates, new Map()));
  return { base: start.base, coordinates: follow(freedoms, closed, targets) };
}
