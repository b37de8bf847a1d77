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
import type { Reading } from '../reading.ts';
import type { ElementTree } from '../tree.ts';
import { allowOnly, findAxisJoint, readEachOnce, readNumbers, refuseTogether } from './strict.ts';
import { readSuspension, SUSPENSION_TAGS } from './wishbone-suspension.ts';
import { POWER_TAGS, readPower, warnOfUnusedDrive } from './wishbone-power.ts';

type Ranges<Parameters> = Readonly<Record<keyof Parameters, Range>>;

const SHARE: Range = { text: 'from 0 to 1', holds: (value) => value >= 0 && value <= 1 };
const BELOW_ONE: Range = { text: 'from 0, below 1', holds: (value) => value >= 0 && value < 1 };
const FRACTION: Range = { text: 'above 0, below 1', holds: (value) => value > 0 && value < 1 };
const ACUTE: Range = {
  text: 'above 0, below π/2 (in radians)',
  holds: (value) => value > 0 && value < Math.PI / 2,
};

const TYRE: Ranges<Omit<TyreParameters, 'fit'>> = {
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
  corneringCoefficient: POSITIVE,
  camberCoefficient: { text: 'from 0 to 5', holds: (value) => value >= 0 && value <= 5 },
  pneumaticTrail: {
    text: 'from 0 to 0.5 (in metres)',
    holds: (value) => value >= 0 && value <= 0.5,
  },
  rollingResistance: BELOW_ONE,
};
/** What a tyre's file takes the place of. */
const FRICTION = [
  'grip',
  'sliding_grip',
  'peak_slip_ratio',
  'peak_slip_angle',
  'rated_load',
  'load_sensitivity',
  'cornering_coefficient',
  'camber_coefficient',
  'pneumatic_trail',
];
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

/** `general` is the <tyre> that is for every wheel. */
function readTyre(element: XmlElement, tree: ElementTree, general?: XmlElement): TyreSettings {
  const numbers = readNumbers(element, TYRE, ['wheel', 'file']);
  refuseTogether(element, 'file', FRICTION);
  const overruled = FRICTION.find((name) => element.has(name));
  if (overruled && general?.has('file')) {
    throw element.error(
      `${overruled} has no effect beside the file on line ${general.source.line}`,
    );
  }
  return {
    ...numbers,
    ...(element.has('wheel') && { wheel: tree.linkNames.find(element, 'wheel') }),
    ...(element.has('file') && { file: element.requiredText('file') }),
    source: element.source,
  };
}

function readSteering(
  block: XmlElement,
  joints: readonly Joint[],
  tree: ElementTree,
): SteeringSettings {
  const element = block.child('steering');
  const gains = readNumbers(element, STEERING, ['joint']);
  return element?.has('joint') ? { ...gains, joint: findAxisJoint(element, joints, tree) } : gains;
}

function readStop(element: XmlElement, joints: readonly Joint[], tree: ElementTree): StopSettings {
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

export function readWishbone(model: Model, { robot, tree, warnings }: Reading): Model {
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
    ['tyre', 'drive', 'brakes', 'steering', 'aero', ...POWER_TAGS, 'stop', ...SUSPENSION_TAGS],
  );
  const general = block.all('tyre').find((element) => !element.has('wheel'));
  const settings = {
    ...readSuspension(block, model.joints, tree),
    tyres: readEachOnce(
      block.all('tyre'),
      (element) => readTyre(element, tree, general),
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
  warnOfUnusedDrive(block, settings.power, warnings);
  return { ...model, settings };
}
