// XML as a tree of tags, for URDF, COLLADA and xlsx alike.

import { XMLParser, type X2jOptions } from 'fast-xml-parser';

export interface Tag {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  /** In document order. */
  readonly children: readonly Tag[];
  /** The text directly inside it. */
  readonly text: string;
  /** Where it opens, in characters from the start of the document. */
  readonly offset: number;
}

/** A node as the parser gives it in document order: `{ tag: children, ':@': attributes }`. */
type ParsedNode = Record<string | symbol, unknown>;

const ATTRIBUTES = ':@';
const TEXT = '#text';
/** Keeps an attribute such as `constructor` apart from an object's own properties. */
const PREFIX = '@';
const POSITION = XMLParser.getMetaDataSymbol() as symbol;

function tagsOf(nodes: readonly ParsedNode[]): Tag[] {
  return nodes.filter((node) => !(TEXT in node)).map(tagOf);
}

function tagOf(node: ParsedNode): Tag {
  const name = Object.keys(node).find((key) => key !== ATTRIBUTES) ?? '';
  const pairs = Object.entries((node[ATTRIBUTES] ?? {}) as Record<string, string>);
  const inside = node[name] as ParsedNode[];
  return {
    name,
    attributes: new Map(pairs.map(([key, value]) => [key.slice(PREFIX.length), value])),
    children: tagsOf(inside),
    text: inside.map((part) => part[TEXT] ?? '').join(''),
    offset: (node[POSITION] as { startIndex: number } | undefined)?.startIndex ?? 0,
  };
}

/** The outermost tags. It forgives much that is not well formed, and throws a plain `Error`. */
export function parseTags(
  text: string,
  options: Pick<X2jOptions, 'removeNSPrefix' | 'stopNodes' | 'trimValues'> = {},
): Tag[] {
  const parser = new XMLParser({
    preserveOrder: true,
    captureMetaData: true,
    ignoreAttributes: false,
    ignorePiTags: true,
    attributeNamePrefix: PREFIX,
    parseTagValue: false,
    // Numeric character references, such as &#228;, are only decoded with this on.
    htmlEntities: true,
    ...options,
  });
  return tagsOf(parser.parse(text));
}
