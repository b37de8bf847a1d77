import { DivergenceError, type World } from '../src/index.ts';
import { NotApplicable, TestAborted } from './aborted.ts';
import { checkBraking } from './braking.ts';
import { withoutResult, type Check } from './check.ts';
import { checkCornering } from './cornering.ts';
import { checkHeave } from './heave.ts';
import { checkLap } from './lap.ts';
import { checkPower } from './power.ts';
import { checkRoll } from './roll.ts';
import { checkSoil, SOIL_CHECKS } from './soil.ts';
import { checkStatics } from './statics.ts';
import { checkSteering } from './steering.ts';
import { withoutStiction, type Subject } from './subject.ts';
import { checkUndersteer } from './understeer.ts';

/** In the order of the report. */
export const GROUP_NAMES = [
  'statics',
  'heave',
  'steering',
  'cornering',
  'roll',
  'understeer',
  'braking',
  'power',
  'soil',
  'lap',
] as const;
export type GroupName = (typeof GROUP_NAMES)[number];

interface Group {
  /** Its checks' ids, after the group's name and a dot. */
  readonly checks: readonly string[];
  /** About how many seconds it simulates. */
  readonly length: number;
  run(subject: Subject, loadWorld: () => World): Promise<Check[]>;
}

const GROUPS: Record<GroupName, Group> = {
  statics: {
    checks: ['weight', 'front-axle', 'tyre-spring.front', 'tyre-spring.rear'],
    length: 3,
    run: checkStatics,
  },
  heave: { checks: ['depth', 'time', 'return'], length: 4, run: checkHeave },
  steering: { checks: ['linkage', 'ackermann', 'rack'], length: 7, run: checkSteering },
  cornering: { checks: ['roll-moment'], length: 5, run: checkCornering },
  roll: { checks: ['stiffness'], length: 3, run: checkRoll },
  understeer: { checks: ['gradient'], length: 3, run: checkUndersteer },
  braking: { checks: ['load-transfer', 'distance'], length: 4, run: checkBraking },
  power: { checks: ['coast-down', 'top-speed', 'energy'], length: 8, run: checkPower },
  soil: { checks: SOIL_CHECKS, length: 19, run: checkSoil },
  lap: {
    checks: ['distance', 'time', 'upright', 'loop-closure', 'props'],
    length: 65,
    run: (subject, loadWorld) => checkLap(subject, loadWorld()),
  },
};

export function longestFirst(names: readonly GroupName[]): GroupName[] {
  return names.toSorted((a, b) => GROUPS[b].length - GROUPS[a].length);
}

export function skipGroup(name: GroupName, reason: string): Check[] {
  return GROUPS[name].checks.map((check) => withoutResult(`${name}.${check}`, 'skipped', reason));
}

/** A group that diverges, or that breaks off, fails all of its checks. All apply to the buggy. */
export async function runGroup(
  name: GroupName,
  subject: Subject,
  loadWorld: () => World,
): Promise<Check[]> {
  const group = GROUPS[name];
  try {
    // The lap is compared with no prediction, so it is driven as the file has the car.
    return await group.run(name === 'lap' ? subject : withoutStiction(subject), loadWorld);
  } catch (error) {
    if (error instanceof NotApplicable && !subject.bundled) return skipGroup(name, error.message);
    if (!(error instanceof TestAborted || error instanceof DivergenceError)) throw error;
    return group.checks.map((check) => withoutResult(`${name}.${check}`, 'fail', error.message));
  }
}
