// Reads and changes a URDF's attributes by path, such as `joint[f*_spring]/dynamics/damping`.
// The text is then parsed afresh, so a swept value is checked like one that a user wrote.

import { XMLBuilder, XMLParser } from 'fast-xml-parser';
import { InputError, type Source } from '../../model/errors.ts';
import { escapeHtml } from '../report/text.ts';
import type { Value } from './study.ts';

const ATTRIBUTES = ':@';
const OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  parseTagValue: false,
  processEntities: false,
  trimValues: false,
  // Kept so that a message's line is still that of the user's file.
  commentPropName: '#comment',
};
/** The attributes by which `[...]` picks among elements. */
const NAMING = ['@name', '@joint', '@wheel', '@axle'];

/** Its tag is the key of its children. */
type XmlNode = Record<string, XmlNode[]> & { [ATTRIBUTES]?: Record<string, string> };

interface Slot {
  read(): string | undefined;
  write(value: string): void;
}

/** Whether `name` fits a pattern in which `*` stands for anything. */
function fits(pattern: string, name: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return name === first;
  let at = first.length;
  for (const piece of rest) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}

function slotOf(node: XmlNode, key: string, component?: number): Slot {
  const attributes = (node[ATTRIBUTES] ??= {});
  const parts = (): string[] => attributes[key].trim().split(/\s+/);
  return {
    read: () =>
      component === undefined || !attributes[key] ? attributes[key] : parts()[component],
    write(value) {
      attributes[key] = component === undefined ? value : parts().with(component, value).join(' ');
    },
  };
}

function slotsAt(document: XmlNode[], path: string, source: Source): Slot[] {
  const steps = path.match(/[^/[]+(\[[^\]]*\])?/g) ?? [];
  const axis = ['x', 'y', 'z'].indexOf(steps.at(-1) ?? '');
  const component = axis < 0 ? undefined : axis;
  const [attribute, ...upward] = steps.slice(0, axis < 0 ? undefined : -1).toReversed();
  if (upward.length === 0) {
    throw new InputError('for a URDF give a path, such as wishbone/tyre/grip', source);
  }
  let tag = 'robot';
  let nodes = document.filter((node) => Object.hasOwn(node, tag));
  for (const step of upward.toReversed()) {
    const [next, pattern] = step.split(/\[(.*)\]/);
    nodes = nodes
      .flatMap((node) => node[tag])
      .filter((node) => Object.hasOwn(node, next))
      .filter(
        (node) =>
          pattern === undefined ||
          NAMING.some((key) => fits(pattern, node[ATTRIBUTES]?.[key] ?? '\n')),
      );
    if (nodes.length === 0) throw new InputError(`the URDF has no ${step} in <${tag}>`, source);
    tag = next;
  }
  const slots = nodes.map((node) => slotOf(node, `@${attribute}`, component));
  // <wishbone> refuses a misspelt attribute. Elsewhere a new one would change nothing, silently.
  const mayAdd = steps[0] === 'wishbone' && component === undefined;
  if (!mayAdd && slots.some((slot) => slot.read() === undefined)) {
    throw new InputError(`<${tag}> has no ${attribute} in the URDF`, source);
  }
  return slots;
}

export interface UrdfChange {
  readonly path: string;
  readonly value: Value;
  readonly offset?: boolean;
  readonly source: Source;
}

export function withUrdfValues(urdf: string, changes: readonly UrdfChange[]): string {
  if (changes.length === 0) return urdf;
  const document: XmlNode[] = new XMLParser(OPTIONS).parse(urdf);
  for (const { path, value, offset, source } of changes) {
    for (const slot of slotsAt(document, path, source)) {
      const result = offset ? Number(slot.read()) + Number(value) : value;
      if (Number.isNaN(result)) throw new InputError('it has no number to add to', source);
      slot.write(escapeHtml(String(result)));
    }
  }
  return new XMLBuilder(OPTIONS).build(document);
}
