// Changes a URDF's attributes by name, such as `joint[f*_spring]/dynamics/damping`. What is changed
// is then read as a file is, and so is checked like a value that a user wrote.

import { InputError } from '../model/errors.ts';
import { XmlElement } from './element.ts';
import { UNLISTED } from './marks.ts';

/** What an attribute can be given. A table is written row by row, and `null` leaves the attribute out. */
export type ParameterValue =
  string | number | boolean | null | readonly number[] | readonly (readonly number[])[];

interface Step {
  readonly tag: string;
  /** What stands in its brackets. */
  readonly pattern?: string;
}

export interface Path {
  /** From a child of `<robot>` down. */
  readonly steps: readonly Step[];
  readonly attribute: string;
  /** 0, 1 or 2 if the name ends in x, y or z. */
  readonly component?: number;
}

/** The attributes by which `[...]` picks among elements. */
const NAMING = ['name', 'joint', 'wheel', 'axle'];
const DYNAMICS = ['damping', 'friction', 'stiffness', 'spring_mount'];
/** RaiSim's and Gazebo's words for one spring. A joint that has it in both must say the same. */
const SYNONYMS = new Map([
  ['stiffness', 'spring_stiffness'],
  ['spring_stiffness', 'stiffness'],
  ['spring_mount', 'spring_reference'],
  ['spring_reference', 'spring_mount'],
]);
/** Elements of `<wishbone>` that only stand in for defaults, and those that do so in a driveline. */
const SETTINGS = /^(tyre|drive|brakes|steering|aero|assists)$/;
const DRIVELINE = /^(clutch|gearbox|(front|centre|rear)_differential)$/;
const MOUNTED = /^(spring|damper|anti_roll_bar)$/;

export function parsePath(name: string): Path {
  const words = name.match(/[^/[]+(\[[^\]]*\])?/g) ?? [];
  const axis = ['x', 'y', 'z'].indexOf(words.at(-1) ?? '');
  if (axis >= 0) words.pop();
  const attribute = words.pop();
  if (attribute === undefined || words.length === 0) {
    throw new InputError('for a URDF give a path, such as wishbone/tyre/grip');
  }
  const steps = words.map((word): Step => {
    const [tag, pattern] = word.split(/\[(.*)\]/);
    return { tag, pattern };
  });
  return { steps, attribute, component: axis < 0 ? undefined : axis };
}

/** Whether `name` fits a pattern in which `*` stands for anything. */
function fits(pattern: string, name: string): boolean {
  if (!pattern.includes('*')) return name === pattern;
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop()!;
  let at = first.length;
  for (const piece of rest) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}

function matches({ tag, attributes }: XmlElement, step: Step): boolean {
  const { pattern } = step;
  if (tag !== step.tag) return false;
  if (attributes.get(UNLISTED) === 'implied') return attributes.get('name') === pattern;
  return (
    pattern === undefined ||
    NAMING.some((key) => attributes.has(key) && fits(pattern, attributes.get(key)!))
  );
}

/** The attributes of an element that a file may leave out of `parent`, or nothing if it may not. */
function omitted(parent: XmlElement, { tag, pattern }: Step): [string, string][] | undefined {
  if (tag === 'wishbone' && parent.tag === 'robot' && !pattern) return [['version', '1']];
  if (tag === 'dynamics' && parent.tag === 'joint' && !pattern) return [];
  if (tag === 'origin' && parent.tag === 'inertial' && !pattern) return [];
  if (parent.tag !== 'wishbone' || pattern?.includes('*')) return undefined;
  if (pattern === undefined) {
    const isDriven = parent.children.some((child) => /^(engine|motor)$/.test(child.tag));
    return SETTINGS.test(tag) || (isDriven && DRIVELINE.test(tag)) ? [] : undefined;
  }
  if (tag === 'tyre') return [['wheel', pattern]];
  const key = /^(front|rear|\d+)$/.test(pattern) ? 'axle' : 'joint';
  return MOUNTED.test(tag) ? [[key, pattern]] : undefined;
}

/** Whether it is the centre of mass of one link, which a file may leave out if it is at 0 0 0. */
function isCentre({ steps, attribute }: Path): boolean {
  const outline = [...steps.map(({ tag }) => tag), attribute].join('/');
  return outline === 'link/inertial/origin/xyz' && steps[0].pattern?.includes('*') === false;
}

/** <wishbone> refuses a misspelt attribute. Elsewhere a new one could change nothing, silently. */
function mayAdd(path: Path): boolean {
  const { attribute, component } = path;
  const [first, second] = path.steps;
  if (isCentre(path)) return true;
  if (component !== undefined) return false;
  const isOneJoint = first.tag === 'joint' && first.pattern?.includes('*') === false;
  const isDynamics = isOneJoint && second?.tag === 'dynamics' && DYNAMICS.includes(attribute);
  return isDynamics || first.tag === 'wishbone';
}

/** A file with changes. The elements that it was made from stay as they are. */
export class EditedFile {
  readonly robot: XmlElement;
  /** The elements that are this file's own, and may be written to. */
  private readonly copies = new Set<XmlElement>();

  constructor(robot: XmlElement) {
    this.robot = robot.copy(robot.children);
  }

  /** The children of `robot` in which something has changed. */
  get changed(): XmlElement[] {
    return this.robot.children.filter((child) => this.copies.has(child));
  }

  /** With `offset`, the value is added to the one that is there. */
  set(path: Path, value: ParameterValue, offset = false): void {
    const { attribute, component } = path;
    for (const { tag, attributes } of this.find(path)) {
      const synonym = tag === 'dynamics' ? SYNONYMS.get(attribute) : undefined;
      const given = [attribute, synonym ?? ''].filter((name) => attributes.has(name));
      const whole = attributes.get(given[0]) ?? (isCentre(path) ? '0 0 0' : undefined);
      const parts = component === undefined ? [whole] : (whole?.trim().split(/\s+/) ?? []);
      const old = parts[component ?? 0];
      if (old === undefined && !mayAdd(path)) {
        throw new InputError(`<${tag}> has no ${attribute} in the URDF`);
      }
      if (value === null && component === undefined) {
        for (const name of given) attributes.delete(name);
        continue;
      }
      const result = offset ? Number(old) + Number(value) : value;
      if (offset && Number.isNaN(result)) throw new InputError('it has no number to add to');
      parts[component ?? 0] = Array.isArray(result) ? result.flat().join(' ') : String(result);
      for (const name of given.length > 0 ? given : [attribute])
        attributes.set(name, parts.join(' ').trim());
    }
  }

  private find(path: Path): XmlElement[] {
    let elements = [this.robot];
    for (const step of path.steps) {
      const parents = elements;
      elements = parents.flatMap((parent) => this.childrenOf(parent, step));
      if (elements.length > 0) continue;
      const [parent] = parents;
      const attributes = mayAdd(path) && omitted(parent, step);
      if (!attributes) {
        const text = step.pattern === undefined ? step.tag : `${step.tag}[${step.pattern}]`;
        throw new InputError(`the URDF has no ${text} in <${parent.tag}>`);
      }
      const source = { ...parent.source, element: `<${step.tag}>` };
      parent.children.push(new XmlElement(step.tag, new Map(attributes), source));
      elements = this.childrenOf(parent, step);
    }
    return elements;
  }

  private childrenOf(parent: XmlElement, step: Step): XmlElement[] {
    const found: XmlElement[] = [];
    parent.children.forEach((child, i) => {
      if (!matches(child, step)) return;
      if (!this.copies.has(child))
        this.copies.add((parent.children[i] = child.copy(child.children)));
      found.push(parent.children[i]);
    });
    return found;
  }
}
