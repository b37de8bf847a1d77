import { NO_ROTATION } from '../math/quat.ts';
import { UNIT_X, type Vec3 } from '../math/vec3.ts';
import type { Joint, JointType, Mimic } from '../model/model.ts';
import { NOT_NEGATIVE, type XmlElement } from './element.ts';
import { readOrigin } from './origin.ts';
import type { Tree } from './tree.ts';
import type { Warnings } from './warnings.ts';

const JOINT_TYPES = new Map<string, JointType>([
  ['fixed', 'fixed'],
  ['revolute', 'revolute'],
  ['continuous', 'revolute'],
  ['prismatic', 'prismatic'],
  ['spherical', 'spherical'],
]);

/** rad/s or m/s. URDF demands a velocity limit, so files write a large one to mean none. */
const NOMINAL_VELOCITY_LIMIT = 50;

type Limits = Pick<Joint, 'lower' | 'upper' | 'effortLimit'>;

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
  if (hasAxis(type)) return axis?.direction('xyz') ?? UNIT_X;
  axis?.skipAttributes('xyz');
  return UNIT_X;
}

function readLimits(element: XmlElement, type: JointType, warnings: Warnings): Limits {
  const limit = element.child('limit');
  const bounded = hasAxis(type) && element.text('type') !== 'continuous';
  const lower = limit?.number('lower');
  const upper = limit?.number('upper');
  if (bounded && (lower === undefined || upper === undefined)) {
    warnings.add((limit ?? element).source, 'a missing lower or upper limit is taken as no stop');
  }
  if (!limit) return UNLIMITED;

  const velocity = limit.number('velocity') ?? 0;
  if (type !== 'fixed' && velocity > 0 && velocity < NOMINAL_VELOCITY_LIMIT) {
    warnings.add(limit.source, 'the velocity limit is not enforced');
  }
  if (type === 'spherical' && (lower || upper)) {
    warnings.add(limit.source, 'the limits of a spherical joint are not enforced');
  }
  // Gazebo writes a negative effort for no limit.
  const effort = limit.number('effort') ?? -1;
  const effortLimit = effort < 0 ? Infinity : effort;
  if (!bounded) return { ...UNLIMITED, effortLimit };

  const limits = { lower: lower ?? -Infinity, upper: upper ?? Infinity, effortLimit };
  if (limits.lower > limits.upper) throw limit.error(`lower="${lower}" is above upper="${upper}"`);
  if (limits.lower === limits.upper) {
    warnings.add(limit.source, 'lower equals upper, so the joint cannot move');
  }
  return limits;
}

function readMimic(element: XmlElement, type: JointType, tree: Tree): Mimic | undefined {
  const mimic = element.child('mimic');
  if (!mimic) return undefined;
  if (!hasAxis(type)) throw mimic.error(`a ${type} joint cannot follow another`);
  const leader = tree.jointNames.find(mimic, 'joint');
  const leaderType = readType(tree.joints[leader]);
  if (!hasAxis(leaderType)) throw mimic.error(`a ${leaderType} joint cannot be followed`);
  const multiplier = mimic.number('multiplier') ?? 1;
  return { leader, multiplier, offset: mimic.number('offset') ?? 0 };
}

/** Standard URDF has no springs: those are left to the dialects. */
export function readJoint(index: number, tree: Tree, warnings: Warnings): Joint {
  const element = tree.joints[index];
  const type = readType(element);
  const dynamics = element.child('dynamics');
  let friction = dynamics?.number('friction', NOT_NEGATIVE) ?? 0;
  if (type === 'spherical' && friction > 0) {
    warnings.add(element.source, 'friction on a spherical joint is ignored');
    friction = 0;
  }
  const mimic = readMimic(element, type, tree);
  return {
    name: element.requiredText('name'),
    type,
    parent: tree.linkNames.find(element.requiredChild('parent'), 'link'),
    child: index + 1,
    origin: readOrigin(element),
    axis: readAxis(element, type),
    ...readLimits(element, type, warnings),
    stiffness: 0,
    springRest: type === 'spherical' ? NO_ROTATION : 0,
    damping: dynamics?.number('damping', NOT_NEGATIVE) ?? 0,
    friction,
    ...(mimic && { mimic }),
    source: element.source,
  };
}
