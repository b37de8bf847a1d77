import { XMLValidator } from 'fast-xml-parser';
import { InputError, type Source } from '../model/errors.ts';
import { parseTags, type Tag } from '../model/xml.ts';
import { XmlElement } from './element.ts';
import { expandEntities } from './entities.ts';
import { checkSize, checkStructure } from './limits.ts';

/** The attributes by which a user tells an element from others with its tag. */
const IDENTIFYING = ['name', 'reference', 'body1', 'body2', 'wheel', 'joint'];

/** Removes what editors and exporters add and XML forbids. Every line keeps its number. */
function tidy(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\0' || text[end - 1] === '\x1a') end--;
  return text
    .slice(0, end)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n');
}

/** Returns a function from an offset in the text to its line, counted from 1. */
function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (const match of text.matchAll(/\n/g)) starts.push(match.index + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

/** The last tag that opens at or before a place in the text. */
function tagBefore(text: string, line: number, column: number): string | undefined {
  const lines = text.split('\n', line);
  const offset = lines.slice(0, -1).join('\n').length + column;
  const tag = /^<\/?[\w:.-]+/.exec(text.slice(text.lastIndexOf('<', offset)));
  return tag ? `${tag[0]}>` : undefined;
}

/**
 * Blanks out `<?...?>`, so that the declaration may follow a comment, as exporters write it. On the
 * way it catches what is never closed, for which the validator would blame some other line.
 */
function withoutInstructions(text: string, file: string): string {
  const sections = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)/g;
  return text.replace(sections, (section, offset: number) => {
    const closer = section.startsWith('<?') ? '?>' : section.startsWith('<!--') ? '-->' : ']]>';
    if (!section.endsWith(closer)) {
      const source = { file, line: lineFinder(text)(offset) };
      throw new InputError(`malformed XML: what opens here has no closing ${closer}`, source);
    }
    return closer === '?>' ? section.replace(/[^\n]/g, '') : section;
  });
}

function checkWellFormed(text: string, file: string): void {
  if (text.trim() === '') throw new InputError('the file is empty', { file, line: 1 });
  const verdict = XMLValidator.validate(text);
  if (verdict === true) return;
  const { msg, line, col } = verdict.err;
  // The validator reports a file that was cut short as a list of tags, on line 1.
  const unclosed = /^Invalid '\[.*"([^"]+)"\]' found/.exec(msg);
  if (unclosed) {
    const last = text.trimEnd().split('\n').length;
    const source = { file, line: last, element: `<${unclosed[1]}>` };
    throw new InputError('malformed XML: the file ends before this element is closed', source);
  }
  const element = tagBefore(text, line, col ?? 1);
  throw new InputError(`malformed XML: ${msg.replace(/\s+/g, ' ')}`, { file, line, element });
}

function label({ name: tag, attributes }: Tag): string {
  const shown = IDENTIFYING.filter((name) => attributes.get(name));
  return `<${tag}${shown.map((name) => ` ${name}="${attributes.get(name)}"`).join('')}>`;
}

/** The root element of a document. */
export function parseXml(original: string, file: string): XmlElement {
  checkSize(original.length, file);
  const text = expandEntities(withoutInstructions(tidy(original), file), file);
  checkStructure(text, file);
  checkWellFormed(text, file);
  const lineAt = lineFinder(text);

  /** `owner` is the enclosing child of the root, such as a joint, which messages name too. */
  function convert(tag: Tag, depth: number, owner?: string): XmlElement {
    const own = label(tag);
    const source: Source = {
      file,
      line: lineAt(tag.offset),
      element: owner ? `${own} in ${owner}` : own,
    };
    const element = new XmlElement(tag.name, tag.attributes, source);
    element.content = tag.text;
    for (const child of tag.children) {
      element.children.push(convert(child, depth + 1, depth === 1 ? own : owner));
    }
    return element;
  }

  let tags: Tag[];
  try {
    tags = parseTags(text);
  } catch (error) {
    // The parser gives no place, but quotes a tag that it objects to.
    const { message } = error as Error;
    const offset = text.indexOf(`<${/"([^"]+)"/.exec(message)?.[1]}`);
    const line = offset < 0 ? undefined : lineAt(offset);
    throw new InputError(`malformed XML: ${message}`, { file, line });
  }
  const [root, extra] = tags.map((tag) => convert(tag, 0));
  if (!root) throw new InputError('malformed XML: there is no element', { file, line: 1 });
  if (extra) throw extra.error(`malformed XML: this lies outside ${root.source.element}`);
  return root;
}
