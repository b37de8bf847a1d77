// The springs, dampers and anti-roll bars of <wishbone>.

import type { Joint } from '../../model/model.ts';
import type {
  AxleChoice,
  BarSettings,
  DamperSettings,
  Mounting,
  SpringSettings,
  SuspensionSettings,
  Table,
} from '../../model/suspension.ts';
import { snakeCase } from '../../model/text.ts';
import { NOT_NEGATIVE, POSITIVE, type XmlElement } from '../element.ts';
import type { ElementTree } from '../tree.ts';
import { allowOnly, findAxisJoint, readEachOnce, readNumbers, refuseTogether } from './strict.ts';

export const SUSPENSION_TAGS = ['spring', 'damper', 'anti_roll_bar'];

const MOUNTING = ['joint', 'axle'];
const DAMPER = {
  bump: NOT_NEGATIVE,
  rebound: NOT_NEGATIVE,
  knee: POSITIVE,
  fastBump: NOT_NEGATIVE,
  fastRebound: NOT_NEGATIVE,
};

function readAxle(element: XmlElement): AxleChoice {
  const axle = element.requiredText('axle');
  if (axle === 'front' || axle === 'rear') return axle;
  if (/^[1-9]\d?$/.test(axle)) return Number(axle);
  throw element.error(`axle="${axle}" must be "front", "rear", or a number from 1 at the front`);
}

function readMounting(element: XmlElement, joints: readonly Joint[], tree: ElementTree): Mounting {
  const { source } = element;
  if (element.has('joint') === element.has('axle'))
    throw element.error('it needs either joint or axle');
  if (element.has('axle')) return { axle: readAxle(element), source };
  return { joint: findAxisJoint(element, joints, tree), source };
}

/** Pairs of numbers, of which the first are `across`. The origin is added if it is not there. */
function readTable(element: XmlElement, across: string): Table {
  const numbers = element.numbers('table')!;
  if (numbers.length === 0 || numbers.length % 2 === 1) {
    throw element.error(`table needs pairs of ${across} and force, not ${numbers.length} numbers`);
  }
  const points = numbers.flatMap((x, i) => (i % 2 === 0 ? [[x, numbers[i + 1]] as const] : []));
  points.forEach(([x, force], i) => {
    if (i > 0 && x <= points[i - 1][0]) {
      throw element.error(`in table, the ${across} ${x} must be above the one before it`);
    }
    if (force !== 0 && Math.sign(force) !== Math.sign(x)) {
      throw element.error(`in table, the force ${force} must have the sign of its ${across}, ${x}`);
    }
  });
  const others = points.filter(([x]) => x !== 0);
  if (others.length === 0) throw element.error(`table needs a ${across} other than 0`);
  return [...others, [0, 0] as const].toSorted((a, b) => a[0] - b[0]);
}

function readSpring(
  element: XmlElement,
  joints: readonly Joint[],
  tree: ElementTree,
): SpringSettings {
  const numbers = readNumbers(element, { endStiffness: POSITIVE }, [...MOUNTING, 'table']);
  const mounting = readMounting(element, joints, tree);
  if (element.has('table') === element.has('end_stiffness')) {
    throw element.error('it needs either end_stiffness or table');
  }
  if (!element.has('table')) return { ...mounting, ...numbers };
  const table = readTable(element, 'compression');
  const falling = table.find(([, force], i) => i > 0 && force < table[i - 1][1]);
  if (falling) throw element.error(`in table, the force falls at the compression ${falling[0]}`);
  return { ...mounting, table };
}

function readDamper(
  element: XmlElement,
  joints: readonly Joint[],
  tree: ElementTree,
): DamperSettings {
  const rates = readNumbers(element, DAMPER, [...MOUNTING, 'table', 'file']);
  const mounting = readMounting(element, joints, tree);
  const rateNames = Object.keys(DAMPER).map(snakeCase);
  refuseTogether(element, 'file', ['table', ...rateNames]);
  refuseTogether(element, 'table', rateNames);
  if (element.has('file')) return { ...mounting, file: element.requiredText('file') };
  if (element.has('table')) {
    const table = readTable(element, 'velocity');
    if (table[0][0] < 0 && table.at(-1)![0] > 0) return { ...mounting, table };
    throw element.error('table needs both rebound, at negative velocities, and bump');
  }
  if (Object.keys(rates).length === 0) throw element.error('it needs bump, rebound, table or file');
  if (element.has('knee') !== (element.has('fast_bump') || element.has('fast_rebound'))) {
    throw element.error('knee goes with fast_bump or fast_rebound, and they with it');
  }
  return { ...mounting, ...rates };
}

function readBar(element: XmlElement): BarSettings {
  allowOnly(element, ['axle', 'stiffness']);
  const stiffness = element.requiredNumber('stiffness', NOT_NEGATIVE);
  return { axle: readAxle(element), stiffness, source: element.source };
}

/** Nothing if `block` has none of them. */
export function readSuspension(
  block: XmlElement,
  joints: readonly Joint[],
  tree: ElementTree,
): { suspension?: SuspensionSettings } {
  const springs = block.all('spring').map((element) => readSpring(element, joints, tree));
  const dampers = block.all('damper').map((element) => readDamper(element, joints, tree));
  const bars = readEachOnce(block.all('anti_roll_bar'), readBar, ({ axle }) =>
    axle === 'front' ? 1 : axle,
  );
  const count = springs.length + dampers.length + bars.length;
  return count === 0 ? {} : { suspension: { springs, dampers, bars } };
}
