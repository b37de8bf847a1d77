// Compares `wishbone curves` with another solver's: node dist/tools/check-curves.js FOLDER
// Each NAME-curves.csv there is checked against every other NAME*.csv, which are sheets.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { loadDesign } from '../src/cli/common/design-sheet.ts';
import { suspensionCurves } from '../src/kinematics/curves/curves.ts';
import { designSubject } from '../src/study/curves/design-subject.ts';

const SUFFIX = '-curves.csv';
const TOLERANCE = { deg: 0.0001, mm: 0.001 };
/** The reference's columns, in degrees and metres, and ours. */
const COLUMNS = [
  ['camber_deg', 'camber_deg'],
  ['toe_in_deg', 'toe_in_deg'],
  ['shock_length_m', 'shock_length_mm'],
  ['wheel_x', 'wheel_x_mm'],
  ['wheel_y', 'wheel_y_mm'],
  ['wheel_z', 'wheel_z_mm'],
];

type Row = Record<string, number>;

function agrees(sheet: string, reference: readonly Row[]): boolean {
  const subject = designSubject(loadDesign(sheet));
  const worst = { deg: 0, mm: 0 };
  for (const steering of new Set(reference.map((row) => row.rack_y_m))) {
    const rows = reference.filter((row) => row.rack_y_m === steering);
    const { bump } = suspensionCurves(subject, {
      travels: rows.map((row) => row.travel_m),
      steering,
    });
    for (const [theirs, ours] of COLUMNS) {
      const [unit, factor] = ours.endsWith('_mm') ? (['mm', 1000] as const) : (['deg', 1] as const);
      const errors = rows.map((row, i) => Math.abs((bump[i][ours] ?? NaN) - factor * row[theirs]));
      worst[unit] = Math.max(worst[unit], ...errors);
    }
  }
  const passed = reference.length > 0 && worst.deg <= TOLERANCE.deg && worst.mm <= TOLERANCE.mm;
  const errors = `${worst.deg.toExponential(1)}° and ${worst.mm.toExponential(1)} mm`;
  console.log(
    `${passed ? 'ok    ' : 'FAILED'} ${sheet}: ${reference.length} poses within ${errors}`,
  );
  return passed;
}

const [folder] = process.argv.slice(2);
const names = folder === undefined ? [] : readdirSync(folder);
const verdicts = names
  .filter((name) => name.endsWith(SUFFIX))
  .flatMap((name) => {
    const text = readFileSync(join(folder, name), 'utf8');
    const { data } = Papa.parse<Row>(text, {
      header: true,
      dynamicTyping: true,
      skipEmptyLines: true,
    });
    const stem = name.slice(0, -SUFFIX.length);
    const sheets = names.filter(
      (own) => own !== name && own.startsWith(stem) && own.endsWith('.csv'),
    );
    return sheets.map((sheet) => agrees(join(folder, sheet), data));
  });
if (verdicts.length === 0) console.error(`error: give a folder with NAME${SUFFIX} and NAME.csv`);
process.exitCode = verdicts.length === 0 ? 2 : Number(verdicts.includes(false));
