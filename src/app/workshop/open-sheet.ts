// Puts another design in the workshop, once the user agrees to lose the changes to the present one.

import type { Design } from '../../design/design.ts';
import { InputError } from '../../model/errors.ts';
import type { DecimalMark } from '../../sheets/numbers.ts';
import { readSheet } from '../../sheets/read-sheet.ts';
import type { Contents } from '../car/dropped.ts';
import { fetchBytes } from '../car/served.ts';
import { ask } from '../ui/ask.ts';
import { saveSheet } from './products.ts';
import { Work } from './work.ts';

export const BUGGY_FILE = 'design.json';

export async function fetchBuggy(): Promise<Design> {
  return readSheet(await fetchBytes(BUGGY_FILE), BUGGY_FILE);
}

function baseName(path: string): string {
  return path.replace(/^.*[/\\]/, '').toLowerCase();
}

/** The one sheet of hardpoints among the files. The others may be its damper tables. */
export function designIn(contents: Contents, decimal?: DecimalMark): Design {
  const refusals: string[] = [];
  const readFile = (name: string): Uint8Array => {
    const path = [...contents.keys()].find((one) => baseName(one) === baseName(name));
    if (path !== undefined) return contents.get(path)!;
    throw new InputError('the sheet names this file, so give the two together', { file: name });
  };
  const designs = [...contents].flatMap(([file, bytes]) => {
    try {
      return [readSheet(bytes, file, { readFile, decimal })];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error.message);
      return [];
    }
  });
  if (designs.length === 1) return designs[0];
  if (designs.length === 0) throw new InputError(refusals.slice(0, 3).join('\n'));
  throw new InputError(`Give one of these sheets: ${designs.map(({ file }) => file).join(', ')}.`);
}

/** Asks the question that the command line settles with `--decimal`. Nothing if the user gives up. */
export async function openDesign(contents: Contents): Promise<Design | undefined> {
  try {
    return designIn(contents);
  } catch (error) {
    const [, text] = /^(.*\?) Give --decimal/m.exec((error as Error).message) ?? [];
    if (!text) throw error;
    const [keep, point, comma] = ['Cancel', 'A point marks decimals', 'A comma marks decimals'];
    const answer = await ask({
      title: 'Decimals or thousands?',
      text,
      keep,
      others: [point, comma],
    });
    return answer === keep ? undefined : designIn(contents, answer === point ? 'point' : 'comma');
  }
}

/** Gives the work that the workshop then holds. */
export async function replaceWork(design: Design): Promise<Work> {
  const present = Work.recall();
  if (!present || (present.movedPoints === 0 && !present.canRedo)) return Work.begin(design);
  const { movedPoints: count, opened } = present;
  const changes = count > 0 ? `${count} moved point${count > 1 ? 's' : ''}` : 'steps to redo';
  const [keep, save, replace] = ['Keep my changes', 'Save them, then replace', 'Replace them'];
  const answer = await ask({
    title: 'Replace your changes?',
    text: `The workshop holds ${opened.file} with ${changes}. Opening ${design.file} replaces it.`,
    keep,
    others: [save, replace],
  });
  // Another tab may have gone on meanwhile.
  const latest = Work.recall() ?? present;
  if (answer === keep) return latest;
  if (answer === save) saveSheet(latest.design);
  return Work.begin(design);
}
