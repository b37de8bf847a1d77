// RaiSim's extensions: springs and rotors in <dynamics>, and loops in <constraints>.

import { toInner, toOuter, IDENTITY, type Pose } from '../../math/pose.ts';
import type { Quat } from '../../math/quat.ts';
import { length, normalize, readVec3, reject, UNIT_AXES, type Vec3 } from '../../math/vec3.ts';
import type { Closure, Configuration, Coordinate, Joint, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { NOT_NEGATIVE, type XmlElement } from '../element.ts';
import { hasAxis, withArmature } from '../joint.ts';
import { ASSEMBLED, IMPLIED } from '../marks.ts';
import { unitQuaternion } from '../origin.ts';
import type { Reading } from '../reading.ts';
import type { ElementTree } from '../tree.ts';
import type { Warnings } from '../warnings.ts';

/** m or rad by which rounding may put a nominal coordinate past its limit. */
const LIMIT_TOLERANCE = 1e-6;

/** RaiSim writes the scalar part first. */
function fromWxyz([w, x, y, z]: readonly number[], element: XmlElement, what: string): Quat {
  return unitQuaternion([x, y, z, w], element, `${what} (w x y z = ${w} ${x} ${y} ${z})`);
}

export function withDynamics(plain: Joint, element: XmlElement): Joint {
  const dynamics = element.child('dynamics');
  if (!dynamics) return plain;
  const rotor = dynamics.number('rotor_inertia', NOT_NEGATIVE) ?? 0;
  const joint = withArmature(plain, element, rotor, dynamics);
  const stiffness = dynamics.number('stiffness', NOT_NEGATIVE) ?? 0;
  if (joint.type !== 'spherical') {
    return { ...joint, stiffness, springRest: dynamics.number('spring_mount') ?? 0 };
  }
  const mount = dynamics.numbers('spring_mount', 4);
  const springRest = mount ? fromWxyz(mount, dynamics, 'spring_mount') : joint.springRest;
  return { ...joint, stiffness, springRest };
}

function checkCount(model: Model, count: number, block: XmlElement): void {
  const single = model.joints.filter((joint) => hasAxis(joint.type)).length;
  const balls = model.joints.filter((joint) => joint.type === 'spherical').length;
  const needed = (model.floating ? 7 : 0) + single + 4 * balls;
  if (count === needed) return;
  const parts = [
    model.floating ? '7 for the floating base' : 'none for the fixed base',
    `${single} for revolute and prismatic joints`,
    `${4 * balls} for spherical joints, at 4 each`,
  ];
  throw block.error(`nominal_config has ${count} numbers but needs ${needed}: ${parts.join(', ')}`);
}

function readNominal(model: Model, block: XmlElement, warnings: Warnings): Configuration {
  const values = block.numbers('nominal_config');
  if (!values) {
    warnings.add(block.source, 'nominal_config is missing; loops are closed at the zero pose');
    return model.nominal;
  }
  checkCount(model, values.length, block);
  const tolerance = block.text(ASSEMBLED) ? Infinity : LIMIT_TOLERANCE;
  let next = 0;
  const take = (count: number): number[] => values.slice(next, (next += count));
  const takeRotation = (owner: string): Quat =>
    fromWxyz(take(4), block, `the nominal_config of ${owner}`);

  const base: Pose = model.floating
    ? { position: readVec3(take(3), 0), quaternion: takeRotation('the base') }
    : IDENTITY;
  const coordinates = model.joints.map((joint): Coordinate => {
    if (joint.type === 'fixed') return 0;
    if (joint.type === 'spherical') return takeRotation(`joint "${joint.name}"`);
    const [value] = take(1);
    if (value < joint.lower - tolerance || value > joint.upper + tolerance) {
      throw block.error(
        `the mechanism cannot close at nominal_config, which puts joint "${joint.name}" at ` +
          `${value}, outside its limits of ${joint.lower} to ${joint.upper}`,
      );
    }
    return value;
  });
  return { base, coordinates };
}

/** Only the span of an equality's axes counts, so they are made orthonormal. */
function readBlockedAxes(equality: XmlElement): Vec3[] {
  const elements = equality.all('axis');
  if (elements.length < 1 || elements.length > 2) {
    throw equality.error(
      `it needs one or two <axis>, not ${elements.length}; a <pin> blocks three`,
    );
  }
  const [first, second] = elements.map((element) => {
    const axis = element.direction('xyz');
    if (!axis) throw element.error('the attribute xyz is missing');
    return axis;
  });
  if (!second) return [first];
  const across = reject(second, first);
  if (length(across) < 1e-6) throw equality.error('its two axes are parallel');
  return [first, normalize(across)];
}

/** The file gives the point on body1 only; body2's is wherever that lies at the nominal pose. */
function readClosure(element: XmlElement, tree: ElementTree, poses: readonly Pose[]): Closure {
  const link1 = tree.linkNames.find(element, 'body1');
  const link2 = tree.linkNames.find(element, 'body2');
  const anchor1 = element.requiredVector('anchor');
  return {
    name:
      element.text('name') || `${element.tag} ${element.text('body1')}/${element.text('body2')}`,
    link1,
    link2,
    anchor1,
    anchor2: toInner(poses[link2], toOuter(poses[link1], anchor1)),
    axes: element.tag === 'pin' ? UNIT_AXES : readBlockedAxes(element),
    ...(element.text(IMPLIED) && { implied: true }),
    source: element.source,
  };
}

export function readRaisim(model: Model, { robot, tree, warnings }: Reading): Model {
  const joints = model.joints.map((joint, i) => withDynamics(joint, tree.joints[i]));
  const block = robot.child('constraints');
  if (!block) return { ...model, joints };

  const entries = new Set([...block.all('pin'), ...block.all('equality')]);
  const stranger = block.children.find((child) => !entries.has(child));
  if (stranger) throw stranger.error('unknown constraint; use <pin> or <equality>');
  const nominal = readNominal(model, block, warnings);
  const poses = linkPoses(joints, { ...nominal, base: IDENTITY });
  const closures = block.children.map((element) => readClosure(element, tree, poses));
  return { ...model, joints, nominal, closures: [...model.closures, ...closures] };
}
