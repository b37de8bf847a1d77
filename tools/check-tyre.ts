// Compares `wishbone tyre` with another program's forces: node dist/tools/check-tyre.js FOLDER
// Each NAME.tir there is checked against every NAME*.csv, of `fz_N`, `slip`, `fx_N` and `fy_N`. The
// slip is the slip ratio for the one force, and the tangent of the slip angle for the other.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import Papa from 'papaparse';
import { readTir } from '../src/formats/tir.ts';
import { steadyFit } from '../src/vehicle/tyre/steady.ts';

/** N */
const TOLERANCE = 0.5;

function agrees(tir: string, table: string): boolean {
  const forces = steadyFit(readTir(readFileSync(tir), tir).fit);
  const { data } = Papa.parse<Record<string, number>>(readFileSync(table, 'utf8'), {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
  });
  const errors = data.flatMap((row) => {
    const rolling = { load: row.fz_N, slipRatio: 0, slipAngle: 0, camber: 0 };
    return [
      forces({ ...rolling, slipRatio: row.slip }).fx - row.fx_N,
      forces({ ...rolling, slipAngle: Math.atan(row.slip) }).fy - row.fy_N,
    ];
  });
  const worst = Math.max(...errors.map(Math.abs));
  const passed = data.length > 0 && worst <= TOLERANCE;
  console.log(`${passed ? 'ok    ' : 'FAILED'} ${table}: within ${worst.toPrecision(2)} N`);
  return passed;
}

const [folder] = process.argv.slice(2);
const names = folder === undefined ? [] : readdirSync(folder);
const verdicts = names
  .filter((name) => name.endsWith('.tir'))
  .flatMap((tir) =>
    names
      .filter((name) => name.startsWith(basename(tir, '.tir')) && name.endsWith('.csv'))
      .map((table) => agrees(join(folder, tir), join(folder, table))),
  );
if (verdicts.length === 0) console.error('error: give a folder with NAME.tir and NAME*.csv');
process.exitCode = verdicts.length === 0 ? 2 : Number(verdicts.includes(false));
