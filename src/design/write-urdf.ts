import { rotateTensor } from '../math/mat3.ts';
import { compose, invert, toInner, type Pose } from '../math/pose.ts';
import { conjugate, unrotate } from '../math/quat.ts';
import { SETTINGS_VERSION } from '../model/settings.ts';
import { toRpy } from '../urdf/export/urdf/links.ts';
import { element, writeXml, type WrittenElement } from '../urdf/export/xml.ts';
import {
  jointName,
  type Assembly,
  type DesignPart,
  type Mount,
  type PartClosure,
  type PartSolid,
  type Visual,
} from './assembly.ts';
import { palette } from './materials.ts';
import type { DesignTable } from './table.ts';

/** m/s or rad/s. URDF wants a cap on a limited joint; this one is never reached. */
const VELOCITY_LIMIT = 100;

/** A mesh's path from the URDF. */
export function meshPath(name: string): string {
  return `meshes/${name}.stl`;
}

function origin(frame: Pose, pose: Pose): WrittenElement {
  const local = compose(invert(frame), pose);
  const rpy = toRpy(local.quaternion);
  const turned = rpy.some((angle) => Math.abs(angle) > 1e-10);
  return element('origin', { xyz: local.position, rpy: turned ? rpy : undefined });
}

function inertial({ frame, mass }: DesignPart): WrittenElement {
  const [[ixx, ixy, ixz], [, iyy, iyz], [, , izz]] = rotateTensor(
    conjugate(frame.quaternion),
    mass.inertia,
  );
  return element('inertial', {}, [
    element('origin', { xyz: toInner(frame, mass.com) }),
    element('mass', { value: mass.mass }),
    element('inertia', { ixx, ixy, ixz, iyy, iyz, izz }),
  ]);
}

function solid(frame: Pose, { pose, geometry }: PartSolid): WrittenElement[] {
  const { type, ...sizes } = geometry;
  const attributes = 'mesh' in sizes ? { filename: meshPath(sizes.name) } : sizes;
  return [origin(frame, pose), element('geometry', {}, [element(type, attributes)])];
}

type PartsByName = Readonly<Record<string, DesignPart>>;

/** What tells a viewer how a visual changes shape. Other readers of URDF pass over it. */
function hints({ span, coil }: Visual, named: PartsByName): WrittenElement[] {
  if (span) {
    return [element('span', { link: span.part, xyz: toInner(named[span.part].frame, span.point) })];
  }
  if (!coil) return [];
  const { radius, wireRadius, length, turns } = coil;
  return [element('coil', { radius, wire_radius: wireRadius, length, turns })];
}

function link(part: DesignPart, named: PartsByName): WrittenElement {
  const visuals = part.draw().map((visual) => {
    const material = element('material', { name: visual.material });
    return element('visual', {}, [...solid(part.frame, visual), material, ...hints(visual, named)]);
  });
  const collisions = (part.collisions ?? []).map((collision) =>
    element('collision', {}, solid(part.frame, collision)),
  );
  return element('link', { name: part.name }, [inertial(part), ...visuals, ...collisions]);
}

function joint(part: DesignPart, mount: Mount, parent: DesignPart): WrittenElement {
  const { type, axis, limit, spring, damping, mimic } = mount;
  const children = [
    element('parent', { link: parent.name }),
    element('child', { link: part.name }),
    origin(parent.frame, part.frame),
  ];
  if (axis) children.push(element('axis', { xyz: unrotate(part.frame.quaternion, axis) }));
  if (limit) children.push(element('limit', { ...limit, velocity: VELOCITY_LIMIT }));
  if (spring || damping) {
    const attributes = { stiffness: spring?.stiffness, spring_mount: spring?.rest, damping };
    children.push(element('dynamics', attributes));
  }
  if (mimic) {
    const attributes = { joint: jointName(mimic.leader), multiplier: mimic.multiplier };
    children.push(element('mimic', attributes));
  }
  return element('joint', { name: jointName(part.name), type }, children);
}

function closure({ part1, part2, point, axes }: PartClosure, frame: Pose): WrittenElement {
  const attributes = { body1: part1, body2: part2, anchor: toInner(frame, point) };
  if (!axes) return element('pin', attributes);
  const blocked = axes.map((axis) => element('axis', { xyz: unrotate(frame.quaternion, axis) }));
  return element('equality', attributes, blocked);
}

/** The parts that hang on `parent`, and theirs in turn: the order of `nominal_config`. */
export function depthFirst(parts: readonly DesignPart[], parent: string | undefined): DesignPart[] {
  const children = parts.filter((part) => part.mount?.parent === parent);
  return children.flatMap((child) => [child, ...depthFirst(parts, child.name)]);
}

function nominalConfig(parts: readonly DesignPart[], base: Pose): number[] {
  const [x, y, z, w] = base.quaternion;
  const coordinates = parts.flatMap(({ mount }) => {
    if (!mount) return [];
    return mount.type === 'spherical' ? [1, 0, 0, 0] : [0];
  });
  return [...base.position, w, x, y, z, ...coordinates];
}

/** `stance` is the table's frame in the world; `settings` are the children of `<wishbone>`. */
export function writeUrdf(
  { name, body }: DesignTable,
  assembly: Assembly,
  stance: Pose,
  settings: readonly WrittenElement[],
): string {
  const parts = depthFirst(assembly.parts, undefined);
  const named = Object.fromEntries(parts.map((part) => [part.name, part]));
  const looks = Object.entries(palette(body.paint, body.accent));
  const materials = looks.map(([material, { colour, ...finish }]) =>
    element('material', { name: material }, [
      element('color', { rgba: [...colour, 1] }),
      element('finish', finish),
    ]),
  );
  const tree = parts.flatMap((part) => [
    ...(part.mount ? [joint(part, part.mount, named[part.mount.parent])] : []),
    link(part, named),
  ]);
  const constraints = element(
    'constraints',
    { nominal_config: nominalConfig(parts, compose(stance, parts[0].frame)) },
    assembly.loops.map((loop) => closure(loop, named[loop.part1].frame)),
  );
  const vehicle = element('wishbone', { version: SETTINGS_VERSION }, settings);
  const robot = element('robot', { name }, [...materials, ...tree, constraints, vehicle]);
  return writeXml(robot, 'Generated from a design table. Edit the table, not this file.');
}
