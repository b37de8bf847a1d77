import Papa from 'papaparse';
import { InputError } from '../model/errors.ts';
import { columnName, MOST_COLUMNS, tidy, type Worksheet } from './cells.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
const NUMBER_LIKE = /^\s*"?[-+−(]?[\d.,]*\d[^;\t|]{0,8}$/;

/** The separator is the one that leaves the most numbers standing alone. */
export function readCsv(text: string, file: string): Worksheet {
  const lines = text.replace(/\r\n?/g, '\n');
  const readings = SEPARATORS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(lines, { delimiter, newline: '\n' });
    const numbers = data.flat().filter((cell) => NUMBER_LIKE.test(cell)).length;
    return { delimiter, data, errors, numbers };
  });
  const [{ delimiter, data, errors }] = readings.toSorted(
    (a, b) => b.numbers - a.numbers || a.errors.length - b.errors.length,
  );
  if (errors.length > 0) {
    const line = (errors[0].row ?? 0) + 1;
    throw new InputError('a quotation mark opens a cell and none closes it', { file, line });
  }
  const wide = data.findIndex((row) =>
    row.slice(MOST_COLUMNS).some((cell) => NUMBER_LIKE.test(cell)),
  );
  if (wide >= 0) {
    const cause = `it has a number past column ${columnName(MOST_COLUMNS - 1)}, the limit`;
    throw new InputError(cause, { file, line: wide + 1 });
  }
  // After a space, a quotation mark is not taken for one.
  const rows = data.map((row) =>
    row.slice(0, MOST_COLUMNS).map((cell) => tidy(cell.replace(/^\s+"(.*)"\s*$/, '$1'))),
  );
  return { tab: '', rows, commaSeparated: delimiter === ',' };
}

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. */
export function writeCsv(rows: readonly (readonly (string | number)[])[]): string {
  const config = { newline: '\n', escapeFormulae: /^(?!-[xyz]$)[=+\-@\t\r]/ };
  return `${Papa.unparse(rows as (string | number)[][], config)}\n`;
}
