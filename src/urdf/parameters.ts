// A model with other parameters, by the names of their attributes. Only what changed is read again.

import { InputError } from '../model/errors.ts';
import type { Joint, Link, Model } from '../model/model.ts';
import { documentOf, keepDocument } from './document.ts';
import { EditedFile, parsePath, type ParameterValue, type Path } from './edit.ts';
import { editableOf, rereadJoint, rereadLink, rereadSettings, type Editable } from './editable.ts';
import type { XmlElement } from './element.ts';
import { STAND_IN, UNLISTED } from './marks.ts';
import { readRobotElement } from './parse.ts';
import { Warnings } from './warnings.ts';

/** In the order in which they are made. With `offset`, a value is added to the one that is there. */
export type Changes = readonly (readonly [name: string, value: ParameterValue, offset?: boolean])[];

/** Paths, without what their brackets hold, that are read from their own element alone. */
const LOCAL = new RegExp(
  '^(link/inertial/(mass/value|origin/(xyz|rpy|quat_xyzw)|inertia/i(x[xyz]|y[yz]|zz))' +
    '|(\\w+:)?joint/(limit/(effort|velocity)' +
    '|dynamics/(damping|friction|stiffness|spring_(mount|stiffness|reference)))' +
    '|wishbone/\\w+/(?!(wheel|joint|axle|limit|file)$)\\w+)$',
);
/** The springs that other tools put beside the joints. */
const ELSEWHERE = new RegExp(
  '^(drake:linear_spring_damper/drake:linear_spring_damper_(stiffness|damping|free_length)/value' +
    '|force_element/torsional_spring/(stiffness|rest_angle)' +
    '|gazebo/spring(Stiffness|Reference)/value)$',
);

const editables = new WeakMap<Model, Editable>();

function outlineOf({ steps, attribute }: Path): string {
  return `${steps.map(({ tag }) => tag).join('/')}/${attribute}`;
}

/** Whether a running car can take it: it is no geometry, name or structure. */
export function canChange(path: Path): boolean {
  const outline = outlineOf(path);
  return LOCAL.test(outline) || ELSEWHERE.test(outline);
}

function readAll(robot: XmlElement): Model {
  const own = robot.children.filter((child) => child.tag !== 'wishbone' && !child.has(UNLISTED));
  return readRobotElement(robot.copy(own).copy());
}

/** `model`, with the masses and springs that differ between two readings of its whole file. */
function withDifferences(model: Model, before: Model, after: Model): Model {
  function follow<Part extends Link | Joint>(
    parts: readonly Part[],
    [old, fresh]: (readonly Part[])[],
    keys: (keyof Part)[],
  ): Part[] {
    const places = new Map(old.map(({ name }, i) => [name, i]));
    return parts.map((part) => {
      const i = places.get(part.name);
      if (i === undefined) return part;
      const changed = keys.filter((key) => String(old[i][key]) !== String(fresh[i][key]));
      return { ...part, ...Object.fromEntries(changed.map((key) => [key, fresh[i][key]])) };
    });
  }
  const rates: (keyof Joint)[] = ['stiffness', 'springRest', 'damping'];
  return {
    ...model,
    links: follow(model.links, [before.links, after.links], ['mass', 'inertia']),
    joints: follow(model.joints, [before.joints, after.joints], rates),
  };
}

/** Throws an `InputError` for what a file could not hold, or a running car cannot change. */
export function withParameters(model: Model, changes: Changes): Model {
  if (changes.length === 0) return model;
  if (!editables.has(model)) editables.set(model, editableOf(model));
  const editable = editables.get(model)!;
  const { robot, tree } = editable;
  const file = new EditedFile(robot);
  const paths = changes.map(([name]) => parsePath(name));
  paths.forEach((path, i) => {
    const [, value, offset] = changes[i];
    file.set(path, value, offset);
    if (canChange(path)) return;
    throw new InputError('it cannot change in a running car; make a new one from an edited file');
  });

  const warnings = new Warnings();
  let { links, joints, settings } = model;
  for (const element of file.changed) {
    if (element.has(STAND_IN)) continue;
    const name = element.text('name') ?? '';
    const link = element.tag === 'link' ? tree.linkNames.indexOf(name) : undefined;
    const joint = element.tag.endsWith('joint') ? tree.jointNames.indexOf(name) : undefined;
    if (link !== undefined) links = links.with(link, rereadLink(links[link], element, warnings));
    if (joint !== undefined) {
      joints = joints.with(joint, rereadJoint(joints[joint], element, warnings));
    }
    if (element.tag !== 'wishbone') continue;
    settings = rereadSettings(model, { robot: file.robot, tree, warnings });
  }
  const source = { ...model.source };
  const listed = [...new Set([...editable.warnings, ...warnings.list()])];
  let result: Model = { ...model, links, joints, settings, source, warnings: listed };
  if (documentOf(model)) {
    // A strut's mass is a share of its bodies', and a joint's implied stages have its damping.
    const reaches = (element: XmlElement): boolean =>
      element.tag === 'link'
        ? model.closures.some(({ implied, link1 }) => implied && links[link1].implied)
        : /^(planar|floating|universal)$/.test(element.text('type') ?? '');
    if (file.changed.some(reaches) || paths.some((path) => ELSEWHERE.test(outlineOf(path)))) {
      result = withDifferences(result, readAll(robot), readAll(file.robot));
    }
    keepDocument(result, file.robot);
  }
  editables.set(result, { ...editable, robot: file.robot });
  return result;
}
