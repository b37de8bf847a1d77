// Bounds on a file, far above real ones. Most are checked by a scan, before any costly parsing.

import { InputError } from '../model/errors.ts';

export const LIMITS = {
  /** Bytes of a file, and characters of its text. */
  size: 16 * 1024 * 1024,
  links: 10_000,
  elements: 400_000,
  nesting: 64,
  /** Closures, and the joints in the loop of any one. These two need the model. */
  closures: 5000,
  loopLength: 500,
  /** `<!ENTITY>` declarations, and the characters that all their uses add. */
  entities: 1000,
  entityText: 1_000_000,
} as const;

export function checkSize(size: number, file: string): void {
  if (size <= LIMITS.size) return;
  throw new InputError(`the file is larger than the limit of ${LIMITS.size / 2 ** 20} MiB`, {
    file,
  });
}

export function refuseAt(text: string, offset: number, file: string, cause: string): InputError {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return new InputError(cause, { file, line });
}

/** A comment, a CDATA section, or a tag up to its name. */
const MARKUP = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(\/?)([^\s<>/!?]+)|\/>/g;

export function checkStructure(text: string, file: string): void {
  const counts = { links: 0, elements: 0, nesting: 0 };
  const words = { links: 'links', elements: 'elements', nesting: 'levels of nesting' };
  const count = (what: keyof typeof counts, offset: number): void => {
    if (++counts[what] <= LIMITS[what]) return;
    throw refuseAt(text, offset, file, `this is past the limit of ${LIMITS[what]} ${words[what]}`);
  };
  for (const match of text.matchAll(MARKUP)) {
    const [whole, closing, tag] = match;
    if (closing || whole === '/>') counts.nesting--;
    else if (tag) {
      count('elements', match.index);
      count('nesting', match.index);
      if (tag === 'link') count('links', match.index);
    }
  }
}
