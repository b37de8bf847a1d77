import { NO_ROTATION } from '../math/quat.ts';
import { UNIT_X, UNIT_Y, UNIT_Z, type Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import type { Joint, JointType, Mimic } from '../model/model.ts';
import { NOT_NEGATIVE, type XmlElement } from './element.ts';
import { IMPLIED, NO_LIMIT } from './marks.ts';
import { readOrigin } from './origin.ts';
import type { Reading } from './reading.ts';
import type { Warnings } from './warnings.ts';

/** A joint of several stages is read as its last one, and `compound.ts` adds the others. */
const JOINT_TYPES = new Map<string, JointType>([
  ['fixed', 'fixed'],
  ['revolute', 'revolute'],
  ['continuous', 'revolute'],
  ['prismatic', 'prismatic'],
  ['spherical', 'spherical'],
  ['ball', 'spherical'],
  ['floating', 'spherical'],
  ['planar', 'revolute'],
  ['universal', 'revolute'],
  ['screw', 'revolute'],
]);

/** The types that one number describes. */
const SINGLE = new Set(['revolute', 'continuous', 'prismatic', 'screw']);

/** rad/s or m/s. URDF demands a velocity limit, so files write a large one to mean none. */
const NOMINAL_VELOCITY_LIMIT = 50;

type Limits = Pick<Joint, 'lower' | 'upper' | 'effortLimit' | 'velocityLimit'>;

const UNLIMITED: Limits = { lower: -Infinity, upper: Infinity, effortLimit: Infinity };

/** True for the joints that have one coordinate. */
export function hasAxis(type: JointType): boolean {
  return type === 'revolute' || type === 'prismatic';
}

function readType(element: XmlElement): JointType {
  const name = element.requiredText('type');
  const type = JOINT_TYPES.get(name);
  if (type) return type;
  const known = [...JOINT_TYPES.keys()].join(', ');
  throw element.error(`type="${name}" is not supported; the types are ${known}`);
}

function readAxis(element: XmlElement, type: JointType): Vec3 {
  const axis = element.child('axis');
  const declared = element.text('type');
  // Files copy this attribute from <origin>. Only one that would turn the axis is worth a warning.
  if (/^[0.\s]*$/.test(axis?.attributes.get('rpy') ?? '')) axis?.skipAttributes('rpy');
  if (hasAxis(type) && declared !== 'universal') {
    const isDrakePlane = element.tag === 'drake:joint' && declared === 'planar';
    return axis?.direction('xyz') ?? (isDrakePlane ? UNIT_Z : UNIT_X);
  }
  if (declared === 'universal') return UNIT_Y;
  axis?.skipAttributes('xyz');
  return UNIT_X;
}

/** `none` for a limit that is missing, or so large that it stands for none. */
export function finiteLimit(value: number | undefined, none: number): number {
  return value === undefined || Math.abs(value) >= NO_LIMIT ? none : value;
}

export function readRateLimits(
  limit: XmlElement,
  moves: boolean,
  warnings: Warnings,
): Partial<Limits> {
  const velocityLimit = finiteLimit(limit.number('velocity'), Infinity);
  if (moves && velocityLimit > 0 && velocityLimit < NOMINAL_VELOCITY_LIMIT) {
    warnings.add(limit.source, 'the velocity limit is not enforced');
  }
  for (const name of ['acceleration', 'deceleration', 'jerk']) {
    if (limit.number(name)) warnings.add(limit.source, `the ${name} limit is not enforced`);
  }
  // Gazebo writes a negative effort for no limit.
  const effort = finiteLimit(limit.number('effort'), -1);
  return {
    effortLimit: effort < 0 ? Infinity : effort,
    ...(velocityLimit >= 0 && velocityLimit < Infinity && { velocityLimit }),
  };
}

/**
 * Before URDF 1.2 a missing stop is at 0. Files that leave out both mean a free joint, though, and
 * not one that is locked there.
 */
function readStops(
  joint: XmlElement,
  limit: XmlElement | undefined,
  { robot, warnings }: Reading,
): Pick<Limits, 'lower' | 'upper'> {
  let lower = limit?.number('lower');
  let upper = limit?.number('upper');
  const { source } = limit ?? joint;
  const isOld = Number.parseFloat(robot.text('version') ?? '1') < 1.2;
  if (isOld && lower === undefined && upper === undefined) {
    warnings.add(source, 'without lower and upper limits, the joint is taken to have no stop');
  } else if (isOld && (lower === undefined || upper === undefined)) {
    warnings.add(source, `${lower === undefined ? 'lower' : 'upper'} is missing, so it is 0`);
    lower ??= 0;
    upper ??= 0;
  }
  const stops = { lower: finiteLimit(lower, -Infinity), upper: finiteLimit(upper, Infinity) };
  if (stops.lower > stops.upper) {
    throw new InputError(`lower="${lower}" is above upper="${upper}"`, source);
  }
  if (stops.lower === stops.upper) {
    warnings.add(source, 'lower equals upper, so the joint cannot move');
  }
  return stops;
}

function readLimits(element: XmlElement, reading: Reading): Limits {
  const type = element.requiredText('type');
  const limit = element.child('limit');
  const free = {
    ...UNLIMITED,
    ...(limit && readRateLimits(limit, type !== 'fixed', reading.warnings)),
  };
  if (type === 'revolute' || type === 'prismatic') {
    return { ...free, ...readStops(element, limit, reading) };
  }
  const stops = [limit?.number('lower'), limit?.number('upper')];
  if (limit && type !== 'fixed' && type !== 'continuous' && stops.some(Boolean)) {
    reading.warnings.add(limit.source, `the limits of a ${type} joint are not enforced`);
  }
  return free;
}

function readMimic(element: XmlElement, { tree, warnings }: Reading): Mimic | undefined {
  const mimic = element.child('mimic');
  if (!mimic) return undefined;
  const type = element.requiredText('type');
  if (type === 'fixed') {
    mimic.skip();
    warnings.add(mimic.source, 'the <mimic> of a fixed joint is ignored');
    return undefined;
  }
  if (!SINGLE.has(type)) throw mimic.error(`a ${type} joint cannot follow another`);
  const leader = tree.jointNames.find(mimic, 'joint');
  const leaderType = tree.joints[leader].requiredText('type');
  if (!SINGLE.has(leaderType)) throw mimic.error(`a ${leaderType} joint cannot be followed`);
  const multiplier = mimic.number('multiplier') ?? 1;
  return { leader, multiplier, offset: mimic.number('offset') ?? 0 };
}

/** For three stages. Drake gives a planar joint three values: along x, along y and turning. */
export function readDampings(joint: XmlElement): Vec3 {
  const dynamics = joint.child('dynamics');
  if (joint.text('type') === 'planar' && dynamics?.numbers('damping')?.length === 3) {
    return dynamics.requiredSize('damping');
  }
  const damping = dynamics?.number('damping', NOT_NEGATIVE) ?? 0;
  return [damping, damping, damping];
}

export function readLosses(
  element: XmlElement,
  warnings: Warnings,
): Pick<Joint, 'damping' | 'friction'> {
  const declared = element.requiredText('type');
  let friction = element.child('dynamics')?.number('friction', NOT_NEGATIVE) ?? 0;
  if (friction > 0 && declared !== 'fixed' && !SINGLE.has(declared)) {
    warnings.add(element.source, `friction on a ${declared} joint is ignored`);
    friction = 0;
  }
  return { damping: readDampings(element)[2], friction };
}

/** `declared` is the joint's element. `place` is where the file gives the armature. */
export function withArmature(
  joint: Joint,
  declared: XmlElement,
  armature: number,
  place: XmlElement,
): Joint {
  const type = declared.requiredText('type');
  if (armature === 0 || type === 'fixed') return joint;
  if (!SINGLE.has(type) && type !== 'spherical' && type !== 'ball') {
    throw place.error(`a ${type} joint cannot have a rotor_inertia; write a joint for each motor`);
  }
  return { ...joint, armature };
}

/** Standard URDF has no springs: those are left to the dialects. */
export function readJoint(index: number, reading: Reading): Joint {
  const { tree, warnings } = reading;
  const element = tree.joints[index];
  const type = readType(element);
  const mimic = readMimic(element, reading);
  return {
    name: element.requiredText('name'),
    type,
    parent: tree.linkNames.find(element.requiredChild('parent'), 'link'),
    child: index + 1,
    origin: readOrigin(element),
    axis: readAxis(element, type),
    ...readLimits(element, reading),
    stiffness: 0,
    springRest: type === 'spherical' ? NO_ROTATION : 0,
    ...readLosses(element, warnings),
    ...(mimic && { mimic }),
    ...(element.text(IMPLIED) && { implied: true }),
    source: element.source,
  };
}
