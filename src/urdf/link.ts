import { rotateTensor, ZERO_MATRIX, type Mat3 } from '../math/mat3.ts';
import { readVec3, ZERO, type Vec3 } from '../math/vec3.ts';
import type { Geometry, Link, MassProperties, Shape } from '../model/model.ts';
import { NOT_NEGATIVE, type XmlElement } from './element.ts';
import { possibleInertia } from './inertia.ts';
import { IMPLIED } from './marks.ts';
import { visualMarkup } from './markup.ts';
import { readOrigin } from './origin.ts';
import type { Warnings } from './warnings.ts';

function readInertia(element: XmlElement, warnings: Warnings): Mat3 {
  const moments = ['ixx', 'iyy', 'izz'].map((name) => element.requiredNumber(name));
  const products = ['ixy', 'ixz', 'iyz'].map((name) => {
    if (element.text(name) !== '') return element.number(name) ?? 0;
    warnings.add(element.source, `${name} is empty; taken as 0`);
    return 0;
  });
  return possibleInertia(moments, products, element, warnings);
}

/** One number scales all three axes. */
function readScale(mesh: XmlElement, warnings: Warnings): Vec3 {
  const values = mesh.numbers('scale') ?? [1];
  if (values.length === 1) return [values[0], values[0], values[0]];
  if (values.length <= 3) return mesh.requiredVector('scale');
  warnings.add(mesh.source, 'scale has more than three numbers; the first three are used');
  return readVec3(values, 0);
}

export function readMass(link: XmlElement, warnings: Warnings): MassProperties {
  const inertial = link.child('inertial');
  if (!inertial) return { mass: 0, com: ZERO, inertia: ZERO_MATRIX };
  const origin = readOrigin(inertial);
  const mass = inertial.requiredChild('mass').requiredNumber('value', NOT_NEGATIVE);
  const tensor = inertial.child('inertia');
  if (!tensor) warnings.add(inertial.source, '<inertia> is missing; taken as a point mass');
  const inertia = tensor ? readInertia(tensor, warnings) : ZERO_MATRIX;
  return { mass, com: origin.position, inertia: rotateTensor(origin.quaternion, inertia) };
}

function readGeometry(shape: XmlElement, warnings: Warnings): Geometry | undefined {
  switch (shape.tag) {
    case 'box':
      return { type: 'box', size: shape.requiredSize('size') };
    case 'sphere':
      return { type: 'sphere', radius: shape.requiredNumber('radius', NOT_NEGATIVE) };
    case 'cylinder':
    case 'capsule': {
      // Older RaiSim files call the length `height`.
      const lengthName = shape.has('height') && !shape.has('length') ? 'height' : 'length';
      return {
        type: shape.tag,
        radius: shape.requiredNumber('radius', NOT_NEGATIVE),
        length: shape.requiredNumber(lengthName, NOT_NEGATIVE),
      };
    }
    case 'mesh':
      return {
        type: 'mesh',
        filename: shape.requiredText('filename'),
        scale: readScale(shape, warnings),
      };
    default:
      return undefined;
  }
}

function readShapes(link: XmlElement, tag: 'visual' | 'collision', warnings: Warnings): Shape[] {
  return link.all(tag).flatMap((element) => {
    element.skipAttributes('name');
    const origin = readOrigin(element);
    const holder = element.requiredChild('geometry');
    holder.skipAttributes('name');
    if (holder.children.length === 0) warnings.add(holder.source, 'it holds no shape; ignored');
    // An unknown shape stays unread, and is reported with everything else that does.
    return holder.children.flatMap((shape): Shape[] => {
      const geometry = readGeometry(shape, warnings);
      if (!geometry) return [];
      holder.all(shape.tag);
      if (tag === 'collision' && geometry.type === 'mesh') {
        warnings.add(
          shape.source,
          'mesh colliders hit nothing until readAttachments has read them',
        );
      }
      return [{ origin, geometry, ...(tag === 'visual' && visualMarkup(element)) }];
    });
  });
}

export function readLink(element: XmlElement, warnings: Warnings): Link {
  return {
    name: element.requiredText('name'),
    ...readMass(element, warnings),
    collisions: readShapes(element, 'collision', warnings),
    visuals: readShapes(element, 'visual', warnings),
    ...(element.text(IMPLIED) && { implied: true }),
    source: element.source,
  };
}
