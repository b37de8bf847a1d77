// Reads a damper dyno's CSV: a velocity and a force, or a speed with a bump and a rebound force.

import { InputError, located, type Source } from '../model/errors.ts';
import type { Table } from '../model/suspension.ts';
import { textLines, toNumber } from './text.ts';

const POUND = 4.4482216152605;
const SPEED_UNITS = new Map([
  ['m/s', 1],
  ['cm/s', 0.01],
  ['mm/s', 1e-3],
  ['in/s', 0.0254],
  ['ips', 0.0254],
]);
const FORCE_UNITS = new Map([
  ['n', 1],
  ['dan', 10],
  ['kn', 1e3],
  ['kgf', 9.80665],
  ['lbf', POUND],
  ['lbs', POUND],
  ['lb', POUND],
]);
const HEADINGS = {
  velocity: /(?<![a-z])(vel|speed)/i,
  bump: /bump|comp|jounce/i,
  rebound: /reb|ext/i,
  force: /force|load/i,
};
const SEPARATORS = ['\t', ';', '|', ','];
/** A spreadsheet's #REF!, #N/A or ### is no comment. */
const COMMENT = /^\s*(#(?![A-Z/]{3}|##)|\/\/)/;

interface Row {
  readonly cells: readonly string[];
  readonly source: Source;
}

interface Point {
  readonly velocity: number;
  readonly force: number;
  readonly source: Source;
}

function splitCells(line: string, separator: string): string[] {
  const cells = [''];
  let quoted = false;
  for (const letter of line) {
    if (letter === '"') quoted = !quoted;
    else if (letter === separator && !quoted) cells.push('');
    else cells[cells.length - 1] += letter;
  }
  return cells.map((cell) => cell.trim());
}

/** The columns of the velocity and of the force, or of the velocity, bump and rebound. */
function findColumns(cells: readonly string[]): number[] | undefined {
  const velocity = cells.findIndex((cell) => HEADINGS.velocity.test(cell));
  const [bump, rebound, force] = [HEADINGS.bump, HEADINGS.rebound, HEADINGS.force].map((heading) =>
    cells.findIndex((cell) => heading.test(cell) && !HEADINGS.velocity.test(cell)),
  );
  if (velocity < 0) return undefined;
  if (bump >= 0 && rebound >= 0 && bump !== rebound) return [velocity, bump, rebound];
  return force >= 0 ? [velocity, force] : undefined;
}

/** The rows from the heading on, without empty ones and comments. */
function findRows(lines: readonly string[], file: string): { rows: Row[]; columns: number[] } {
  for (const [start, heading] of lines.entries()) {
    if (COMMENT.test(heading)) continue;
    for (const separator of SEPARATORS) {
      const columns = findColumns(splitCells(heading, separator));
      if (!columns) continue;
      const rows = lines.flatMap((line, index) => {
        const cells = index < start || COMMENT.test(line) ? [] : splitCells(line, separator);
        return cells.some(Boolean) ? [{ cells, source: { file, line: index + 1 } }] : [];
      });
      return { rows, columns };
    }
  }
  throw new InputError(
    'found no heading such as "velocity (mm/s), force (N)" or "speed (m/s), bump (N), rebound (N)"',
    { file },
  );
}

function unitIn(cell: string, units: ReadonlyMap<string, number>): number | undefined {
  const words = cell
    .toLowerCase()
    .replace(/(\/|_per_|_)s(ec)?(?![a-z])/g, '/s')
    .split(/[^a-z/]+/);
  return words.map((word) => units.get(word)).findLast(Boolean);
}

/** Drops the marks between thousands where nothing else can be meant: 1 500, 1,500.0 and 1.500,0. */
function withoutThousands(text: string): string {
  if (/^[+-]?\d{1,3}(,\d{3})+\.\d+$/.test(text)) return text.replaceAll(',', '');
  if (/^[+-]?\d{1,3}(\.\d{3})+,\d+$/.test(text)) return text.replaceAll('.', '');
  return text.replace(/(?<=\d)[\s'](?=\d{3}(?!\d))/g, '');
}

/** A comma is a decimal mark, unless it may as well separate thousands. */
function readCell({ cells, source }: Row, column: number, name: string, commas: boolean): number {
  const text = withoutThousands(cells[column] ?? '');
  if (!commas && /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new InputError(
      `"${text}" in ${name} can be read two ways; write it without the comma`,
      source,
    );
  }
  if (commas && text.includes('.')) {
    throw new InputError(
      `"${text}" in ${name} has a point, but other decimals have a comma`,
      source,
    );
  }
  const value = toNumber(text.replace(',', '.'));
  if (Number.isNaN(value)) throw new InputError(`"${text}" in ${name} is not a number`, source);
  return value;
}

function readPoints(rows: readonly Row[], columns: readonly number[]): Point[] {
  const [heading, second] = rows;
  const kinds = columns.map((_, i) => (i === 0 ? SPEED_UNITS : FORCE_UNITS));
  const hasUnitRow = second && unitIn(second.cells[columns[0]] ?? '', SPEED_UNITS) !== undefined;
  const units = columns.map((column, i) => {
    const unit = unitIn((hasUnitRow ? second : heading).cells[column] ?? '', kinds[i]);
    if (unit !== undefined) return unit;
    const names = i === 0 ? 'm/s, cm/s, mm/s or in/s' : 'N, daN, kN, kgf or lbf';
    throw new InputError(`"${heading.cells[column]}" needs its unit: ${names}`, heading.source);
  });
  const body = rows.slice(hasUnitRow ? 2 : 1);
  const commas = body.some(({ cells }) =>
    columns.some((column) => /^[+-]?0?,\d|,(\d{1,2}|\d{4,})(e|$)/i.test(cells[column] ?? '')),
  );

  return body.flatMap((row) => {
    const { source } = row;
    if (row.cells.slice(heading.cells.length).some(Boolean)) {
      throw new InputError('this row has more cells than the heading', source);
    }
    const [velocity, force, rebound] = columns.map(
      (column, i) => units[i] * readCell(row, column, `"${heading.cells[column]}"`, commas),
    );
    if (columns.length === 2) return [{ velocity, force, source }];
    const speed = Math.abs(velocity);
    // Without a sign, a force at rest may be friction as well as gas.
    if (speed === 0) return [];
    return [
      { velocity: speed, force: Math.abs(force), source },
      { velocity: -speed, force: -Math.abs(rebound), source },
    ];
  });
}

/** Ascending. A dyno's loop passes each velocity twice, and those forces are averaged. */
function merge(points: readonly Point[]): Point[] {
  const groups = new Map<number, Point[]>();
  for (const point of points) {
    const group = groups.get(point.velocity) ?? [];
    group.push(point);
    groups.set(point.velocity, group);
  }
  return [...groups.values()]
    .map((group) => ({
      ...group[0],
      force: group.reduce((total, { force }) => total + force, 0) / group.length,
    }))
    .toSorted((a, b) => a.velocity - b.velocity);
}

/** N against m/s, both positive in bump, through the origin. Throws an `InputError`. */
export function readDyno(bytes: Uint8Array, file: string): { table: Table; warnings: string[] } {
  const { rows, columns } = findRows(textLines(bytes, file), file);
  const points = merge(readPoints(rows, columns));
  if (!(points[0]?.velocity < 0 && points.at(-1)!.velocity > 0)) {
    throw new InputError(
      'it needs both bump, at positive velocities, and rebound, at negative ones',
      { file },
    );
  }
  const gas = points.find(({ velocity }) => velocity === 0);
  const offset = gas?.force ?? 0;
  const remark = `the ${Number(offset.toPrecision(4))} N at rest is gas pressure, and is taken off every force`;
  // Some dynos give the force on the damper, and some the force from it.
  const sign = Math.sign(points.at(-1)!.force - points[0].force);
  const moving = points
    .filter((point) => point !== gas)
    .map(({ velocity, force, source }) => {
      const resisting = sign * (force - offset);
      if (resisting * velocity >= 0) return [velocity, resisting] as const;
      throw new InputError(
        'this force helps the motion; give bump and rebound opposite signs, and any gas force in a row at velocity 0',
        source,
      );
    });
  return {
    table: [...moving, [0, 0] as const].toSorted((a, b) => a[0] - b[0]),
    warnings: gas && offset !== 0 ? [located(gas.source, remark)] : [],
  };
}
