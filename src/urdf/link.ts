import { principalAxes, rotateTensor, ZERO_MATRIX, type Mat3 } from '../math/mat3.ts';
import { ZERO } from '../math/vec3.ts';
import type { Geometry, Link, MassProperties, Shape } from '../model/model.ts';
import { NOT_NEGATIVE, type XmlElement } from './element.ts';
import { readOrigin } from './origin.ts';
import type { Warnings } from './warnings.ts';

/** The fraction by which rounding may take a thin rod or plate past what is physically possible. */
const INERTIA_TOLERANCE = 0.01;

function readInertia(element: XmlElement, warnings: Warnings): Mat3 {
  const [xx, yy, zz] = ['ixx', 'iyy', 'izz'].map((name) =>
    element.requiredNumber(name, NOT_NEGATIVE),
  );
  const [xy, xz, yz] = ['ixy', 'ixz', 'iyz'].map((name) => element.number(name) ?? 0);
  const tensor: Mat3 = [
    [xx, xy, xz],
    [xy, yy, yz],
    [xz, yz, zz],
  ];
  const [least, middle, most] = principalAxes(tensor).values;
  if (least < -1e-9 * most) {
    throw element.error(
      `a principal moment is negative (${least.toPrecision(3)} kg·m²); check ixy, ixz and iyz`,
    );
  }
  if (least + middle < most * (1 - INERTIA_TOLERANCE)) {
    warnings.add(
      element.source,
      'no real body has one principal moment above the sum of the others; used as written',
    );
  }
  return tensor;
}

function readMass(link: XmlElement, warnings: Warnings): MassProperties {
  const inertial = link.child('inertial');
  if (!inertial) return { mass: 0, com: ZERO, inertia: ZERO_MATRIX };
  const origin = readOrigin(inertial);
  const mass = inertial.requiredChild('mass').requiredNumber('value', NOT_NEGATIVE);
  const tensor = inertial.child('inertia');
  if (!tensor) warnings.add(inertial.source, '<inertia> is missing; taken as a point mass');
  const inertia = tensor ? readInertia(tensor, warnings) : ZERO_MATRIX;
  return { mass, com: origin.position, inertia: rotateTensor(origin.quaternion, inertia) };
}

function readGeometry(shape: XmlElement): Geometry | undefined {
  switch (shape.tag) {
    case 'box': {
      const size = shape.vector('size');
      if (!size) throw shape.error('the attribute size is missing');
      if (size.some((edge) => edge < 0)) throw shape.error('size must not be negative');
      return { type: 'box', size };
    }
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
        scale: shape.vector('scale') ?? [1, 1, 1],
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
      const geometry = readGeometry(shape);
      if (!geometry) return [];
      holder.all(shape.tag);
      if (tag === 'collision' && geometry.type === 'mesh') {
        warnings.add(shape.source, 'mesh colliders are not supported; this shape hits nothing');
      }
      return [{ origin, geometry }];
    });
  });
}

export function readLink(element: XmlElement, warnings: Warnings): Link {
  return {
    name: element.requiredText('name'),
    ...readMass(element, warnings),
    collisions: readShapes(element, 'collision', warnings),
    visuals: readShapes(element, 'visual', warnings),
    source: element.source,
  };
}
