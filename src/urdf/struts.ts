// A spring between two points, built as a coilover is: a ball joint, a sprung slide and a pin.

import { symmetricFrom } from '../math/mat3.ts';
import { toInner, toOuter } from '../math/pose.ts';
import { distance, normalize, scale, sub, UNIT_AXES, ZERO } from '../math/vec3.ts';
import { InputError, type Source } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';
import { weld } from '../model/weld.ts';
import { Additions } from './additions.ts';
import type { LoopEnd } from './loops.ts';
import type { Reading } from './reading.ts';

/** Tension = stiffness · (length - freeLength) + damping · rate of length. */
export interface Strut {
  readonly name: string;
  readonly ends: readonly [LoopEnd, LoopEnd];
  /** m, N/m and N·s/m */
  readonly freeLength: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly source: Source;
}

/** The mass of each half of a strut, over that of the lighter body that it pushes. */
const MASS_SHARE = 1e-3;

export function withStruts(model: Model, struts: readonly Strut[], reading: Reading): Model {
  if (struts.length === 0) return model;
  const poses = linkPoses(model.joints, model.nominal);
  const { model: welded, bodyOfLink } = weld(model);
  const additions = new Additions(model, reading.tree);
  for (const { name, ends, freeLength, stiffness, damping, source } of struts) {
    const [top, foot] = ends;
    const far = toInner(poses[top.link], toOuter(poses[foot.link], foot.frame.position));
    const span = distance(far, top.frame.position);
    if (span < 1e-9)
      throw new InputError('its two points coincide, so it has no direction', source);
    const masses = ends.map(({ link }) => welded.links[bodyOfLink[link]].mass);
    const mass = MASS_SHARE * Math.min(...masses.filter((value) => value > 0));
    if (mass === Infinity) throw new InputError('neither of its bodies has mass', source);
    const inertia = symmetricFrom((v) => scale(v, (mass * span * span) / 12));

    const axis = normalize(sub(far, top.frame.position));
    const tube = additions.hang(
      { name: `${name} tube`, mass, inertia, source },
      { name: `${name} mount`, type: 'spherical', parent: top.link, origin: top.frame },
    );
    const origin = { ...top.frame, position: scale(axis, span) };
    const spring = { stiffness, damping, springRest: freeLength - span };
    const rod = additions.hang(
      { name: `${name} rod`, mass, inertia, source },
      { name, type: 'prismatic', parent: tube, origin, axis, ...spring },
    );
    const anchors = { anchor1: ZERO, anchor2: foot.frame.position, axes: UNIT_AXES };
    additions.closures.push({
      name,
      link1: rod,
      link2: foot.link,
      ...anchors,
      source,
      implied: true,
    });
    const share = `${200 * MASS_SHARE} %`;
    reading.warnings.add(source, `built as a strut, with ${share} of its lighter body's mass`);
  }
  return additions.model();
}
