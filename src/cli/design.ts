import { lstatSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { completeTable } from '../design/complete.ts';
import { inSheetTerms } from '../design/design.ts';
import { generateCar } from '../design/generate.ts';
import { InputError } from '../model/errors.ts';
import type { SheetOptions } from '../sheets/read-sheet.ts';
import { loadDesign, sheetSavedAt } from './design-sheet.ts';
import { designFigures, designText } from './design-text.ts';
import { userPath } from './files.ts';
import { printJson, printWarnings } from './output.ts';
import { writeWhole } from './write-file.ts';

export interface DesignOptions extends SheetOptions {
  readonly out?: string;
  readonly save?: string;
  readonly set?: readonly string[];
  readonly force: boolean;
  readonly json: boolean;
}

/** Contents by file, named as the user would. */
type Outputs = Map<string, Uint8Array>;

/** A file's name from a car's, which may hold anything. */
function stemOf(name: string): string {
  const words = name.match(/[\p{L}\p{N}_]+/gu) ?? ['car'];
  return [...words.join('-')].slice(0, 50).join('');
}

function stateOf(file: string, content: Uint8Array): 'absent' | 'same' | 'other' {
  const path = userPath(file);
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) return 'absent';
    return readFileSync(path).equals(content) ? 'same' : 'other';
  } catch (error) {
    // A file in the way of its folder is reported when the folder is made.
    return (error as NodeJS.ErrnoException).code === 'ENOTDIR' ? 'absent' : 'other';
  }
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(userPath(folder), { recursive: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EEXIST' || code === 'ENOTDIR' ? 'a file is in the way' : code;
    throw new InputError(`cannot make this folder: ${cause}`, { file: folder });
  }
}

/** Writes nothing unless it may write all. */
function writeAll(outputs: Outputs, force: boolean): void {
  const files = [...outputs].map(([file, content]) => ({
    file,
    content,
    state: stateOf(file, content),
  }));
  const taken = files.filter(({ state }) => state === 'other');
  if (taken.length > 0 && !force) {
    const more = taken.length > 1 ? `, as would ${taken.length - 1} more` : '';
    const cause = `it would be overwritten${more}; give --force, or another name`;
    throw new InputError(cause, { file: taken.at(-1)!.file });
  }
  const changed = files.filter(({ state }) => state !== 'same');
  for (const { file } of changed) {
    makeFolder(dirname(file));
    writeWhole('the car', file);
  }
  for (const { file, content } of changed) writeWhole('the car', file, content);
}

function checkNames(sheet: string, { out, save }: DesignOptions): void {
  if (out === '') throw new InputError('the name given to --out is empty');
  if (save === undefined) return;
  if (!/\.csv$/i.test(save)) throw new InputError('--save writes CSV, so end the name with .csv');
  const there = stateOf(save, new Uint8Array()) !== 'absent' && lstatSync(userPath(save)).isFile();
  if (there && realpathSync(userPath(save)) === realpathSync(userPath(sheet))) {
    throw new InputError('--save would overwrite the sheet itself, and lose its notes', {
      file: save,
    });
  }
}

export function designCommand(sheet: string, options: DesignOptions): void {
  const design = loadDesign(sheet, options, options.set);
  checkNames(sheet, options);
  const completed = completeTable(design);
  printWarnings(completed.warnings);
  const car = inSheetTerms(design, () => generateCar(completed.table));

  const { out, save } = options;
  const outputs: Outputs = new Map();
  const urdf = out && join(out, `${stemOf(completed.table.name)}.urdf`);
  if (out && urdf) {
    for (const [path, bytes] of car.meshes) outputs.set(join(out, path), bytes);
    outputs.set(urdf, Buffer.from(car.urdf));
  }
  if (save) {
    const values = { ...design.values, ...completed.assumed };
    // The mark makes Excel read it as UTF-8.
    outputs.set(save, Buffer.from(`\uFEFF${sheetSavedAt(save, { ...design, values })}`));
  }
  writeAll(outputs, options.force);

  if (options.json) {
    printJson({
      urdf: urdf && userPath(urdf),
      sheet: save && userPath(save),
      ...designFigures(design, completed, car),
    });
    return;
  }
  console.log(designText(design, completed, car));
  if (save) console.log(`Saved ${save}`);
  console.log(
    urdf ? `Saved ${urdf} and ${car.meshes.size} meshes` : 'Give --out DIR to write the car.',
  );
}
