// What `PowerSettings` may hold. The URDF's reader and the design table's share these rules.

import { DIFFERENTIAL_TYPES, DIFFERENTIALS, type PowerSettings } from './power-settings.ts';

export type Rule =
  | { readonly kind: 'number' | 'list'; readonly text: string; holds(value: number): boolean }
  | { readonly kind: 'word'; readonly words: readonly string[] }
  | { readonly kind: 'switch' };

export type PowerSection = keyof PowerSettings;

function between(lower: number, upper: number, kind: 'number' | 'list' = 'number'): Rule {
  const holds = (value: number): boolean => value >= lower && value <= upper;
  return { kind, text: `from ${lower} to ${upper}`, holds };
}

const POSITIVE: Rule = { kind: 'number', text: 'above 0', holds: (value) => value > 0 };
const NOT_NEGATIVE: Rule = { kind: 'number', text: '0 or more', holds: (value) => value >= 0 };
const SWITCH: Rule = { kind: 'switch' };
const SPEED = between(10, 200_000);
const RATIO = between(0.01, 1000);
const EFFICIENCY = between(0.5, 1);
const DIFFERENTIAL = {
  type: { kind: 'word', words: DIFFERENTIAL_TYPES },
  preload: NOT_NEGATIVE,
  powerLock: between(0, 1),
  coastLock: between(0, 1),
} as const;

export const POWER_RULES: {
  readonly [Name in PowerSection]-?: Record<keyof NonNullable<PowerSettings[Name]>, Rule>;
} = {
  engine: {
    curveRpm: between(0, 200_000, 'list'),
    curveTorque: { ...POSITIVE, kind: 'list' },
    inertia: POSITIVE,
    idleRpm: SPEED,
    limitRpm: SPEED,
    brakingTorque: NOT_NEGATIVE,
  },
  motor: {
    torque: POSITIVE,
    power: POSITIVE,
    inertia: POSITIVE,
    limitRpm: SPEED,
    regenerationTorque: NOT_NEGATIVE,
    efficiency: EFFICIENCY,
  },
  clutch: { torque: POSITIVE, launchRpm: SPEED },
  gearbox: {
    ratios: between(0.01, 1000, 'list'),
    reverseRatio: RATIO,
    finalDrive: RATIO,
    efficiency: EFFICIENCY,
    shiftTime: between(0, 5),
    manual: SWITCH,
  },
  frontDifferential: DIFFERENTIAL,
  centreDifferential: DIFFERENTIAL,
  rearDifferential: DIFFERENTIAL,
  assists: {
    abs: SWITCH,
    tractionControl: SWITCH,
    steeringLimit: SWITCH,
    countersteer: SWITCH,
    selfRighting: SWITCH,
    absSlip: between(0.1, 5),
    tractionSlip: between(0.1, 10),
    steeringSlip: between(0.1, 5),
    countersteerGain: between(0, 2),
    rightingDelay: between(0, 60),
  },
};

export const POWER_SECTIONS = Object.keys(POWER_RULES) as PowerSection[];

/** Values that are each in range, but do not go together. */
export interface Conflict {
  readonly section: PowerSection;
  readonly cause: string;
}

/** How a file spells a field or section. */
type Spell = (name: string) => string;

function ascends(values: readonly number[]): boolean {
  return values.every((value, i) => i === 0 || value > values[i - 1]);
}

function engineConflict({ engine = {} }: PowerSettings, spell: Spell): string | undefined {
  const { curveRpm = [], curveTorque = [], idleRpm, limitRpm = curveRpm.at(-1) } = engine;
  if (curveRpm.length !== curveTorque.length) {
    const speeds = `${spell('curveRpm')} has ${curveRpm.length} numbers`;
    return `${speeds} and ${spell('curveTorque')} has ${curveTorque.length}; they go in pairs`;
  }
  if (curveRpm.length === 1) return `${spell('curveRpm')} needs two numbers or more`;
  if (!ascends(curveRpm)) return `each number in ${spell('curveRpm')} must be above the last`;
  if (idleRpm !== undefined && limitRpm !== undefined && 2 * idleRpm > limitRpm) {
    return `${spell('idleRpm')} must be at most half of ${spell('limitRpm')}, ${limitRpm}`;
  }
  return undefined;
}

function gearboxConflict({ gearbox, motor }: PowerSettings, spell: Spell): string | undefined {
  const { ratios = [], reverseRatio } = gearbox ?? {};
  if (!ascends(ratios.toReversed())) {
    return `each number in ${spell('ratios')} must be below the last`;
  }
  if (motor && ratios.length > 1) return `a motor takes one number in ${spell('ratios')}`;
  if (motor && reverseRatio !== undefined) {
    return `${spell('reverseRatio')} is for an engine; a motor turns backwards`;
  }
  return undefined;
}

function clutchConflict(settings: PowerSettings, spell: Spell): string | undefined {
  const launchRpm = settings.clutch?.launchRpm;
  if (launchRpm === undefined) return undefined;
  if (!settings.engine) return `${spell('launchRpm')} is for an engine, not a motor`;
  const { curveRpm, idleRpm = 0, limitRpm = curveRpm?.at(-1) ?? Infinity } = settings.engine;
  if (launchRpm >= 1.5 * idleRpm && launchRpm < limitRpm) return undefined;
  const least = `at least 1.5 times the engine's ${spell('idleRpm')}`;
  return `${spell('launchRpm')} must be ${least}, and below its ${spell('limitRpm')}`;
}

export function findConflict(settings: PowerSettings, spell: Spell): Conflict | undefined {
  if (settings.engine && settings.motor) {
    return { section: 'motor', cause: 'a car has an engine or a motor, not both' };
  }
  const orphan = (['clutch', 'gearbox', ...DIFFERENTIALS] as const).find((name) => settings[name]);
  if (orphan && !settings.engine && !settings.motor) {
    const cause = 'it needs an engine or a motor; without one, each hub has a motor of its own';
    return { section: orphan, cause };
  }
  for (const section of DIFFERENTIALS) {
    const { type = 'limited-slip', ...locks } = settings[section] ?? {};
    const [field] = Object.keys(locks);
    if (type !== 'limited-slip' && field) {
      return { section, cause: `${spell(field)} is for the type limited-slip, not ${type}` };
    }
  }
  const finders = { engine: engineConflict, gearbox: gearboxConflict, clutch: clutchConflict };
  for (const [section, find] of Object.entries(finders)) {
    const cause = find(settings, spell);
    if (cause) return { section: section as PowerSection, cause };
  }
  return undefined;
}
