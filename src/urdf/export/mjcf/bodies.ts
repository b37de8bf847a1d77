// The tree. Each link is one body with the link's own frame, so body i + 1 is link i.

import { principalAxes } from '../../../math/mat3.ts';
import { compose, type Pose } from '../../../math/pose.ts';
import { conjugate, multiply, type Quat } from '../../../math/quat.ts';
import type { Configuration, Coordinate, Joint, Link, Model } from '../../../model/model.ts';
import { jointMotion } from '../../../model/poses.ts';
import { element, type WrittenElement } from '../xml.ts';
import { placed, scalarFirst, type Draft } from './draft.ts';

/** kg and kg·m². MuJoCo refuses a body with a joint and less than 1e-15 of either. */
const LEAST_INERTIA = 1e-12;

/** m or rad. MuJoCo's limits come in pairs, so a missing one is put out of reach. */
const FAR_LIMIT = 1e9;

/** The relative change of a moment of inertia that passes for rounding. */
const ROUNDING = 1e-6;

/**
 * The coordinate at which a body is written. It is the nominal one, so that the file opens
 * assembled, but for a sprung ball: MuJoCo relaxes that spring where the body is written.
 */
function writtenAt(joint: Joint, nominal: Coordinate): Coordinate {
  return joint.type === 'spherical' && joint.stiffness !== 0 ? joint.springRest : nominal;
}

export function writtenConfiguration({ joints, nominal }: Model): Configuration {
  const coordinates = joints.map((joint, i) => writtenAt(joint, nominal.coordinates[i]));
  return { base: nominal.base, coordinates };
}

/** MuJoCo's `qpos` for a configuration. A ball's turn is counted from where it is written. */
export function qposOf(model: Model, { base, coordinates }: Configuration): number[] {
  const written = writtenConfiguration(model).coordinates;
  const joints = model.joints.flatMap(({ type }, i) => {
    const coordinate = coordinates[i];
    if (type === 'fixed') return [];
    if (typeof coordinate === 'number') return [coordinate];
    return scalarFirst(multiply(conjugate(written[i] as Quat), coordinate));
  });
  return model.floating ? [...base.position, ...scalarFirst(base.quaternion), ...joints] : joints;
}

function inertialOf(draft: Draft, link: Link, jointed: boolean): WrittenElement[] {
  const { values, frame } = principalAxes(link.inertia);
  if (!jointed && link.mass === 0 && values[2] === 0) return [];
  const floor = jointed ? LEAST_INERTIA : 0;
  const [least, middle, most] = values.map((value) => Math.max(value, floor));
  // MuJoCo allows no rounding at all past the inertia of a flat plate.
  const lack = Math.max(0, most * (1 + 1e-13) - least - middle);
  if (lack > ROUNDING * most) {
    const cause = 'MuJoCo refuses a principal moment above the sum of the others';
    draft.warnings.add(link.source, `${cause}, so those two are raised to it`);
  }
  const attributes = {
    ...placed({ position: link.com, quaternion: frame }),
    pos: link.com,
    mass: Math.max(link.mass, floor),
    diaginertia: [least + lack / 2, middle + lack / 2, most],
  };
  return [element('inertial', attributes)];
}

function jointElement(joint: Joint, written: Coordinate): WrittenElement {
  const { name, lower, upper, armature } = joint;
  const passive = {
    stiffness: joint.stiffness || undefined,
    damping: joint.damping || undefined,
    armature,
  };
  if (typeof written !== 'number') return element('joint', { name, type: 'ball', ...passive });
  // Equal limits are written as an equality.
  const limited = (Number.isFinite(lower) || Number.isFinite(upper)) && lower < upper;
  return element('joint', {
    name,
    type: joint.type === 'prismatic' ? 'slide' : 'hinge',
    axis: joint.axis,
    ref: written || undefined,
    range: limited ? [Math.max(lower, -FAR_LIMIT), Math.min(upper, FAR_LIMIT)] : undefined,
    ...passive,
    springref: joint.stiffness === 0 ? undefined : joint.springRest,
    frictionloss: joint.friction || undefined,
  });
}

/** MuJoCo keeps the name `world` for itself. */
function bodyName(draft: Draft, index: number): string {
  const { links } = draft.model;
  if (links[index].name !== 'world') return links[index].name;
  let name = 'world_link';
  while (links.some((link) => link.name === name)) name += '_';
  draft.warnings.add(links[index].source, `MuJoCo has its own "world"; this body is "${name}"`);
  return name;
}

/** The root link's body with all the others inside. The draft's attachments must be complete. */
export function bodyTree(draft: Draft): WrittenElement {
  const { model } = draft;
  const { base, coordinates } = writtenConfiguration(model);
  const body = (index: number, pose: Pose, joints: WrittenElement[]): WrittenElement => {
    const children = model.joints.flatMap((joint, i) => {
      if (joint.parent !== index) return [];
      const origin = compose(joint.origin, jointMotion(joint, coordinates[i]));
      const own = joint.type === 'fixed' ? [] : [jointElement(joint, coordinates[i])];
      return body(joint.child, origin, own);
    });
    return element('body', { name: bodyName(draft, index), ...placed(pose) }, [
      ...joints,
      ...inertialOf(draft, model.links[index], joints.length > 0),
      ...draft.attachments[index],
      ...children,
    ]);
  };
  return body(0, base, model.floating ? [element('freejoint')] : []);
}
