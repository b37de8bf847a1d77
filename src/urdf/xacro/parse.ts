// Reads expanded xacro as URDF, and turns each place in that text back into one in the user's files.

import { InputError, type Source } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { documentOf, keepDocument } from '../document.ts';
import type { XmlElement } from '../element.ts';
import { parseUrdf } from '../parse.ts';
import type { Expanded } from './expand.ts';

/** The expanded text's name while it is read. No file has it. */
const EXPANDED = '\0expanded';
const PLACE = new RegExp(`${EXPANDED}(?::(\\d+))?`, 'g');
const LINES = /\bon lines? (\d+(?:, \d+)*)/g;
const REPEATS = / \(also on lines? (\d+(?:, \d+)*)(?: and (\d+) more)?\)$/;

function relocateMessage(message: string, { sources }: Expanded): string {
  const at = (line: string): Source => sources[Number(line) - 1] ?? sources[0];
  const own = at([...message.matchAll(PLACE)][0]?.[1]).file;
  const lineName = ({ file, line }: Source): string =>
    file === own ? `${line}` : `${line} of ${file}`;
  // One line of a macro makes many elements, so repeats are counted and not listed.
  const repeats = (_: string, list: string, more = 0): string => {
    const count = list.split(', ').length + Number(more);
    return ` (also in ${count} more place${count > 1 ? 's' : ''})`;
  };
  return message
    .replace(REPEATS, repeats)
    .replace(LINES, (_, list: string) => {
      const names = [...new Set(list.split(', ').map(at).map(lineName))];
      return `on line${names.length > 1 ? 's' : ''} ${names.join(', ')}`;
    })
    .replace(PLACE, (_, line?: string) => (line ? `${at(line).file}:${at(line).line}` : own));
}

/** Plain data in which every `Source` is the user's. A part that has none keeps its identity. */
function relocate<Data>(data: Data, expanded: Expanded): Data {
  if (typeof data !== 'object' || data === null) return data;
  if ('file' in data && data.file === EXPANDED) {
    const { file, line } = expanded.sources[((data as Source).line ?? 1) - 1];
    return { ...data, file, line };
  }
  const before: [unknown, unknown][] = data instanceof Map ? [...data] : Object.entries(data);
  const after = before.map(([key, value]) => [key, relocate(value, expanded)] as const);
  if (after.every(([, value], i) => Object.is(value, before[i][1]))) return data;
  if (Array.isArray(data)) return after.map(([, value]) => value) as Data;
  return (data instanceof Map ? new Map(after) : Object.fromEntries(after)) as Data;
}

export function parseExpanded(expanded: Expanded): Model {
  try {
    const parsed = parseUrdf(expanded.text, EXPANDED);
    const model = relocate(parsed, expanded);
    const moved = (element: XmlElement): XmlElement =>
      element.copy(element.children.map(moved), relocate(element.source, expanded));
    keepDocument(model, moved(documentOf(parsed)!));
    const warnings = model.warnings.map((warning) => relocateMessage(warning, expanded));
    return { ...model, warnings: [...expanded.warnings, ...warnings] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(relocateMessage(error.message, expanded));
  }
}
