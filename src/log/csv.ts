import { strToU8 } from 'fflate';
import type { LogCell } from './columns.ts';
import type { LogWriter, Sink } from './writer.ts';

/** Enough for a millisecond in a day, and for 0.01 mm in 10 km. */
const DIGITS = 9;

function field({ value }: LogCell): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(DIGITS)));
  // A spreadsheet would take these for the start of a formula.
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The sink only ever gets whole lines, so the file can be read wherever it stops. */
export async function startCsv(columns: readonly LogCell[], sink: Sink): Promise<LogWriter> {
  const writeLine = async (fields: string[]): Promise<void> => {
    await sink(strToU8(`${fields.join()}\n`));
  };
  await writeLine(columns.map(({ name, unit }) => (unit ? `${name} [${unit}]` : name)));
  return { add: ({ cells }) => writeLine(cells.map(field)), end: async () => {} };
}
