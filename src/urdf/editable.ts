// The elements that hold a model's parameters. They are the file's own where those say what the
// model has. Where code has changed the model since, or it has no file, they are written from it.

import { InputError, type Source } from '../model/errors.ts';
import type { Joint, Link, Model } from '../model/model.ts';
import { NO_SETTINGS, type VehicleSettings } from '../model/settings.ts';
import { withGazeboSpring } from './dialects/gazebo-springs.ts';
import { withDynamics } from './dialects/raisim.ts';
import { readWishbone } from './dialects/wishbone.ts';
import { documentOf } from './document.ts';
import { XmlElement } from './element.ts';
import { settingElements } from './export/urdf/settings.ts';
import { element, type WrittenElement } from './export/xml.ts';
import { hasAxis, readLosses, readRateLimits } from './joint.ts';
import { readMass } from './link.ts';
import { STAND_IN, UNLISTED } from './marks.ts';
import { Names } from './names.ts';
import type { Reading } from './reading.ts';
import type { ElementTree } from './tree.ts';
import { Warnings } from './warnings.ts';

export interface Editable {
  readonly robot: XmlElement;
  /** In the model's order, with the links and joints that the file only implies. */
  readonly tree: ElementTree;
  /** Those of the model before any change. */
  readonly warnings: readonly string[];
}

export function rereadLink(link: Link, from: XmlElement, warnings: Warnings): Link {
  return { ...link, ...readMass(from, warnings) };
}

export function rereadJoint(joint: Joint, from: XmlElement, warnings: Warnings): Joint {
  const { velocityLimit: _, ...rest } = joint;
  const limit = from.child('limit');
  const plain = {
    ...rest,
    effortLimit: Infinity,
    ...(limit && readRateLimits(limit, joint.type !== 'fixed', warnings)),
    ...readLosses(from, warnings),
  };
  return withGazeboSpring(withDynamics(plain, from), from);
}

/** What has been read from the files that the settings name is kept. */
export function rereadSettings(model: Model, reading: Reading): VehicleSettings {
  const { tyres, suspension } = model.settings;
  const settings = readWishbone({ ...model, settings: NO_SETTINGS }, reading).settings;
  const dampers = settings.suspension?.dampers.map((damper) => {
    const table = damper.file && suspension?.dampers.find((d) => d.file === damper.file)?.table;
    return table ? { ...damper, table } : damper;
  });
  return {
    ...settings,
    tyres: settings.tyres.map((tyre) => {
      const fit = tyres.find(({ wheel }) => wheel === tyre.wheel)?.fit;
      return fit ? { ...tyre, fit } : tyre;
    }),
    ...(dampers && { suspension: { ...settings.suspension!, dampers } }),
  };
}

function fromWritten({ name, attributes, children }: WrittenElement, source: Source): XmlElement {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const texts = new Map(given.map(([key, value]) => [key, [value].flat().join(' ')]));
  const result = new XmlElement(name, texts, source);
  for (const child of children) {
    result.children.push(fromWritten(child, { ...source, element: `<${child.name}>` }));
  }
  return result;
}

function writeLink({ name, mass, com, inertia }: Link): WrittenElement {
  const [[ixx, ixy, ixz], [, iyy, iyz], [, , izz]] = inertia;
  const inertial = element('inertial', {}, [
    element('origin', { xyz: com, rpy: [0, 0, 0] }),
    element('mass', { value: mass }),
    element('inertia', { ixx, ixy, ixz, iyy, iyz, izz }),
  ]);
  return element('link', { name }, [inertial]);
}

function finite(value = Infinity): number | undefined {
  return value < Infinity ? value : undefined;
}

function writeJoint(joint: Joint, type: string = joint.type): WrittenElement {
  const { name, stiffness, damping, friction, springRest: rest } = joint;
  const mount = typeof rest === 'number' ? rest : [rest[3], rest[0], rest[1], rest[2]];
  const limits = { effort: finite(joint.effortLimit), velocity: finite(joint.velocityLimit) };
  return element('joint', { name, type }, [
    element('dynamics', { stiffness, spring_mount: mount, damping, friction }),
    ...(hasAxis(joint.type) ? [element('limit', limits)] : []),
  ]);
}

/** Whether `read` gives `part`, in whatever order their keys are. */
function gives(read: () => object, part: object): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    value instanceof Object && !Array.isArray(value)
      ? Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))
      : value;
  try {
    return JSON.stringify(read(), sorted) === JSON.stringify(part, sorted);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export function editableOf(model: Model): Editable {
  const file = documentOf(model) ?? fromWritten(element('robot'), model.source);
  const warnings = new Warnings();
  const replaced = new Map<XmlElement, XmlElement>();
  const added: XmlElement[] = [];

  function elementsFor<Part extends Link | Joint>(
    parts: readonly Part[],
    tag: RegExp,
    reread: (part: Part, from: XmlElement, warnings: Warnings) => Part,
    write: (part: Part, type?: string) => WrittenElement,
  ): XmlElement[] {
    const elements = file.children.filter((child) => tag.test(child.tag) && !child.has(STAND_IN));
    const byName = new Map(elements.map((child) => [child.text('name'), child]));
    return parts.map((part) => {
      const own = byName.get(part.name);
      if (own && gives(() => reread(part, own, warnings), part)) return own;
      const written = fromWritten(write(part, own?.text('type')), part.source);
      if (!own) {
        written.attributes.set(UNLISTED, part.implied ? 'implied' : 'added');
        added.push(written);
        return written;
      }
      const others = own.children.filter((old) => !written.children.some((c) => c.tag === old.tag));
      const stops = own.child('limit')?.attributes;
      for (const key of ['lower', 'upper']) {
        if (stops?.has(key)) written.child('limit')?.attributes.set(key, stops.get(key)!);
      }
      replaced.set(own, own.copy([...others, ...written.children]));
      return written;
    });
  }

  const links = elementsFor(model.links, /^link$/, rereadLink, writeLink);
  const joints = elementsFor(model.joints, /^(\w+:)?joint$/, rereadJoint, writeJoint);
  const tree: ElementTree = {
    links,
    joints,
    linkNames: new Names('link', links),
    jointNames: new Names('joint', joints),
  };
  let children = file.children.map((child) => replaced.get(child) ?? child);
  if (!gives(() => rereadSettings(model, { robot: file, tree, warnings }), model.settings)) {
    const written = settingElements(model, (name) => name);
    children = children.filter(({ tag }) => tag !== 'wishbone');
    added.push(...written.map((block) => fromWritten(block, model.source)));
  }
  return { robot: file.copy([...children, ...added]), tree, warnings: model.warnings };
}
