// Finds a corner's ball joints, kingpin and damper eyes from how its links are joined.

import { toInner, toOuter, type Pose } from '../../math/pose.ts';
import { distance, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import type { BenchHub } from './subject.ts';

/** A point that a link carries, in that link's frame. */
export interface LinkPoint {
  readonly link: number;
  readonly point: Vec3;
}

export interface Ball {
  /** The two parts that it joins, such as `upper_arm/upright`. */
  readonly name: string;
  readonly links: readonly [number, number];
  /** Two points of one of those parts. Turning about their line does not tilt the joint. */
  readonly stud?: readonly [LinkPoint, LinkPoint];
  /**
   * The same for the other part. A rod's end turns freely about its bolt, which lies along the
   * kingpin on the upright, and along the hinge on an arm or a rocker.
   */
  readonly bolt?: readonly [LinkPoint, LinkPoint];
}

export interface Anatomy {
  readonly balls: readonly Ball[];
  /** The two balls by which hinged arms hold the upright. */
  readonly kingpin?: readonly [LinkPoint, LinkPoint];
  /** The two ends of a damper that slides. */
  readonly eyes?: readonly [LinkPoint, LinkPoint];
}

/** A joint or a closure between two rigid bodies, each known by its topmost link. */
interface Coupling extends LinkPoint {
  readonly bodies: readonly [number, number];
  readonly kind: 'ball' | 'hinge' | 'slide';
}

function bodiesOf({ joints }: Model, idle: readonly number[]): number[] {
  const bodies = [0];
  joints.forEach(({ type, parent, child }, joint) =>
    bodies.push(type === 'fixed' || idle.includes(joint) ? bodies[parent] : child),
  );
  return bodies;
}

function couplingsOf({ joints, closures }: Model, bodies: readonly number[]): Coupling[] {
  const kinds = {
    spherical: 'ball',
    revolute: 'hinge',
    prismatic: 'slide',
    fixed: 'slide',
  } as const;
  const all = [
    ...joints.map(({ type, parent, child }): Coupling => ({
      link: child,
      point: ZERO,
      bodies: [bodies[parent], bodies[child]],
      kind: kinds[type],
    })),
    ...closures
      .filter(({ implied }) => !implied)
      .map(({ link1, link2, anchor2, axes }): Coupling => ({
        link: link2,
        point: anchor2,
        bodies: [bodies[link1], bodies[link2]],
        kind: axes.length === 3 ? 'ball' : 'hinge',
      })),
  ];
  return all.filter((coupling) => coupling.bodies[0] !== coupling.bodies[1]);
}

export function spotIn(poses: readonly Pose[], { link, point }: LinkPoint): Vec3 {
  return toOuter(poses[link], point);
}

export function anatomyOf(model: Model, poses: readonly Pose[], hub: BenchHub): Anatomy {
  const bodies = bodiesOf(model, hub.idleJoints);
  const couplings = couplingsOf(model, bodies);
  const on = (body: number): Coupling[] => couplings.filter((c) => c.bodies.includes(body));
  const pairOn = (link: number, pair: readonly Coupling[]): [LinkPoint, LinkPoint] | undefined => {
    if (pair.length !== 2) return undefined;
    const [a, b] = pair.map((spot) => toInner(poses[link], spotIn(poses, spot)));
    if (distance(a, b) < 1e-6) return undefined;
    return [
      { link, point: a },
      { link, point: b },
    ];
  };

  const upright = bodies[hub.link];
  const isArm = (body: number): boolean =>
    body !== upright && model.joints[body - 1]?.type === 'revolute' && on(body).length >= 2;
  const onArms = on(upright).filter(
    ({ kind, bodies: ends }) => kind === 'ball' && ends.some(isArm),
  );
  const kingpin = pairOn(upright, onArms);

  const spring = model.joints[hub.springJoint ?? -1];
  const halves = spring?.type === 'prismatic' ? [spring.parent, spring.child] : [];
  const ends = halves.flatMap((link) => {
    const others = on(bodies[link]).filter(({ kind }) => kind !== 'slide');
    return bodies[link] > 0 && others.length === 1 ? others : [];
  });
  const eyes = ends.length === 2 ? ([ends[0], ends[1]] as const) : undefined;

  const studOf = (body: number): readonly [LinkPoint, LinkPoint] | undefined =>
    body > 0 && on(body).every(({ kind }) => kind === 'ball') ? pairOn(body, on(body)) : undefined;
  const hingeOf = (link: number): readonly [LinkPoint, LinkPoint] => [
    { link, point: ZERO },
    { link, point: model.joints[link - 1].axis },
  ];
  const axesOf = (ball: Coupling): Pick<Ball, 'stud' | 'bolt'> => {
    const [a, b] = ball.bodies;
    if (eyes?.includes(ball)) {
      // Both bolts of a damper lie along the hinge of the arm or rocker that works it.
      const lever = eyes.flatMap((eye) => eye.bodies).find(isArm);
      if (lever !== undefined) return { stud: eyes, bolt: hingeOf(lever) };
    }
    const rod = studOf(a) ?? studOf(b);
    if (!rod) return { stud: onArms.includes(ball) ? kingpin : undefined };
    const holder = rod[0].link === a ? b : a;
    if (holder === upright) return { stud: rod, bolt: kingpin };
    const isLever = rod[0].link !== upright && isArm(holder);
    return { stud: rod, bolt: isLever ? hingeOf(holder) : undefined };
  };
  const nameOf = (body: number): string => model.links[body].name.replace(`${hub.label}_`, '');
  const balls = couplings
    .filter(({ kind }) => kind === 'ball')
    .map((coupling): Ball => {
      const [a, b] = coupling.bodies;
      return { name: `${nameOf(a)}/${nameOf(b)}`, links: [a, b], ...axesOf(coupling) };
    });
  return { balls, kingpin, eyes };
}
