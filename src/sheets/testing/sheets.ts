import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { readSheet, type SheetOptions } from '../read-sheet.ts';

export function exampleText(name: string): string {
  return readFileSync(new URL(`../../../rsc/${name}/${name}.csv`, import.meta.url), 'utf8');
}

export function read(content: string | Uint8Array, options?: SheetOptions) {
  return readSheet(typeof content === 'string' ? strToU8(content) : content, 'car.csv', options);
}

type Plain = string | number;
type Styled = Plain | { value: Plain; format?: string; struck?: boolean };

/** By row, from 1; and XML to put after each tab's rows. */
interface Extras {
  readonly hiddenRows?: readonly number[];
  readonly after?: string;
}

/** A workbook with shared strings, and no cells where the rows have ''. */
export function workbook(tabs: Record<string, Styled[][]>, extras: Extras = {}): Uint8Array {
  const [strings, formats, styles] = [[] as string[], [] as string[], ['<xf/>']];
  const cell = (given: Styled, column: number, row: number) => {
    const { value, format, struck } = typeof given === 'object' ? given : { value: given };
    let at = `r="${String.fromCharCode(65 + column)}${row}"`;
    if (format || struck) {
      const id = 200 + formats.length;
      formats.push(`<numFmt numFmtId="${id}" formatCode='${format ?? 'General'}'/>`);
      at += ` s="${styles.push(`<xf numFmtId="${id}" fontId="${struck ? 1 : 0}"/>`) - 1}"`;
    }
    if (typeof value === 'number') return `<c ${at}><f>1+1</f><v>${value}</v></c>`;
    return value === '' ? '' : `<c ${at} t="s"><v>${strings.push(value) - 1}</v></c>`;
  };
  const files: Record<string, string> = {};
  const names = Object.keys(tabs);
  names.forEach((name, i) => {
    const rows = tabs[name].map((row, r) => {
      const cells = row.map((value, c) => cell(value, c, r + 1)).join('');
      return `<row r="${r + 1}"${extras.hiddenRows?.includes(r + 1) ? ' hidden="1"' : ''}>${cells}</row>`;
    });
    files[`worksheets/s${i}.xml`] =
      `<worksheet><sheetData>${rows.join('')}</sheetData>${extras.after ?? ''}</worksheet>`;
  });
  const sheets = names.map((name, i) => `<sheet name="${name}" r:id="id${i}"/>`);
  const links = names.map((_, i) => `<Relationship Id="id${i}" Target="worksheets/s${i}.xml"/>`);
  files['workbook.xml'] = `<workbook><sheets>${sheets.join('')}</sheets></workbook>`;
  files['_rels/workbook.xml.rels'] = `<Relationships>${links.join('')}</Relationships>`;
  files['sharedStrings.xml'] = `<sst>${strings.map((s) => `<si><t>${s}</t></si>`).join('')}</sst>`;
  files['styles.xml'] =
    `<styleSheet><numFmts>${formats.join('')}</numFmts><fonts><font/><font><strike/></font></fonts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`;
  const entries = Object.entries(files).map(([path, xml]) => [`xl/${path}`, strToU8(xml)]);
  return zipSync(Object.fromEntries(entries));
}
