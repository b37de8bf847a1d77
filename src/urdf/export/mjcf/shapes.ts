// Colliders and visuals, as geoms, and the floor.

import { compose } from '../../../math/pose.ts';
import { unrotate } from '../../../math/quat.ts';
import { sum } from '../../../math/scalar.ts';
import { scale, UNIT_Z, type Vec3 } from '../../../math/vec3.ts';
import type { Geometry, Link, Model, Shape } from '../../../model/model.ts';
import { linkPoses } from '../../../model/poses.ts';
import { element, type WrittenElement } from '../xml.ts';
import { placed, type Draft } from './draft.ts';

/** The path to write for a URDF's mesh, or the reason why MuJoCo cannot have it. */
export type MeshFinder = (filename: string) => { path: string } | { fault: string };

type Attributes = WrittenElement['attributes'];
type Primitive = Exclude<Geometry, { type: 'mesh' }>;

/** MuJoCo's sizes are radii and half lengths. */
function primitive(geometry: Primitive): { type: string; size: readonly number[] } {
  const { type } = geometry;
  if (type === 'box') return { type, size: scale(geometry.size, 0.5) };
  if (type === 'sphere' || (type === 'capsule' && geometry.length === 0)) {
    return { type: 'sphere', size: [geometry.radius] };
  }
  return { type, size: [geometry.radius, geometry.length / 2] };
}

/** Adds every link's shapes, but for the colliders of the `tyred` links. */
export function addShapes(draft: Draft, tyred: ReadonlySet<number>, findMesh: MeshFinder): void {
  const meshNames = new Map<string, string>();
  const meshAsset = (file: string, factors: Vec3): string => {
    const key = `${factors.join(' ')} ${file}`;
    if (!meshNames.has(key)) {
      const name = draft.freshName(file.replace(/^.*\/|\.[^.]*$/g, '') || 'mesh');
      meshNames.set(key, name);
      // As a shell, a mesh need not enclose a volume.
      draft.assets.push(element('mesh', { name, file, scale: factors, inertia: 'shell' }));
    }
    return meshNames.get(key)!;
  };

  const form = (link: Link, geometry: Geometry): Attributes | undefined => {
    let fault = 'MuJoCo refuses a size of zero';
    if (geometry.type !== 'mesh') {
      const shape = primitive(geometry);
      if (!shape.size.includes(0)) return shape;
    } else if (!geometry.scale.includes(0)) {
      const found = findMesh(geometry.filename);
      if ('path' in found) return { type: 'mesh', mesh: meshAsset(found.path, geometry.scale) };
      fault = found.fault;
    }
    draft.warnings.add(link.source, `a shape is left out: ${fault}`);
    return undefined;
  };

  const geoms = (link: Link, shapes: readonly Shape[], role: string): WrittenElement[] =>
    shapes.flatMap(({ origin, geometry }) => {
      const shape = form(link, geometry);
      if (!shape) return [];
      if (role === 'collider' && geometry.type === 'mesh') {
        draft.warnings.add(link.source, 'in MuJoCo a mesh collider does hit, as its convex hull');
      }
      return element('geom', { class: role, ...shape, ...placed(origin) });
    });

  draft.model.links.forEach((link, index) => {
    if (!tyred.has(index))
      draft.attachments[index].push(...geoms(link, link.collisions, 'collider'));
    draft.attachments[index].push(...geoms(link, link.visuals, 'visual'));
  });
}

/** m from a shape's centre to its furthest point along a unit vector of its own frame. */
function reachAlong(geometry: Primitive, [x, y, z]: Vec3): number {
  if (geometry.type === 'sphere') return geometry.radius;
  if (geometry.type === 'box') {
    return sum([x, y, z].map((part, i) => Math.abs(part * geometry.size[i]) / 2));
  }
  const across = geometry.type === 'capsule' ? 1 : Math.sqrt(x * x + y * y);
  return geometry.radius * across + Math.abs(z * geometry.length) / 2;
}

/** m, the z of the lowest point of any primitive collider, at the nominal pose. */
export function lowestPoint(model: Model): number {
  const poses = linkPoses(model.joints, model.nominal);
  const heights = model.links.flatMap((link, i) =>
    link.collisions.flatMap(({ origin, geometry }) => {
      if (geometry.type === 'mesh') return [];
      const { position, quaternion } = compose(poses[i], origin);
      return position[2] - reachAlong(geometry, unrotate(quaternion, UNIT_Z));
    }),
  );
  return Math.min(...heights);
}
