// Entities that a file declares in its <!DOCTYPE>, which some use for constants.

import { LIMITS, refuseAt } from './limits.ts';

const PROLOG_SECTION = /<!--[^]*?(?:-->|$)|<!DOCTYPE|<[^!]/g;
const DOCTYPE_PART = /<!--[^]*?(?:-->|$)|"[^"]*"|'[^']*'|[<>]/g;
const DECLARATION = /<!--[^]*?-->|<!ENTITY\s+(?:([\w.:-]+)\s+(?:"([^"]*)"|'([^']*)'))?/g;
const REFERENCE = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|&([\w.:-]{1,200});/g;

/** Where the `<!DOCTYPE ...>` before the first element starts and ends. */
function findDoctype(text: string, file: string): [number, number] | undefined {
  for (const { 0: section, index: start } of text.matchAll(PROLOG_SECTION)) {
    if (section.startsWith('<!--')) continue;
    if (section !== '<!DOCTYPE') return undefined;
    let depth = 0;
    for (const { 0: part, index } of text.slice(start).matchAll(DOCTYPE_PART)) {
      if (part === '<') depth++;
      if (part === '>' && --depth === 0) return [start, start + index + 1];
    }
    throw refuseAt(text, start, file, 'malformed XML: this <!DOCTYPE> is never closed');
  }
  return undefined;
}

/** The text with its DOCTYPE blanked out and its entities written out. Lines keep their numbers. */
export function expandEntities(text: string, file: string): string {
  const doctype = findDoctype(text, file);
  if (!doctype) return text;
  const [start, end] = doctype;
  const values = new Map<string, string>();
  let added = 0;

  const expand = (piece: string, placeOf: (offset: number) => number): string => {
    let [result, done] = ['', 0];
    for (const { 0: reference, 1: name, index } of piece.matchAll(REFERENCE)) {
      const value = values.get(name);
      if (value === undefined) continue;
      added += value.length + 1;
      if (added > LIMITS.entityText) {
        const cause = `entities expand past the limit of ${LIMITS.entityText} characters`;
        throw refuseAt(text, placeOf(index), file, cause);
      }
      result += piece.slice(done, index) + value;
      done = index + reference.length;
    }
    return result + piece.slice(done);
  };

  const declarations = text.slice(start, end);
  let count = 0;
  for (const match of declarations.matchAll(DECLARATION)) {
    const [whole, name, double, single] = match;
    if (whole.startsWith('<!--')) continue;
    const place = start + match.index;
    if (!name) throw refuseAt(text, place, file, 'external and parameter entities are not read');
    if (++count > LIMITS.entities) {
      throw refuseAt(text, place, file, `this is past the limit of ${LIMITS.entities} entities`);
    }
    const value = expand((double ?? single).replaceAll('\n', ' '), () => place);
    if (!values.has(name)) values.set(name, value);
  }
  const body = expand(text.slice(end), (offset) => end + offset);
  return text.slice(0, start) + declarations.replace(/[^\n]+/g, '') + body;
}
