// Writes XML for people to read: small elements stay on one line.

type Attribute = string | number | readonly number[] | undefined;

export interface WrittenElement {
  readonly name: string;
  /** An undefined attribute is left out; a list of numbers is joined by spaces. */
  readonly attributes: Readonly<Record<string, Attribute>>;
  readonly children: readonly WrittenElement[];
  /** Written before the children. */
  readonly text?: string;
}

/** The longest element, in characters, that is kept on one line. */
const LINE_LENGTH = 160;

export function element(
  name: string,
  attributes: WrittenElement['attributes'] = {},
  children: readonly WrittenElement[] = [],
): WrittenElement {
  return { name, attributes, children };
}

type NumberFormat = (value: number) => string;

/** Nanometres and nanoradians. */
function nineDecimals(value: number): string {
  return value
    .toFixed(9)
    .replace(/\.?0+$/, '')
    .replace(/^-0$/, '0');
}

function formatAttribute(value: NonNullable<Attribute>, format: NumberFormat): string {
  if (typeof value === 'string') {
    return value.replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
  }
  const numbers = [value].flat();
  const bad = numbers.find((number) => !Number.isFinite(number));
  if (bad !== undefined) throw new RangeError(`cannot write ${bad} as an XML number`);
  return numbers.map((number) => format(number)).join(' ');
}

function lines(node: WrittenElement, format: NumberFormat): string[] {
  const { name, attributes, children, text } = node;
  let tag = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) tag += ` ${key}="${formatAttribute(value, format)}"`;
  }
  if (children.length === 0 && !text) return [`<${tag}/>`];

  const inner = children.flatMap((child) => lines(child, format));
  if (text) inner.unshift(formatAttribute(text, format));
  const oneLine = `<${tag}>${inner.join('')}</${name}>`;
  if (oneLine.length <= LINE_LENGTH || children.length === 0) return [oneLine];
  return [`<${tag}>`, ...inner.map((line) => `  ${line}`), `</${name}>`];
}

export function writeElement(node: WrittenElement, format = nineDecimals): string {
  return lines(node, format).join('\n');
}

/** A whole document. `comment` opens it, and must not hold two hyphens in a row. */
export function writeXml(root: WrittenElement, comment: string, format = nineDecimals): string {
  return ['<?xml version="1.0"?>', `<!-- ${comment} -->`, ...lines(root, format), ''].join('\n');
}
