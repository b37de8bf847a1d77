// The SDF that a <gazebo> block holds. Its values are the text of elements, not attributes.

import { rotateTensor } from '../../math/mat3.ts';
import { compose, IDENTITY, type Pose } from '../../math/pose.ts';
import { fromRpy, readQuat } from '../../math/quat.ts';
import { DEGREE } from '../../math/scalar.ts';
import { readVec3, scale } from '../../math/vec3.ts';
import type { Geometry, Link, MassProperties, Shape } from '../../model/model.ts';
import { NOT_NEGATIVE, type Range, type XmlElement } from '../element.ts';
import { possibleInertia } from '../inertia.ts';
import { unitQuaternion } from '../origin.ts';
import type { Warnings } from '../warnings.ts';

export function sdfNumber(
  owner: XmlElement | undefined,
  tag: string,
  range?: Range,
): number | undefined {
  return owner?.child(tag)?.asValue().requiredNumber('value', range);
}

export function sdfFlag(owner: XmlElement | undefined, tag: string): boolean {
  return /^(true|1)$/i.test(owner?.child(tag)?.asValue().text('value') ?? '');
}

/** The `<pose>` of an element, whichever frame it is in. */
export function sdfPose(owner: XmlElement): Pose {
  const pose = owner.child('pose');
  if (!pose || pose.content === '') return IDENTITY;
  if (pose.text('rotation_format') === 'quat_xyzw') {
    const values = pose.asValue().numbers('value', 7) ?? [];
    const quaternion = unitQuaternion(readQuat(values, 3), pose, 'its rotation');
    return { position: readVec3(values, 0), quaternion };
  }
  const values = pose.asValue().numbers('value', 6) ?? [];
  const unit = /^(true|1)$/i.test(pose.text('degrees') ?? '') ? DEGREE : 1;
  return { position: readVec3(values, 0), quaternion: fromRpy(scale(readVec3(values, 3), unit)) };
}

/** What SDF leaves out of `<inertial>` is 1 kg and 1 kg·m², not zero. */
function readMass(link: XmlElement, frame: Pose, warnings: Warnings): MassProperties {
  const inertial = link.child('inertial');
  const tensor = inertial?.child('inertia');
  if (!tensor) warnings.add(link.source, "what <inertial> lacks is SDF's default: 1 kg, 1 kg·m²");
  const mass = sdfNumber(inertial, 'mass', NOT_NEGATIVE) ?? 1;
  const moments = ['ixx', 'iyy', 'izz'].map((tag) => sdfNumber(tensor, tag) ?? 1);
  const products = ['ixy', 'ixz', 'iyz'].map((tag) => sdfNumber(tensor, tag) ?? 0);
  const inertia = possibleInertia(moments, products, tensor ?? link, warnings);
  const { position, quaternion } = compose(frame, inertial ? sdfPose(inertial) : IDENTITY);
  return { mass, com: position, inertia: rotateTensor(quaternion, inertia) };
}

function readGeometry(shape: XmlElement): Geometry | undefined {
  const value = (tag: string): XmlElement => shape.requiredChild(tag).asValue();
  const size = (tag: string): number => value(tag).requiredNumber('value', NOT_NEGATIVE);
  switch (shape.tag) {
    case 'box':
      return { type: 'box', size: value('size').requiredSize('value') };
    case 'sphere':
      return { type: 'sphere', radius: size('radius') };
    case 'cylinder':
    case 'capsule':
      return { type: shape.tag, radius: size('radius'), length: size('length') };
    case 'mesh':
      return {
        type: 'mesh',
        filename: value('uri').requiredText('value'),
        scale: shape.child('scale')?.asValue().vector('value') ?? [1, 1, 1],
      };
    default:
      return undefined;
  }
}

function readShapes(link: XmlElement, tag: string, frame: Pose): Shape[] {
  return link.all(tag).flatMap((element) => {
    element.skipAttributes('name');
    const origin = compose(frame, sdfPose(element));
    const holder = element.requiredChild('geometry');
    return holder.children.flatMap((shape): Shape[] => {
      const geometry = readGeometry(shape);
      if (!geometry) return [];
      holder.all(shape.tag);
      return [{ origin, geometry }];
    });
  });
}

/** `frame` is the SDF link's frame in that of the link to be made. */
export function readSdfLink(element: XmlElement, frame: Pose, warnings: Warnings): Link {
  return {
    name: element.requiredText('name'),
    ...readMass(element, frame, warnings),
    collisions: readShapes(element, 'collision', frame),
    visuals: readShapes(element, 'visual', frame),
    source: element.source,
  };
}
