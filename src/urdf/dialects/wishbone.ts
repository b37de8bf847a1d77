// Our own element, <wishbone>. It is strict: a misspelt name would quietly give another car.

import type { Joint, Model } from '../../model/model.ts';
import {
  SETTINGS_VERSION,
  type AeroParameters,
  type BrakeParameters,
  type DriveParameters,
  type SteeringSettings,
  type StopSettings,
  type TyreParameters,
  type TyreSettings,
} from '../../model/settings.ts';
import { NOT_NEGATIVE, POSITIVE, type Range, type XmlElement } from '../element.ts';
import { hasAxis } from '../joint.ts';
import type { Reading } from '../reading.ts';
import type { Tree } from '../tree.ts';
import { POWER_TAGS, readPower } from './wishbone-power.ts';

type Ranges<Parameters> = Readonly<Record<keyof Parameters, Range>>;

const SHARE: Range = { text: 'from 0 to 1', holds: (value) => value >= 0 && value <= 1 };
const BELOW_ONE: Range = { text: 'from 0, below 1', holds: (value) => value >= 0 && value < 1 };
const FRACTION: Range = { text: 'above 0, below 1', holds: (value) => value > 0 && value < 1 };
const ACUTE: Range = {
  text: 'above 0, below π/2 (in radians)',
  holds: (value) => value > 0 && value < Math.PI / 2,
};

const TYRE: Ranges<TyreParameters> = {
  radius: POSITIVE,
  width: POSITIVE,
  radialStiffness: POSITIVE,
  radialDamping: NOT_NEGATIVE,
  lateralStiffness: POSITIVE,
  lateralDamping: NOT_NEGATIVE,
  longitudinalStiffness: POSITIVE,
  longitudinalDamping: NOT_NEGATIVE,
  grip: POSITIVE,
  slidingGrip: FRACTION,
  peakSlipRatio: FRACTION,
  peakSlipAngle: ACUTE,
  ratedLoad: POSITIVE,
  loadSensitivity: BELOW_ONE,
  rollingResistance: BELOW_ONE,
};
const DRIVE: Ranges<DriveParameters> = {
  torque: NOT_NEGATIVE,
  power: POSITIVE,
  frontShare: SHARE,
  topSpeed: POSITIVE,
  reverseSpeed: POSITIVE,
};
const BRAKES: Ranges<BrakeParameters> = {
  torque: NOT_NEGATIVE,
  frontShare: SHARE,
  handbrakeTorque: NOT_NEGATIVE,
};
const STEERING = { stiffness: POSITIVE, damping: NOT_NEGATIVE };
const AERO: Ranges<AeroParameters> = {
  dragArea: NOT_NEGATIVE,
  downforceArea: { text: 'a number', holds: Number.isFinite },
  frontShare: SHARE,
};

export function snakeCase(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function allowOnly(element: XmlElement, attributes: string[], tags: string[] = []): void {
  const attribute = [...element.attributes.keys()].find((name) => !attributes.includes(name));
  if (attribute !== undefined) {
    throw element.error(`unknown attribute ${attribute}; it takes ${attributes.join(', ')}`);
  }
  const child = element.children.find(({ tag }) => !tags.includes(tag));
  if (child) {
    const allowed = tags.map((tag) => `<${tag}>`).join(', ') || 'attributes only';
    throw child.error(`unknown element; <${element.tag}> takes ${allowed}`);
  }
  if (element.content) throw element.error(`unexpected text "${element.content}"`);
}

/** The numbers that an element gives. `others` are the attributes that its caller reads. */
function readNumbers<Field extends string>(
  element: XmlElement | undefined,
  ranges: Readonly<Record<Field, Range>>,
  others: string[] = [],
): Partial<Record<Field, number>> {
  const values: Partial<Record<Field, number>> = {};
  if (!element) return values;
  const fields = Object.keys(ranges) as Field[];
  allowOnly(element, [...others, ...fields.map(snakeCase)]);
  for (const field of fields) {
    const value = element.number(snakeCase(field), ranges[field]);
    if (value !== undefined) values[field] = value;
  }
  return values;
}

/** Reads each element, and refuses a second one about the same thing. */
function readEachOnce<Entry>(
  elements: readonly XmlElement[],
  read: (element: XmlElement) => Entry,
  subject: (entry: Entry) => unknown,
): Entry[] {
  const seen = new Map<unknown, XmlElement>();
  return elements.map((element) => {
    const entry = read(element);
    const earlier = seen.get(subject(entry));
    if (earlier)
      throw element.error(`it repeats the <${earlier.tag}> on line ${earlier.source.line}`);
    seen.set(subject(entry), element);
    return entry;
  });
}

function findAxisJoint(element: XmlElement, joints: readonly Joint[], tree: Tree): number {
  const index = tree.jointNames.find(element, 'joint');
  const { type } = joints[index];
  if (!hasAxis(type)) throw element.error(`the joint must be revolute or prismatic, not ${type}`);
  return index;
}

function readTyre(element: XmlElement, tree: Tree): TyreSettings {
  const tyre = { ...readNumbers(element, TYRE, ['wheel']), source: element.source };
  return element.has('wheel') ? { ...tyre, wheel: tree.linkNames.find(element, 'wheel') } : tyre;
}

function readSteering(block: XmlElement, joints: readonly Joint[], tree: Tree): SteeringSettings {
  const element = block.child('steering');
  const gains = readNumbers(element, STEERING, ['joint']);
  return element?.has('joint') ? { ...gains, joint: findAxisJoint(element, joints, tree) } : gains;
}

function readStop(element: XmlElement, joints: readonly Joint[], tree: Tree): StopSettings {
  allowOnly(element, ['joint', 'limit', 'length', 'force']);
  const index = findAxisJoint(element, joints, tree);
  const joint = joints[index];
  const limit = element.requiredText('limit');
  if (limit !== 'lower' && limit !== 'upper') {
    throw element.error(`limit="${limit}" must be "lower" or "upper"`);
  }
  if (!Number.isFinite(joint[limit])) throw element.error(`the joint has no ${limit} limit`);
  const length = element.requiredNumber('length', POSITIVE);
  if (length > joint.upper - joint.lower) {
    throw element.error(
      `length="${length}" is more than the joint's travel, from ${joint.lower} to ${joint.upper}`,
    );
  }
  return { joint: index, limit, length, force: element.requiredNumber('force', POSITIVE) };
}

export function readWishbone(model: Model, { robot, tree }: Reading): Model {
  const block = robot.child('wishbone');
  if (!block) return model;
  const version = block.requiredNumber('version', {
    text: 'a whole number from 1',
    holds: (value) => Number.isInteger(value) && value >= 1,
  });
  if (version > SETTINGS_VERSION) {
    throw block.error(
      `version ${version} is newer than this release reads (${SETTINGS_VERSION}); update Wishbone`,
    );
  }
  allowOnly(
    block,
    ['version'],
    ['tyre', 'drive', 'brakes', 'steering', 'aero', ...POWER_TAGS, 'stop'],
  );
  const settings = {
    tyres: readEachOnce(
      block.all('tyre'),
      (element) => readTyre(element, tree),
      (tyre) => tyre.wheel,
    ),
    drive: readNumbers(block.child('drive'), DRIVE),
    brakes: readNumbers(block.child('brakes'), BRAKES),
    steering: readSteering(block, model.joints, tree),
    aero: readNumbers(block.child('aero'), AERO),
    power: readPower(block, allowOnly),
    stops: readEachOnce(
      block.all('stop'),
      (element) => readStop(element, model.joints, tree),
      (stop) => `${stop.joint} ${stop.limit}`,
    ),
  };
  return { ...model, settings };
}
