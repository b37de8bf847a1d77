// What a design becomes: a car to drive, and files to keep.

import { strToU8, zipSync } from 'fflate';
import { completeTable } from '../../design/complete.ts';
import { axlesOf, inSheetTerms, pointsOf, type Design } from '../../design/design.ts';
import { generateCar } from '../../design/generate.ts';
import { distance } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import { readSheet } from '../../sheets/read-sheet.ts';
import { writeSheet } from '../../sheets/write-sheet.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import { readCar } from '../car/read-car.ts';
import type { CarSource } from '../car/source.ts';
import { recallTuning, type Assists } from '../tuning/kept.ts';
import { fittingTuning, tunedUrdf } from '../tuning/tuned-urdf.ts';
import { download } from '../ui/download.ts';
import { pointName } from './points.ts';
import { Work } from './work.ts';

/** m by which a point may differ when its sheet is read again. */
const ROUNDING = 1e-6;

function stemOf({ values, file }: Design): string {
  const name = String(values.name ?? file.replace(/^.*\/|\.\w+$/g, ''));
  return name.replace(/[^\p{L}\p{N}_-]+/gu, '_');
}

/** Throws an `InputError` rather than give a sheet that would not open as this design. */
export function sheetOf(design: Design): Uint8Array {
  // The mark makes Excel read it as UTF-8.
  const sheet = strToU8(`\uFEFF${writeSheet(design)}`);
  try {
    const read = readSheet(sheet, `${stemOf(design)}.csv`);
    for (const axle of axlesOf(design)) {
      const again = pointsOf(read, axle);
      for (const [key, point] of Object.entries(pointsOf(design, axle))) {
        if (again[key] && distance(point, again[key]) < ROUNDING) continue;
        throw new InputError(`the ${axle} ${pointName(key)} would be read in another place`);
      }
    }
  } catch (error) {
    const cause = (error as Error).message;
    throw new InputError(`Mend this first, or the sheet could not be opened again: ${cause}`);
  }
  return sheet;
}

/** Throws an `InputError` that says what a whole car lacks. */
export function carOf(design: Design): CarSource & { readonly urdfText: string } {
  const { table } = completeTable(design);
  const { urdf, meshes: files } = inSheetTerms(design, () => generateCar(table));
  return { file: `${stemOf(design)}.urdf`, urdfText: urdf, files, inFolder: false, designed: true };
}

/** Nothing if the browser holds none that can be built. The workshop then says why. */
export function lastDrivenCar(): CarSource | undefined {
  const driven = Work.recall()?.driven;
  try {
    return driven && carOf(driven);
  } catch {
    return undefined;
  }
}

export function saveSheet(design: Design): void {
  download(stemOf(design), '.csv', sheetOf(design));
}

/** The URDF is the car that "Drive it" gives, with its tuning and these switches. */
export async function saveCar(design: Design, assists: Assists): Promise<void> {
  const source = carOf(design);
  const { model } = await readCar(source);
  const vehicle = describeVehicle(model);
  const tuning = fittingTuning(model, vehicle, recallTuning(model.name));
  const urdf = strToU8(tunedUrdf(model, vehicle, tuning, assists));
  const texts = { [source.file]: urdf, [`${stemOf(design)}.csv`]: sheetOf(design) };
  download(stemOf(design), '.zip', zipSync({ ...texts, ...Object.fromEntries(source.files) }));
}
