import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { readSheet, type SheetOptions } from '../read-sheet.ts';

export function exampleText(name: string): string {
  return readFileSync(new URL(`../../../rsc/${name}/${name}.csv`, import.meta.url), 'utf8');
}

export function read(content: string | Uint8Array, options?: SheetOptions) {
  return readSheet(typeof content === 'string' ? strToU8(content) : content, 'car.csv', options);
}

/** A workbook with shared strings, and no cells where the rows have ''. */
export function workbook(tabs: Record<string, (string | number)[][]>): Uint8Array {
  const strings: string[] = [];
  const cell = (value: string | number, column: number, row: number) => {
    const at = `r="${String.fromCharCode(65 + column)}${row}"`;
    if (typeof value === 'number') return `<c ${at}><f>1+1</f><v>${value}</v></c>`;
    return value === '' ? '' : `<c ${at} t="s"><v>${strings.push(value) - 1}</v></c>`;
  };
  const files: Record<string, string> = {};
  const names = Object.keys(tabs);
  names.forEach((name, i) => {
    const rows = tabs[name].map(
      (row, r) =>
        `<row r="${r + 1}">${row.map((value, c) => cell(value, c, r + 1)).join('')}</row>`,
    );
    files[`worksheets/s${i}.xml`] =
      `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`;
  });
  const sheets = names.map((name, i) => `<sheet name="${name}" r:id="id${i}"/>`);
  const links = names.map((_, i) => `<Relationship Id="id${i}" Target="worksheets/s${i}.xml"/>`);
  files['workbook.xml'] = `<workbook><sheets>${sheets.join('')}</sheets></workbook>`;
  files['_rels/workbook.xml.rels'] = `<Relationships>${links.join('')}</Relationships>`;
  files['sharedStrings.xml'] = `<sst>${strings.map((s) => `<si><t>${s}</t></si>`).join('')}</sst>`;
  const entries = Object.entries(files).map(([path, xml]) => [`xl/${path}`, strToU8(xml)]);
  return zipSync(Object.fromEntries(entries));
}
