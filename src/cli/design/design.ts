import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { completeTable } from '../../design/complete.ts';
import { inSheetTerms } from '../../design/design.ts';
import { generateCar } from '../../design/generate.ts';
import { userPath } from '../../disk/paths.ts';
import { InputError } from '../../model/errors.ts';
import type { SheetOptions } from '../../sheets/read-sheet.ts';
import { loadDesign, sheetSavedAt } from '../common/design-sheet.ts';
import { designFigures, designText } from './text.ts';
import { printJson, printWarnings } from '../common/output.ts';
import { KINDS, meshKind } from '../common/outputs/kinds.ts';
import { Outputs } from '../common/outputs/outputs.ts';

export interface DesignOptions extends SheetOptions {
  readonly out?: string;
  readonly save?: string;
  readonly set?: readonly string[];
  readonly force?: boolean;
  readonly json: boolean;
}

/** A file's name from a car's, which may hold anything. */
function stemOf(name: string): string {
  const words = name.match(/[\p{L}\p{N}_]+/gu) ?? ['car'];
  return [...words.join('-')].slice(0, 50).join('');
}

/** Removes the meshes that an earlier form of the car had, and this one has not. */
function removeOldMeshes(
  outputs: Outputs,
  out: string,
  stem: string,
  kept: ReadonlyMap<string, unknown>,
): void {
  const folder = userPath(join(out, 'meshes'));
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const path = `meshes/${name}`;
    if (!kept.has(path)) outputs.removeStale(meshKind(stem, path), join(out, path));
  }
}

function checkNames(sheet: string, { out, save }: DesignOptions): void {
  if (out === '') throw new InputError('the name given to --out is empty');
  if (save === undefined) return;
  if (!/\.csv$/i.test(save)) throw new InputError('--save writes CSV, so end the name with .csv');
  if (userPath(save) === userPath(sheet)) {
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
  const outputs = new Outputs(options, true);
  const stem = stemOf(completed.table.name);
  const urdf = out && join(out, `${stem}.urdf`);
  const meshes = out
    ? [...car.meshes].map(([path, bytes]) => ({ path, file: join(out, path), bytes }))
    : [];
  outputs.claim(KINDS.car, urdf, car.urdf);
  for (const { path, file, bytes } of meshes) outputs.claim(meshKind(stem, path), file, bytes);
  if (save) {
    const values = { ...design.values, ...completed.assumed };
    // The mark makes Excel read it as UTF-8.
    outputs.claim(KINDS.sheet, save, `\uFEFF${sheetSavedAt(save, { ...design, values })}`);
  }
  if (out && urdf && outputs.write([...meshes.map(({ file }) => file), urdf])) {
    removeOldMeshes(outputs, out, stem, car.meshes);
  }
  if (save) outputs.write([save]);
  outputs.close();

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
