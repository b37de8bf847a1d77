// The `<xacro:...>` elements that are not about macros.

import { InputError } from '../../model/errors.ts';
import { decodeXml } from '../decode.ts';
import type { XmlElement } from '../element.ts';
import { parseXml } from '../xml.ts';
import { LIMITS, XacroError } from './budget.ts';
import type { Directive, Expansion } from './expansion.ts';
import { isName } from './python/syntax.ts';
import { describe, fromLiteral, isTrue, type PythonValue } from './python/values.ts';
import { Scope } from './scope.ts';

/** The truth of an attribute, if the element has it. */
function flag(
  element: XmlElement,
  name: string,
  scope: Scope,
  run: Expansion,
): boolean | undefined {
  const written = element.text(name);
  if (written === undefined) return undefined;
  const value = run.texts.value(written, scope);
  if (typeof value !== 'string') return isTrue(value);
  const literal = fromLiteral(value);
  if (typeof literal !== 'string') return isTrue(literal);
  throw new XacroError(`${name}="${written}" gives ${describe(value)}, not true or false`);
}

export const condition: Directive = (element, into, scope, run) => {
  const holds = flag(element, 'value', scope, run);
  if (holds === undefined) throw new XacroError('the attribute value is missing');
  if (holds === (element.tag === 'xacro:if')) run.expandInside(element, into, scope);
};

export const declareArg: Directive = (element, _into, scope, { texts }) => {
  const fallback = element.text('default');
  texts.declareArg(element.requiredText('name'), () => fallback && texts.text(fallback, scope));
};

/** A name that the file works out must not be able to change the XML round it. */
export function xmlName(name: string): string {
  if (/^[\p{L}_][\p{L}\d_.:-]*$/u.test(name)) return name;
  throw new XacroError(`"${name.slice(0, 60)}" cannot be a name in XML`);
}

export const addAttribute: Directive = (element, into, scope, { texts }) => {
  const name = xmlName(texts.text(element.requiredText('name'), scope));
  const value = element.text('value');
  if (value === undefined) throw new XacroError('the attribute value is missing');
  into.attributes.set(name, texts.text(value, scope));
};

function targetScope(element: XmlElement, scope: Scope): Scope {
  const wanted = element.text('scope') ?? 'local';
  if (wanted === 'local') return scope;
  if (wanted === 'global') return scope.nearest((outer) => (outer.parent ? undefined : outer))!;
  if (wanted !== 'parent') throw new XacroError('scope must be local, parent or global');
  // A macro's parent is its caller, not the namespace that it came from.
  const takes = (outer: Scope): boolean => scope.isNamespace || !outer.isNamespace;
  return scope.parent?.nearest((outer) => (takes(outer) ? outer : undefined)) ?? scope;
}

/** Worked out once, when it is first used, so it may name properties that come after it. */
function lazily(
  element: XmlElement,
  written: string,
  scope: Scope,
  run: Expansion,
): () => PythonValue {
  let value: PythonValue | undefined;
  return () => {
    if (value !== undefined) return value;
    if (run.open.includes(element)) {
      const loop = [...run.open.slice(run.open.indexOf(element)), element];
      const names = loop.map((property) => property.text('name')).join(' -> ');
      throw new XacroError(`a property depends on itself (${names}); try lazy_eval="false"`);
    }
    // Left open if it fails, so that the error is placed at the property.
    run.open.push(element);
    value = fromLiteral(run.texts.value(written, scope));
    run.open.pop();
    return value;
  };
}

export const defineProperty: Directive = (element, _into, scope, run) => {
  const name = run.texts.text(element.requiredText('name'), scope);
  if (!isName(name)) throw new XacroError(`"${name}" cannot be a property's name`);
  if (flag(element, 'remove', scope, run)) {
    scope.nearest((outer) => void outer.properties.delete(name));
    return;
  }
  if (element.has('value') && element.has('default')) {
    throw new XacroError('give value or default, not both');
  }
  if (element.has('default') && scope.nearest(({ properties }) => properties.get(name))) return;

  const target = targetScope(element, scope);
  const written = element.text('value') ?? element.text('default');
  if (written === undefined) {
    target.blocks.set(name, (into, there) => run.expandInside(element, into, there));
    return;
  }
  const literal = fromLiteral(written);
  const local = (element.text('scope') ?? 'local') === 'local';
  if (!local || flag(element, 'lazy_eval', scope, run) === false) {
    target.set(name, fromLiteral(run.texts.value(written, scope)));
  } else if (typeof literal === 'string') {
    target.properties.set(name, lazily(element, literal, scope, run));
  } else {
    target.set(name, literal);
  }
};

function readIncluded(file: string, run: Expansion): XmlElement {
  const known = run.included.get(file);
  if (known) return known;
  let bytes: Uint8Array;
  try {
    bytes = run.files.read(file);
  } catch (error) {
    throw error instanceof InputError ? new XacroError(error.message) : error;
  }
  run.includedBytes += bytes.length;
  if (run.includedBytes > LIMITS.includedBytes) {
    throw new XacroError(`the included files have over ${LIMITS.includedBytes} bytes, the limit`);
  }
  const root = parseXml(decodeXml(bytes, file), file);
  run.included.set(file, root);
  return root;
}

/** The steps that looking for a file counts as. */
const SEARCH_STEPS = { found: 2000, failed: 30_000 };

export const include: Directive = (element, into, scope, run) => {
  const name = run.texts.text(element.requiredText('filename'), scope);
  if (/[*?]/.test(name))
    throw new XacroError(`"${name}" has a wildcard; include each file by name`);
  const key = `${element.source.file}\0${name}`;
  if (!run.found.has(key)) {
    const found = run.files.find(name, element.source.file);
    run.budget.spend(found === undefined ? SEARCH_STEPS.failed : SEARCH_STEPS.found);
    run.found.set(key, found);
  }
  const file = run.found.get(key);
  if (file === undefined) {
    if (flag(element, 'optional', scope, run)) return;
    throw new XacroError(`"${name}" ${run.files.whyNotFound?.(name) ?? 'was not found'}`);
  }
  let inner = scope;
  if (element.text('ns')) {
    inner = new Scope(run.budget, scope, true);
    scope.set(run.texts.text(element.requiredText('ns'), scope), inner);
  }
  run.expandInside(readIncluded(file, run), into, inner);
};
