// The figures of the elements that act in joints, which any mechanism may have.

import { InputError, type Source } from '../model/errors.ts';
import type { Joint } from '../model/model.ts';
import type { Description, RunConditions } from './description.ts';
import type { Rubbing } from './elements/friction.ts';
import { holdOf, type Hold } from './elements/holds.ts';
import { ballSpringOf, type BallSpring, type Spring } from './elements/springs.ts';
import { cappingStep, strongestDamping, strongestSpring } from './elements/stability.ts';
import { stopOf, type Stop } from './elements/stop.ts';
import { barEndsOf, type BarEnd } from './suspension/anti-roll-bar.ts';
import { damperOf, strongestRate, type Damper } from './suspension/damper.ts';
import { progressiveSpringOf, steepestRate, type ProgressiveSpring } from './suspension/spring.ts';

/** Each `joint` is a place in the mechanism. */
export interface JointElements {
  readonly springs: readonly Spring[];
  readonly ballSprings: readonly BallSpring[];
  readonly progressiveSprings: readonly ProgressiveSpring[];
  readonly dampers: readonly Damper[];
  readonly bars: readonly BarEnd[];
  readonly stops: readonly Stop[];
  /** But for the wheels' hubs, whose friction goes with their brakes. */
  readonly rubbing: readonly (Rubbing & { readonly joint: number })[];
  readonly holds: readonly Hold[];
}

type Stepping = Pick<RunConditions, 'timeStep' | 'engineDampsBalls'>;

/** The mechanism's joints whose dampers are not applied as loads, and which the engine must solve. */
export function implicitDampersOf(
  { mechanism, inertias }: Description,
  stepping: Stepping,
): number[] {
  return mechanism.model.joints.flatMap(({ type, damping }, joint) => {
    if (type === 'spherical') return stepping.engineDampsBalls && damping > 0 ? joint : [];
    return damping > strongestDamping(inertias[joint], stepping.timeStep) ? joint : [];
  });
}

/** Throws an `InputError` for a part that is too stiff for the step. */
function suspensionFigures(
  { model, mechanism: { jointIndex }, inertias, parts }: Description,
  timeStep: number,
): Pick<JointElements, 'progressiveSprings' | 'dampers' | 'bars'> {
  const inertiaOf = ({ joint }: { joint: number }): number => inertias[jointIndex[joint]];
  const refuseAbove = (what: string, value: number, most: number, source: Source): void => {
    if (value <= most) return;
    const [given, allowed, step] = [value, most, 1000 * cappingStep(timeStep)].map((x) =>
      Number(x.toPrecision(3)),
    );
    const cause = `${what} is ${given}, but a ${step} ms step bears only ${allowed} here`;
    throw new InputError(`${cause}; a shorter timeStep bears more`, source);
  };
  return {
    progressiveSprings: parts.springs.map((part) => {
      const joint = model.joints[part.joint];
      const what = part.table ? 'the rate in table' : 'end_stiffness';
      const most = strongestSpring(inertiaOf(part), timeStep);
      refuseAbove(what, steepestRate(part, joint), most, part.source);
      return progressiveSpringOf(part, joint, jointIndex[part.joint]);
    }),
    dampers: parts.dampers.map((part) => {
      const joint = model.joints[part.joint];
      const most = strongestDamping(inertiaOf(part), timeStep);
      const implicit = joint.damping > most ? joint.damping : 0;
      refuseAbove('its force over its speed', strongestRate(part), most + implicit, part.source);
      return damperOf(part, joint, jointIndex[part.joint]);
    }),
    bars: parts.bars.flatMap((bar) => {
      for (const seat of [bar.left, bar.right]) {
        // kg·m², of two such wheels going opposite ways.
        const inertia = (inertiaOf(seat) * bar.track * bar.track) / (2 * seat.ratio * seat.ratio);
        refuseAbove('stiffness', bar.stiffness, strongestSpring(inertia, timeStep), seat.source);
      }
      return barEndsOf(bar, jointIndex);
    }),
  };
}

export function jointFigures(description: Description, stepping: Stepping): JointElements {
  const { model, vehicle, mechanism, inertias } = description;
  const { jointIndex } = mechanism;
  const { joints } = mechanism.model;
  const implicit = implicitDampersOf(description, stepping);
  const mostDamping = (joint: number): number =>
    strongestDamping(inertias[joint], stepping.timeStep);
  const dampingOf = (joint: number): number =>
    implicit.includes(joint) ? 0 : Math.min(joints[joint].damping, mostDamping(joint));
  const those = (holds: (joint: Joint, index: number) => boolean): number[] =>
    [...joints.keys()].filter((index) => holds(joints[index], index));
  const sprung = those(({ stiffness }, index) => stiffness !== 0 || dampingOf(index) !== 0);
  const isBall = (joint: number): boolean => joints[joint].type === 'spherical';
  const hubs = vehicle.wheels.map((wheel) => jointIndex[wheel.joint]);
  // A joint that its loops hold still has an infinite effective inertia.
  const rubs = ({ friction }: Joint, joint: number): boolean =>
    friction > 0 && !isBall(joint) && inertias[joint] < Infinity && !hubs.includes(joint);
  return {
    springs: sprung
      .filter((joint) => !isBall(joint))
      .map((joint) => {
        const { stiffness, springRest } = joints[joint];
        return { joint, stiffness, rest: Number(springRest), damping: dampingOf(joint) };
      }),
    ballSprings: sprung
      .filter(isBall)
      .map((joint) => ballSpringOf(joints[joint], dampingOf(joint))),
    ...suspensionFigures(description, stepping.timeStep),
    // Like ends together, so that left and right pair up.
    stops: ['lower', 'upper'].flatMap((limit) =>
      model.settings.stops
        .filter((stop) => stop.limit === limit)
        .map((stop) => {
          const joint = jointIndex[stop.joint];
          return stopOf(stop, joints[joint], joint, mostDamping(joint));
        }),
    ),
    rubbing: those(rubs).map((joint) => ({
      joint,
      friction: joints[joint].friction,
      inertia: inertias[joint],
    })),
    holds: those((_, joint) => !isBall(joint)).map((joint) =>
      holdOf(joints[joint], joint, inertias[joint]),
    ),
  };
}
