// Reading the elements of <wishbone>, where nothing may be left over.

import type { Joint } from '../../model/model.ts';
import { snakeCase } from '../../model/text.ts';
import type { Range, XmlElement } from '../element.ts';
import { hasAxis } from '../joint.ts';
import type { ElementTree } from '../tree.ts';

export function allowOnly(element: XmlElement, attributes: string[], tags: string[] = []): void {
  const attribute = [...element.attributes.keys()].find((name) => !attributes.includes(name));
  if (attribute !== undefined) {
    throw element.error(`unknown attribute ${attribute}; it takes ${attributes.join(', ')}`);
  }
  const child = element.children.find(({ tag }) => !tags.includes(tag));
  if (child) {
    const allowed = tags.map((tag) => `<${tag}>`).join(', ') || 'attributes only';
    throw child.error(`unknown element; <${element.tag}> takes ${allowed}`);
  }
  if (element.content) throw element.error(`unexpected text "${element.content}"`);
}

/** The numbers that an element gives. `others` are the attributes that its caller reads. */
export function readNumbers<Field extends string>(
  element: XmlElement | undefined,
  ranges: Readonly<Record<Field, Range>>,
  others: string[] = [],
): Partial<Record<Field, number>> {
  const values: Partial<Record<Field, number>> = {};
  if (!element) return values;
  const fields = Object.keys(ranges) as Field[];
  allowOnly(element, [...others, ...fields.map(snakeCase)]);
  for (const field of fields) {
    const value = element.number(snakeCase(field), ranges[field]);
    if (value !== undefined) values[field] = value;
  }
  return values;
}

/** Reads each element, and refuses a second one about the same thing. */
export function readEachOnce<Entry>(
  elements: readonly XmlElement[],
  read: (element: XmlElement) => Entry,
  subject: (entry: Entry) => unknown,
): Entry[] {
  const seen = new Map<unknown, XmlElement>();
  return elements.map((element) => {
    const entry = read(element);
    const earlier = seen.get(subject(entry));
    if (earlier)
      throw element.error(`it repeats the <${earlier.tag}> on line ${earlier.source.line}`);
    seen.set(subject(entry), element);
    return entry;
  });
}

export function findAxisJoint(
  element: XmlElement,
  joints: readonly Joint[],
  tree: ElementTree,
): number {
  const index = tree.jointNames.find(element, 'joint');
  const { type } = joints[index];
  if (!hasAxis(type)) throw element.error(`the joint must be revolute or prismatic, not ${type}`);
  return index;
}

/** The attribute `name` takes the place of the `others`. */
export function refuseTogether(element: XmlElement, name: string, others: readonly string[]): void {
  const other = element.has(name) && others.find((attribute) => element.has(attribute));
  if (other) throw element.error(`${other} has no effect beside ${name}; give one of the two`);
}
