// A sheet's units and axes: as stated, or as its points leave no doubt. Otherwise we ask.

import type { Convention, Direction, LengthUnit } from '../design/design.ts';
import { dot, scale, sub, UNIT_AXES, type Vec3 } from '../math/vec3.ts';
import { InputError, type Source } from '../model/errors.ts';
import { quoted, type SheetCell } from './cells.ts';
import type { Statement } from './content.ts';
import { asLengthUnit, METRES } from './units.ts';

const DIRECTIONS: readonly Direction[] = ['x', 'y', 'z', '-x', '-y', '-z'];

/** Points as the sheet has them, by key. */
type RawPoints = ReadonlyMap<string, Vec3>;

/** m. Half the track of anything from a kart to a lorry. */
const HALF_TRACK = [0.35, 1.3];

/** Pairs of points of which the first lies ahead of the second, or above it. */
const ORDER: Readonly<Record<'forward' | 'up', readonly (readonly [string, string])[]>> = {
  forward: [
    ['lowerFront', 'lowerRear'],
    ['upperFront', 'upperRear'],
    ['trailingPivot', 'wheelCentre'],
  ],
  up: [
    ['upperOuter', 'lowerOuter'],
    ['upperLinkOuter', 'lowerLinkOuter'],
    ['wheelCentre', 'contactPatch'],
  ],
};

const TOPICS: readonly (readonly [RegExp, Statement['topic']])[] = [
  [/^(length )?units?:?$/i, 'units'],
  [/^forward( axis)?:?$/i, 'forward'],
  [/^up( axis)?:?$/i, 'up'],
];
const AXIS_PHRASE =
  /(?<![-−\w])([xyz])\b[\s(:=+]*(?:(?:is|axis|points|positive|mm|in|m)[\s,+]+)*(forward|rearward|backward|aft|up|down)/gi;

/** "x rearward, z up", in a title or a heading. */
export function axisStatements(text: string, source: Source): Statement[] {
  return [...text.matchAll(AXIS_PHRASE)].map(([, axis, way]) => ({
    topic: /up|down/i.test(way) ? 'up' : 'forward',
    text: (/up|forward/i.test(way) ? '' : '-') + axis,
    source,
  }));
}

export function readStatement(row: readonly SheetCell[], source: Source): Statement | undefined {
  const [name, text] = row.filter((cell) => cell !== '').map(String);
  const topic = TOPICS.find(([pattern]) => pattern.test(name))?.[1];
  return topic && text !== undefined ? { topic, text, source } : undefined;
}

function vectorOf(direction: Direction): Vec3 {
  return scale(UNIT_AXES['xyz'.indexOf(direction.at(-1)!)], direction.length > 1 ? -1 : 1);
}

/** The index of the coordinate that is neither forward nor up. */
export function lateralAxis({ forward, up }: Pick<Convention, 'forward' | 'up'>): number {
  return [...'xyz'].findIndex((axis) => !forward.endsWith(axis) && !up.endsWith(axis));
}

/** The sheet's directions of forward, outward and up. */
export function axesOf(convention: Omit<Convention, 'units'>): Vec3[] {
  const outward = scale(UNIT_AXES[lateralAxis(convention)], convention.side);
  return [vectorOf(convention.forward), outward, vectorOf(convention.up)];
}

/** What the statements on a topic agree on. */
function stated<T>(
  statements: readonly Statement[],
  topic: Statement['topic'],
  read: (text: string) => T | undefined,
  choices: readonly string[],
): T | undefined {
  const own = statements.filter((statement) => statement.topic === topic);
  for (const { text, source } of own) {
    if (read(text) === undefined) {
      throw new InputError(`${topic} is ${quoted(text)}; expected ${choices.join(', ')}`, source);
    }
    if (read(text) !== read(own[0].text)) {
      const cause = `${topic} is ${read(text)} here, but was given as ${read(own[0].text)}`;
      throw new InputError(cause, source);
    }
  }
  return own.length > 0 ? read(own[0].text) : undefined;
}

export function statedUnits(statements: readonly Statement[]): LengthUnit | undefined {
  return stated(statements, 'units', asLengthUnit, Object.keys(METRES));
}

function asDirection(text: string): Direction | undefined {
  const plain = text
    .toLowerCase()
    .replace(/[\s+']/g, '')
    .replace('−', '-');
  return DIRECTIONS.find((direction) => direction === plain);
}

export function findDirection(
  topic: 'forward' | 'up',
  points: RawPoints,
  statements: readonly Statement[],
  file: string,
): Direction {
  const votes = ['front', 'rear'].flatMap((axle) =>
    ORDER[topic].flatMap((pair) => {
      const [a, b] = pair.map((key) => points.get(`${axle}.points.${key}`));
      if (!a || !b) return [];
      const along = (direction: Direction): number => dot(sub(a, b), vectorOf(direction));
      const [way] = DIRECTIONS.toSorted((one, other) => along(other) - along(one));
      return along(way) > 0
        ? [{ way, along, text: `${axle} ${pair[1]} to ${pair[0]} runs along ${way}` }]
        : [];
    }),
  );
  const evidence = votes.map(({ text }) => text).join('; ');
  const given = stated(statements, topic, asDirection, DIRECTIONS);
  if (given && votes.length > 0 && votes.every(({ along }) => along(given) <= 0)) {
    throw new InputError(`${topic} is given as ${given}, but ${evidence}`, { file });
  }
  if (given) return given;
  if (votes.length > 0 && votes.every(({ way }) => way === votes[0].way)) return votes[0].way;
  const example = topic === 'up' ? 'z' : 'x';
  const question = `which way is ${topic}? Give --${topic}=${example} or --${topic}=-${example}, or add a row "${topic}"`;
  throw new InputError(evidence ? `${question} (${evidence})` : question, { file });
}

/** The one unit in which `halfTrack` is a car's. Centimetres are too rare to be taken unasked. */
export function inferUnits(halfTrack: number, file: string): LengthUnit {
  const fitting = (Object.keys(METRES) as LengthUnit[]).filter((unit) => {
    const metres = halfTrack * METRES[unit];
    return metres >= HALF_TRACK[0] && metres <= HALF_TRACK[1];
  });
  if (fitting.length === 1 && fitting[0] !== 'cm') return fitting[0];
  const why = `the wheel is ${halfTrack} from the centre line`;
  throw new InputError(`which units? ${why}. Give --units mm, cm, m or in, or add a row "units"`, {
    file,
  });
}
