import { element, writeXml, type XmlElement } from '../formats/xml.ts';
import { rotateTensor } from '../math/mat3.ts';
import { compose, invert, toInner, type Pose } from '../math/pose.ts';
import { conjugate, fromRpy, multiply, rotate, unrotate, type Quat } from '../math/quat.ts';
import { UNIT_X, UNIT_Y, type Vec3 } from '../math/vec3.ts';
import { SETTINGS_VERSION } from '../model/settings.ts';
import {
  jointName,
  MATERIALS,
  type Assembly,
  type Loop,
  type Mount,
  type Part,
  type Solid,
} from './assembly.ts';

/** m/s or rad/s. URDF wants a cap on a limited joint; this one is never reached. */
const VELOCITY_LIMIT = 100;

/** A mesh's path from the URDF. */
export function meshPath(name: string): string {
  return `meshes/${name}.stl`;
}

function toRpy(rotation: Quat): Vec3 {
  const x = rotate(rotation, UNIT_X);
  const level = Math.hypot(x[0], x[1]);
  const yaw = level < 1e-9 ? 0 : Math.atan2(x[1], x[0]);
  const pitch = Math.atan2(-x[2], level);
  const y = rotate(multiply(conjugate(fromRpy([0, pitch, yaw])), rotation), UNIT_Y);
  return [Math.atan2(y[2], y[1]), pitch, yaw];
}

function origin(frame: Pose, pose: Pose): XmlElement {
  const local = compose(invert(frame), pose);
  const rpy = toRpy(local.quaternion);
  const turned = rpy.some((angle) => Math.abs(angle) > 1e-10);
  return element('origin', { xyz: local.position, rpy: turned ? rpy : undefined });
}

function inertial({ frame, mass }: Part): XmlElement {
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

function solid(frame: Pose, { pose, geometry }: Solid): XmlElement[] {
  const { type, ...sizes } = geometry;
  const attributes = 'mesh' in sizes ? { filename: meshPath(sizes.name) } : sizes;
  return [origin(frame, pose), element('geometry', {}, [element(type, attributes)])];
}

function link(part: Part): XmlElement {
  const visuals = part.visuals.map((visual) => {
    const material = element('material', { name: visual.material });
    return element('visual', {}, [...solid(part.frame, visual), material]);
  });
  const collisions = (part.collisions ?? []).map((collision) =>
    element('collision', {}, solid(part.frame, collision)),
  );
  return element('link', { name: part.name }, [inertial(part), ...visuals, ...collisions]);
}

function joint(part: Part, mount: Mount, parent: Part): XmlElement {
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

function closure({ part1, part2, point, axes }: Loop, frame: Pose): XmlElement {
  const attributes = { body1: part1, body2: part2, anchor: toInner(frame, point) };
  if (!axes) return element('pin', attributes);
  const blocked = axes.map((axis) => element('axis', { xyz: unrotate(frame.quaternion, axis) }));
  return element('equality', attributes, blocked);
}

/** The parts that hang on `parent`, and theirs in turn: the order of `nominal_config`. */
function depthFirst(parts: readonly Part[], parent: string | undefined): Part[] {
  const children = parts.filter((part) => part.mount?.parent === parent);
  return children.flatMap((child) => [child, ...depthFirst(parts, child.name)]);
}

function nominalConfig(parts: readonly Part[], base: Pose): number[] {
  const [x, y, z, w] = base.quaternion;
  const coordinates = parts.flatMap(({ mount }) => {
    if (!mount) return [];
    return mount.type === 'spherical' ? [1, 0, 0, 0] : [0];
  });
  return [...base.position, w, x, y, z, ...coordinates];
}

/** `stance` is the table's frame in the world; `settings` are the children of `<wishbone>`. */
export function writeUrdf(
  name: string,
  assembly: Assembly,
  stance: Pose,
  settings: readonly XmlElement[],
): string {
  const parts = depthFirst(assembly.parts, undefined);
  const named = Object.fromEntries(parts.map((part) => [part.name, part]));
  const materials = Object.entries(MATERIALS).map(([material, rgba]) =>
    element('material', { name: material }, [element('color', { rgba })]),
  );
  const tree = parts.flatMap((part) =>
    part.mount ? [joint(part, part.mount, named[part.mount.parent]), link(part)] : [link(part)],
  );
  const constraints = element(
    'constraints',
    { nominal_config: nominalConfig(parts, compose(stance, parts[0].frame)) },
    assembly.loops.map((loop) => closure(loop, named[loop.part1].frame)),
  );
  const vehicle = element('wishbone', { version: SETTINGS_VERSION }, settings);
  const robot = element('robot', { name }, [...materials, ...tree, constraints, vehicle]);
  return writeXml(robot, 'Generated from a design table. Edit the table, not this file.');
}
