// Finds limbs that are built alike, such as a left and a right corner. Each pair is worked out once,
// in the two lanes of a vector. Only structure must match: sizes and masses may differ.

import { jointsAbove } from '../../../kinematics/topology.ts';
import { distance, type Vec3 } from '../../../math/vec3.ts';
import type { Model } from '../../../model/model.ts';
import type { Lanes } from '../../../trace/trace.ts';

export interface Pairing {
  /** Parents before children. */
  readonly bodies: readonly Lanes[];
  readonly closures: readonly Lanes[];
}

/** Bodies that joints or closures hold together, and that hang from lone bodies only. */
interface Limb {
  readonly bodies: number[];
  readonly closures: number[];
  readonly structure: string;
}

export function unpaired(model: Model): Pairing {
  return { bodies: model.links.map((_, i) => [i]), closures: model.closures.map((_, i) => [i]) };
}

function findLimbs(model: Model, lone: ReadonlySet<number>): Limb[] {
  let labels = model.links.map((_, body) => body);
  const ties = [
    ...model.joints.map((joint) => [joint.parent, joint.child]),
    ...model.closures.map((closure) => [closure.link1, closure.link2]),
  ];
  for (const [a, b] of ties) {
    if (lone.has(a) || lone.has(b)) continue;
    const [kept, merged] = [labels[a], labels[b]];
    labels = labels.map((label) => (label === merged ? kept : label));
  }
  const names = new Set(labels.filter((_, body) => !lone.has(body)));
  return [...names].map((name) => {
    const bodies = [...labels.keys()].filter((body) => labels[body] === name);
    const place = (body: number): string =>
      lone.has(body) ? `lone ${body}` : `own ${bodies.indexOf(body)}`;
    const closures = [...model.closures.keys()].filter((i) => {
      const { link1, link2 } = model.closures[i];
      return bodies.includes(link1) || bodies.includes(link2);
    });
    const structure = JSON.stringify([
      bodies.map((body) => model.joints[body - 1]).map(({ type, parent }) => [type, place(parent)]),
      closures
        .map((i) => model.closures[i])
        .map(({ link1, link2, axes }) => [place(link1), place(link2), axes.length]),
    ]);
    return { bodies, closures, structure };
  });
}

/** m, how far two limbs are from being mirror images, which share the most zeros. */
function asymmetry(model: Model, a: Limb, b: Limb): number {
  const folded = (body: number): Vec3 => {
    const [x, y, z] = model.joints[body - 1].origin.position;
    return [Math.abs(x), Math.abs(y), Math.abs(z)];
  };
  return a.bodies.reduce((sum, body, i) => sum + distance(folded(body), folded(b.bodies[i])), 0);
}

export function pairTwins(model: Model): Pairing {
  // A mimic ties limbs together, so its joints stay lone, with all that carries them.
  const geared = model.joints.flatMap((joint, i) => (joint.mimic ? [i, joint.mimic.leader] : []));
  const carriers = geared.flatMap((joint) => jointsAbove(model, joint + 1));
  const lone = new Set([0, ...carriers.map((joint) => joint + 1)]);
  for (;;) {
    const limbs = findLimbs(model, lone);
    const pairs: [Limb, Limb][] = [];
    const odd: Limb[] = [];
    for (let limb = limbs.shift(); limb; limb = limbs.shift()) {
      const first = limb;
      const [twin] = limbs
        .filter(({ structure }) => structure === first.structure)
        .toSorted((a, b) => asymmetry(model, first, a) - asymmetry(model, first, b));
      if (twin) pairs.push([first, ...limbs.splice(limbs.indexOf(twin), 1)] as [Limb, Limb]);
      else odd.push(first);
    }
    if (odd.length === 0) return pairingOf(model, pairs);
    // A limb without a twin may still carry a pair, as an axle carries its wheels.
    const tops = odd
      .flatMap((limb) => limb.bodies)
      .filter((body) => lone.has(model.joints[body - 1].parent));
    for (const body of tops) lone.add(body);
  }
}

function pairingOf(model: Model, pairs: readonly [Limb, Limb][]): Pairing {
  const all = unpaired(model);
  const lanes = (kind: 'bodies' | 'closures'): Lanes[] => {
    const twins = pairs.flatMap(([a, b]) => a[kind].map((index, i) => [index, b[kind][i]]));
    const paired = new Set(twins.flat());
    return [...all[kind].filter(([index]) => !paired.has(index)), ...twins];
  };
  return { bodies: lanes('bodies'), closures: lanes('closures') };
}
