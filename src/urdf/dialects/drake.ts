// Drake's loops and springs, old and new. Its <drake:joint> is a joint of the tree like any other.

import { IDENTITY } from '../../math/pose.ts';
import { NO_ROTATION } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Joint, Model } from '../../model/model.ts';
import { NOT_NEGATIVE, POSITIVE, type XmlElement } from '../element.ts';
import { hasAxis, withArmature } from '../joint.ts';
import { BLOCKED, withLoops, type LoopEnd, type LoopJoint } from '../loops.ts';
import { readPose } from '../origin.ts';
import type { Reading } from '../reading.ts';
import { withStruts, type Strut } from '../struts.ts';
import type { ElementTree } from '../tree.ts';

/** A child whose tag starts with that of its parent, as most of Drake's do. */
function part(element: XmlElement, name: string): XmlElement {
  return element.requiredChild(`${element.tag}_${name}`);
}

function readPoints(element: XmlElement, tree: ElementTree): [LoopEnd, LoopEnd] {
  const end = (body: string, point: string): LoopEnd => ({
    link: tree.linkNames.find(part(element, body), 'name'),
    frame: { position: part(element, point).requiredVector('value'), quaternion: NO_ROTATION },
  });
  return [end('body_A', 'p_AP'), end('body_B', 'p_BQ')];
}

function nameOf(
  element: XmlElement,
  kind: string,
  ends: readonly LoopEnd[],
  tree: ElementTree,
): string {
  const links = ends.map(({ link }) => tree.links[link].text('name'));
  return element.text('name') || `${kind} ${links.join('/')}`;
}

function readBall(element: XmlElement, tree: ElementTree): LoopJoint {
  const ends = readPoints(element, tree);
  const name = nameOf(element, 'ball', ends, tree);
  return { name, ends, blocked: BLOCKED.ball, source: element.source };
}

function readStrut(element: XmlElement, tree: ElementTree): Strut {
  const ends = readPoints(element, tree);
  return {
    name: nameOf(element, 'spring', ends, tree),
    ends,
    freeLength: part(element, 'free_length').requiredNumber('value', POSITIVE),
    stiffness: part(element, 'stiffness').requiredNumber('value', NOT_NEGATIVE),
    damping: part(element, 'damping').requiredNumber('value', NOT_NEGATIVE),
    source: element.source,
  };
}

type Frames = ReadonlyMap<string, LoopEnd>;

function readFrames({ robot, tree }: Reading): Frames {
  const frames = new Map<string, LoopEnd>();
  for (const element of robot.all('frame')) {
    const name = element.requiredText('name');
    if (frames.has(name)) throw element.error(`duplicate frame name "${name}"`);
    frames.set(name, { link: tree.linkNames.find(element, 'link'), frame: readPose(element) });
  }
  return frames;
}

function stiffAxes(gains: Vec3): number[] {
  return [0, 1, 2].filter((axis) => gains[axis] > 0);
}

function readBushing(element: XmlElement, frames: Frames, { tree, warnings }: Reading): LoopJoint {
  const child = (name: string): XmlElement => element.requiredChild(`drake:bushing_${name}`);
  const end = (tag: string): LoopEnd => {
    const name = child(tag).requiredText('name');
    // Each link is a frame too.
    const link = tree.linkNames.indexOf(name);
    const found = frames.get(name) ?? (link === undefined ? link : { link, frame: IDENTITY });
    if (!found) throw child(tag).error(`unknown frame "${name}"`);
    return found;
  };
  const ends = [end('frameA'), end('frameC')] as const;
  const slides = stiffAxes(child('force_stiffness').requiredVector('value'));
  const turns = stiffAxes(child('torque_stiffness').requiredVector('value'));
  if (slides.length === 0)
    throw element.error('a bushing without force stiffness is not supported');
  for (const name of ['force_damping', 'torque_damping']) child(name).requiredVector('value');
  const { source } = element;
  warnings.add(source, 'a bushing is taken as rigid where it has stiffness, and free elsewhere');
  return { name: nameOf(element, 'bushing', ends, tree), ends, blocked: { slides, turns }, source };
}

/** Old Drake's `<force_element><torsional_spring>`. Springs on one joint add up. */
function withTorsionSprings(original: readonly Joint[], { robot, tree }: Reading): Joint[] {
  const joints = [...original];
  for (const holder of robot.all('force_element')) {
    holder.skipAttributes('name');
    for (const spring of holder.all('torsional_spring')) {
      const index = tree.jointNames.find(spring.requiredChild('joint'), 'name');
      const joint = joints[index];
      if (!hasAxis(joint.type)) throw spring.error(`a ${joint.type} joint cannot have this spring`);
      const added = spring.requiredNumber('stiffness', NOT_NEGATIVE);
      const rest = spring.number('rest_angle') ?? 0;
      const stiffness = joint.stiffness + added;
      if (stiffness === 0) continue;
      const springRest = (joint.stiffness * Number(joint.springRest) + added * rest) / stiffness;
      joints[index] = { ...joint, stiffness, springRest };
    }
  }
  return joints;
}

/** A transmission is about control, but for the inertia of its actuator's rotor. */
function withRotors(original: readonly Joint[], { robot, tree }: Reading): Joint[] {
  const joints = [...original];
  for (const transmission of robot.all('transmission')) {
    transmission.skip();
    for (const actuator of transmission.all('actuator')) {
      const rotor = actuator.child('drake:rotor_inertia')?.asValue();
      if (!rotor) continue;
      const ratio = actuator.child('drake:gear_ratio')?.asValue().requiredNumber('value') ?? 1;
      const added = rotor.requiredNumber('value', NOT_NEGATIVE) * ratio * ratio;
      const index = tree.jointNames.find(transmission.requiredChild('joint'), 'name');
      // A file that is for RaiSim too gives the same rotor twice.
      if (original[index].armature) continue;
      const total = (joints[index].armature ?? 0) + added;
      joints[index] = withArmature(joints[index], tree.joints[index], total, rotor);
    }
  }
  return joints;
}

export function readDrake(model: Model, reading: Reading): Model {
  const { robot, tree } = reading;
  const bushings = robot.all('drake:linear_bushing_rpy');
  const frames: Frames = bushings.length > 0 ? readFrames(reading) : new Map();
  const loops = [
    ...robot.all('drake:ball_constraint').map((element) => readBall(element, tree)),
    ...bushings.map((element) => readBushing(element, frames, reading)),
  ];
  const struts = robot.all('drake:linear_spring_damper').map((element) => readStrut(element, tree));
  const joints = withRotors(withTorsionSprings(model.joints, reading), reading);
  return withStruts(withLoops({ ...model, joints }, loops), struts, reading);
}
