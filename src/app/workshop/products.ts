// What a design becomes: a car to drive, and files to keep.

import { strToU8, zipSync } from 'fflate';
import { completeTable } from '../../design/complete.ts';
import type { Design } from '../../design/design.ts';
import { generateCar } from '../../design/generate.ts';
import { writeSheet } from '../../sheets/write-sheet.ts';
import type { CarSource } from '../car/source.ts';
import { download } from '../ui/download.ts';

function stemOf({ values, file }: Design): string {
  const name = String(values.name ?? file.replace(/^.*\/|\.\w+$/g, ''));
  return name.replace(/[^\p{L}\p{N}_-]+/gu, '_');
}

/** The mark makes Excel read it as UTF-8. */
function sheetOf(design: Design): string {
  return `\uFEFF${writeSheet(design)}`;
}

/** Throws an `InputError` that says what a whole car lacks. */
export function carOf(design: Design): Required<CarSource> {
  const { urdf, meshes } = generateCar(completeTable(design).table);
  return { file: `${stemOf(design)}.urdf`, urdfText: urdf, files: meshes, inFolder: false };
}

export function saveSheet(design: Design): void {
  download(stemOf(design), '.csv', sheetOf(design));
}

export function saveCar(design: Design): void {
  const { file, urdfText, files } = carOf(design);
  const texts = { [file]: strToU8(urdfText), [`${stemOf(design)}.csv`]: strToU8(sheetOf(design)) };
  download(stemOf(design), '.zip', zipSync({ ...texts, ...Object.fromEntries(files) }));
}
