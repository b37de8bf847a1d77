import type { XmlElement } from '../element.ts';
import { XacroError } from './budget.ts';
import type { Directive, Expansion } from './expansion.ts';
import { fromLiteral } from './python/values.ts';
import { Scope, type ExpandedElement, type Macro, type Parameter } from './scope.ts';

/** `name`, `name:=default`, `name:=^` or `name:=^|default`. */
const PARAMETER =
  /([^\s:=]+)(?:\s*:?=\s*(\^\|?)?((?:\$\{[^}]*\}|\$\([^)]*\)|'[^']*'|"[^"]*"|[^\s'"])*))?/g;
const LONGEST_PARAMETERS = 20_000;

export const defineMacro: Directive = (body, _into, scope, { budget }) => {
  const text = body.text('params') ?? '';
  if (text.length > LONGEST_PARAMETERS) {
    throw new XacroError(`params is longer than ${LONGEST_PARAMETERS} characters, the limit`);
  }
  // An opening that nothing closes is searched to the end of the text.
  budget.spend(text.length * (1 + text.split('$').length / 100));
  const parameters = [...text.matchAll(PARAMETER)].map(([, name, caret, fallback]): Parameter => ({
    name,
    inherits: caret !== undefined,
    fallback: fallback || undefined,
  }));
  scope.macros.set(body.requiredText('name').replace(/^xacro:/, ''), { parameters, body });
};

/** A macro of a namespace, `ns.name`, is called among that namespace's names. */
function findMacro(path: string, scope: Scope): { macro: Macro; home: Scope } {
  const parts = path.split('.');
  const name = parts.pop()!;
  let home = scope;
  for (const part of parts) {
    const namespace = home.get(part);
    if (!(namespace instanceof Scope)) throw new XacroError(`there is no namespace "${part}"`);
    home = namespace;
  }
  const macro = home.nearest(({ macros }) => macros.get(name));
  if (!macro) throw new XacroError(`no macro "${path}" is defined before this`);
  return { macro, home };
}

function copyInto(
  into: ExpandedElement,
  elements: readonly ExpandedElement[],
  run: Expansion,
): void {
  for (const element of elements) {
    const copy = { ...element, attributes: new Map(element.attributes), children: [] };
    run.budget.countElement();
    for (const text of [element.tag, element.text, ...[...element.attributes].flat()]) {
      run.budget.spendOnText(text.length);
    }
    run.budget.nested(() => copyInto(copy, element.children, run));
    into.children.push(copy);
  }
}

/** The elements inside a call go to the `*` and `**` parameters, in order. */
function passBlocks(
  macro: Macro,
  given: readonly ExpandedElement[],
  inner: Scope,
  run: Expansion,
): void {
  const wanted = macro.parameters.filter(({ name }) => name.startsWith('*'));
  if (given.length > wanted.length) {
    throw new XacroError(`the macro has no block parameter for <${given[wanted.length].tag}>`);
  }
  wanted.forEach(({ name }, i) => {
    const block = given.at(i);
    if (!block) throw new XacroError(`the block ${name} is missing`);
    inner.blocks.set(name.replace(/^\*+/, ''), (into) => {
      if (!name.startsWith('**')) return copyInto(into, [block], run);
      into.text += block.text;
      run.budget.spendOnText(block.text.length);
      return copyInto(into, block.children, run);
    });
  });
}

function passValues(
  macro: Macro,
  call: XmlElement,
  outer: Scope,
  inner: Scope,
  { texts, budget }: Expansion,
): void {
  budget.spend(macro.parameters.length + call.attributes.size);
  const parameters = macro.parameters.filter(({ name }) => !name.startsWith('*'));
  const names = new Set(parameters.map(({ name }) => name));
  for (const name of call.attributes.keys()) {
    if (names.has(name) || name.startsWith('xmlns:')) continue;
    if (name === 'macro' && call.tag === 'xacro:call') continue;
    const known = [...names].join(', ') || 'none';
    throw new XacroError(`the macro has no parameter "${name}"; it has ${known}`);
  }
  for (const { name, inherits, fallback } of parameters) {
    const written = call.text(name);
    let value = written === undefined ? undefined : texts.value(written, outer);
    if (value === undefined && inherits) value = outer.get(name);
    if (value === undefined && fallback !== undefined) value = texts.value(fallback, outer);
    if (value === undefined) throw new XacroError(`the parameter ${name} is missing`);
    inner.set(name, fromLiteral(value));
  }
}

export const callMacro: Directive = (call, into, scope, run) => {
  const name =
    call.tag === 'xacro:call'
      ? run.texts.text(call.requiredText('macro'), scope)
      : call.tag.slice('xacro:'.length);
  const { macro, home } = findMacro(name, scope);
  const inner = new Scope(run.budget, home);
  passValues(macro, call, home, inner, run);
  const blocks: ExpandedElement = {
    tag: '',
    attributes: new Map(),
    children: [],
    from: call,
    text: '',
  };
  run.expandInside(call, blocks, home);
  passBlocks(macro, blocks.children, inner, run);
  run.expandInside(macro.body, into, inner);
};

export const insertBlock: Directive = (element, into, scope) => {
  const name = element.requiredText('name');
  const block = scope.nearest(({ blocks }) => blocks.get(name));
  if (!block) throw new XacroError(`there is no block "${name}"`);
  block(into, scope);
};
