import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export function samplePath(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

export function sampleText(name: string): string {
  return readFileSync(samplePath(name), 'utf8');
}

/** One suspension corner that uses every element the reader knows. */
export const CORNER = sampleText('corner.urdf');

/** The corner with one piece of its text replaced. */
export function cornerWith(before: string, after: string): string {
  if (!CORNER.includes(before)) throw new Error(`The corner has no ${before}`);
  return CORNER.replace(before, () => after);
}
