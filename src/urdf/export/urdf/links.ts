import { atan2, norm } from '../../../math/elementary.ts';
import type { Pose } from '../../../math/pose.ts';
import type { Quat } from '../../../math/quat.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import type { Geometry, Link, Markup, Shape } from '../../../model/model.ts';
import { IMPLIED } from '../../marks.ts';
import { element, type WrittenElement } from '../xml.ts';

/** The name that a mesh must have in the new file. */
export type MeshNamer = (filename: string) => string;

/** rad, what rounding leaves of an angle of zero. */
const NOISE = 1e-15;

/** By half sums and differences of roll and yaw, which stay exact at a pitch of 90°. */
export function toRpy([x, y, z, w]: Quat): Vec3 {
  const [above, below] = [norm([w + y, x - z]), norm([w - y, x + z])];
  const difference = atan2(x - z, w + y);
  const total = atan2(x + z, w - y);
  const tidy = (angle: number): number => {
    const wrapped = angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI + NOISE));
    return Math.abs(wrapped) < NOISE ? 0 : wrapped;
  };
  const pitch = 2 * atan2(above, below) - Math.PI / 2;
  return [tidy(total + difference), tidy(pitch), tidy(total - difference)];
}

export function originElement({ position, quaternion }: Pose): WrittenElement {
  return element('origin', { xyz: position, rpy: toRpy(quaternion) });
}

export function markupElement({ tag, attributes, text, children }: Markup): WrittenElement {
  return { ...element(tag, attributes, children.map(markupElement)), text };
}

function geometryElement(geometry: Geometry, nameMesh: MeshNamer): WrittenElement {
  if (geometry.type === 'mesh') {
    return element('mesh', { filename: nameMesh(geometry.filename), scale: geometry.scale });
  }
  const { type, ...sizes } = geometry;
  return element(type, sizes);
}

function shapeElement(
  tag: string,
  shape: Shape,
  name: string,
  nameMesh: MeshNamer,
): WrittenElement {
  const geometry = element('geometry', {}, [geometryElement(shape.geometry, nameMesh)]);
  // urdfdom refuses a material without a name.
  const markup = (shape.markup ?? []).map((entry) =>
    entry.tag === 'material' && !entry.attributes.name
      ? { ...entry, attributes: { ...entry.attributes, name } }
      : entry,
  );
  return element(tag, {}, [originElement(shape.origin), geometry, ...markup.map(markupElement)]);
}

function inertialElements({ mass, com, inertia }: Link): WrittenElement[] {
  if ([mass, ...com, ...inertia.flat()].every((value) => value === 0)) return [];
  const [[ixx, ixy, ixz], [, iyy, iyz], [, , izz]] = inertia;
  return [
    element('inertial', {}, [
      element('origin', { xyz: com }),
      element('mass', { value: mass }),
      element('inertia', { ixx, ixy, ixz, iyy, iyz, izz }),
    ]),
  ];
}

export function impliedMark({ implied }: { implied?: boolean }): WrittenElement['attributes'] {
  return implied ? { [IMPLIED]: 'true' } : {};
}

export function linkElement(link: Link, nameMesh: MeshNamer): WrittenElement {
  const shapes = (tag: string, list: readonly Shape[]): WrittenElement[] =>
    list.map((shape, i) => shapeElement(tag, shape, `${link.name}_${tag}_${i}`, nameMesh));
  return element('link', { name: link.name, ...impliedMark(link) }, [
    ...inertialElements(link),
    ...shapes('visual', link.visuals),
    ...shapes('collision', link.collisions),
  ]);
}
