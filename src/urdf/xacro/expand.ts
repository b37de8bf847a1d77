// Expands xacro into plain URDF, as ROS's xacro does, without Python.

import { InputError, located, type Source } from '../../model/errors.ts';
import type { XmlElement } from '../element.ts';
import { parseXml } from '../xml.ts';
import { Budget, XacroError } from './budget.ts';
import { addAttribute, condition, declareArg, defineProperty } from './directives.ts';
import { include, xmlName } from './directives.ts';
import type { Directive, Expansion, Includes } from './expansion.ts';
import { callMacro, defineMacro, insertBlock } from './macros.ts';
import { Scope, type ExpandedElement } from './scope.ts';
import { MissingArgument, TextExpander, type Substitutions } from './text.ts';

export interface Expanded {
  /** Plain URDF, in which each element starts a line. */
  readonly text: string;
  /** For each line of `text`, where the user wrote it. */
  readonly sources: readonly Source[];
  readonly warnings: readonly string[];
}

/** The steps that visiting an element counts as. */
const ELEMENT_STEPS = 6;

export function isXacro(text: string, file: string): boolean {
  if (/\.xacro$/i.test(file)) return true;
  const markup = text.replace(/<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)/g, '');
  return markup.includes('<xacro:') || (markup.includes('xmlns:xacro') && markup.includes('${'));
}

function blank(tag: string, from: XmlElement): ExpandedElement {
  return { tag, attributes: new Map(), children: [], from, text: '' };
}

function isKept(attribute: string): boolean {
  return !attribute.startsWith('xacro:') && attribute !== 'xmlns:xacro';
}

const copyElement: Directive = (element, into, scope, run) => {
  run.budget.countElement();
  const tag =
    element.tag === 'xacro:element'
      ? xmlName(run.texts.text(element.requiredText('xacro:name'), scope))
      : element.tag;
  const output = blank(tag, element);
  for (const [name, value] of element.attributes) {
    run.budget.spendOnText(name.length);
    if (isKept(name)) output.attributes.set(name, run.texts.text(value, scope));
  }
  run.expandInside(element, output, scope);
  into.children.push(output);
};

/** Each with the attributes that it may have; none are listed where any will do. */
const DIRECTIVES = new Map<string, [Directive, string[]?]>([
  ['xacro:arg', [declareArg, ['name', 'default']]],
  ['xacro:attribute', [addAttribute, ['name', 'value']]],
  ['xacro:element', [copyElement]],
  ['xacro:if', [condition, ['value']]],
  ['xacro:unless', [condition, ['value']]],
  ['xacro:include', [include, ['filename', 'ns', 'optional']]],
  ['xacro:insert_block', [insertBlock, ['name']]],
  ['xacro:macro', [defineMacro, ['name', 'params']]],
  [
    'xacro:property',
    [defineProperty, ['name', 'value', 'default', 'remove', 'scope', 'lazy_eval']],
  ],
]);

class Expander implements Expansion {
  readonly budget = new Budget();
  readonly found = new Map<string, string | undefined>();
  readonly included = new Map<string, XmlElement>();
  readonly open: XmlElement[] = [];
  readonly warnings = new Set<string>();
  readonly texts: TextExpander;
  readonly files: Includes;
  includedBytes = 0;

  constructor(files: Includes, substitutions: Substitutions) {
    this.files = files;
    this.texts = new TextExpander(this.budget, substitutions, (text) => this.warn(text));
  }

  warn(text: string): void {
    const warning = located(this.open.at(-1)!.source, text);
    this.budget.spend(warning.length);
    this.warnings.add(warning);
  }

  expandInside(element: XmlElement, into: ExpandedElement, scope: Scope): void {
    for (const child of element.children) {
      // Left open if it fails, so that the error can say where.
      this.open.push(child);
      this.budget.nested(() => this.expand(child, into, scope));
      this.open.pop();
    }
    if (element.content !== '') into.text += this.texts.text(element.content, scope);
  }

  private expand(element: XmlElement, into: ExpandedElement, scope: Scope): void {
    this.budget.spend(ELEMENT_STEPS);
    this.budget.spendOnText(element.tag.length);
    const otherwise = element.tag.startsWith('xacro:') ? callMacro : copyElement;
    const [directive, known] = DIRECTIVES.get(element.tag) ?? [otherwise];
    for (const [name, value] of known ? element.attributes : []) {
      this.budget.spendOnText(value.length);
      if (known?.includes(name) || name.startsWith('xmlns:')) continue;
      this.warn(`the attribute ${name} is unknown; ignored`);
    }
    directive(element, into, scope, this);
  }

  /** After its content, which may declare the argument that names the robot. */
  expandRootAttributes(root: ExpandedElement, scope: Scope): void {
    for (const [name, value] of root.from.attributes) {
      try {
        if (isKept(name)) root.attributes.set(name, this.texts.text(value, scope));
      } catch (error) {
        if (name !== 'name' || !(error instanceof MissingArgument)) throw error;
        root.attributes.set(name, /([^/\\.]*)[^/\\]*$/.exec(root.from.source.file)![1] || 'robot');
        this.warn(`the robot is named after its file, since ${error.message}`);
      }
    }
  }

  /** Places an error, and names the macro calls that led to it. */
  locate(error: XacroError): InputError {
    const calls = this.open
      .slice(0, -1)
      .filter(({ tag }) => tag.startsWith('xacro:') && !DIRECTIVES.has(tag))
      .map(({ tag, source }) => `<${tag}> at ${source.file}:${source.line}`);
    const nearest = [...new Set(calls.toReversed())].slice(0, 3);
    const trail = nearest.length > 0 ? ` (from ${nearest.join(', from ')})` : '';
    return new InputError(error.message + trail, this.open.at(-1)!.source);
  }
}

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** On one line. `file://$(find p)` has become `file://package://p`, of which one scheme is enough. */
function escaped(text: string, lineBreak: string): string {
  return text
    .replaceAll('file://package://', 'package://')
    .replace(/[&<>"\r\n]/g, (character) => ESCAPES[character] ?? lineBreak);
}

function write(element: ExpandedElement, lines: string[], sources: Source[]): void {
  const attributes = [...element.attributes].map(
    ([name, value]) => ` ${name}="${escaped(value, ' ')}"`,
  );
  lines.push(`<${element.tag}${attributes.join('')}>${escaped(element.text, '&#10;')}`);
  sources.push(element.from.source);
  for (const child of element.children) write(child, lines, sources);
  lines[lines.length - 1] += `</${element.tag}>`;
}

/** `file` is the text's name, from which `files` finds its includes. Throws an `InputError`. */
export function expandXacro(
  text: string,
  file: string,
  files: Includes,
  substitutions: Substitutions = {},
): Expanded {
  const top = parseXml(text, file);
  const expander = new Expander(files, substitutions);
  const root = blank(top.tag, top);
  const scope = new Scope(expander.budget);
  expander.open.push(top);
  try {
    expander.expandInside(top, root, scope);
    expander.expandRootAttributes(root, scope);
  } catch (error) {
    throw error instanceof XacroError ? expander.locate(error) : error;
  }

  const { knownArgs } = expander.texts;
  const unused = [...(substitutions.args?.keys() ?? [])].filter((name) => !knownArgs.has(name));
  for (const name of unused) {
    const known = [...knownArgs].join(', ') || 'none';
    expander.warnings.add(located({ file }, `--arg ${name} is not used; the file has ${known}`));
  }
  const lines: string[] = [];
  const sources: Source[] = [];
  write(root, lines, sources);
  return { text: lines.join('\n'), sources, warnings: [...expander.warnings] };
}
