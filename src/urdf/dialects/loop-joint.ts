// <loop_joint>, as Isaac, old Drake and CAD exporters spell it.

import { IDENTITY } from '../../math/pose.ts';
import { unrotate } from '../../math/quat.ts';
import { UNIT_X } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import type { XmlElement } from '../element.ts';
import { alongAxis, BLOCKED, loopType, withLoops, type LoopEnd, type LoopJoint } from '../loops.ts';
import { readOrigin, readPose } from '../origin.ts';
import type { Reading } from '../reading.ts';
import type { ElementTree } from '../tree.ts';

/** The pose is in the element's own attributes, or in an `<origin>` inside it. */
function readEnd(element: XmlElement, tree: ElementTree): LoopEnd {
  const frame = element.child('origin') ? readOrigin(element) : readPose(element);
  return { link: tree.linkNames.find(element, 'link'), frame };
}

function readNamedEnd(joint: XmlElement, role: 'parent' | 'child', tree: ElementTree): LoopEnd {
  const origin = joint.child(`${role}_origin`);
  const link = tree.linkNames.find(joint.requiredChild(role), 'link');
  return { link, frame: origin ? readPose(origin) : IDENTITY };
}

function readEnds(joint: XmlElement, { tree, warnings }: Reading): LoopEnd[] {
  if (joint.child('parent')) {
    return [readNamedEnd(joint, 'parent', tree), readNamedEnd(joint, 'child', tree)];
  }
  const firsts = joint.all('link1');
  if (firsts.length === 2 && !joint.child('link2')) {
    // A misprint in Isaac's documentation, which files have copied.
    warnings.add(firsts[1].source, 'a second <link1> is read as <link2>');
    return firsts.map((element) => readEnd(element, tree));
  }
  return ['link1', 'link2'].map((tag) => readEnd(joint.requiredChild(tag), tree));
}

function readLoop(element: XmlElement, reading: Reading): LoopJoint {
  const { source } = element;
  const [first, second] = readEnds(element, reading);
  let axis = element.child('axis')?.direction('xyz');
  // The spelling with <parent> gives the axis in that link, and the others in the joint's frame.
  if (axis && element.child('parent')) axis = unrotate(first.frame.quaternion, axis);

  const type = element.text('type');
  const blocked = loopType(type ?? (axis ? 'revolute' : 'spherical'), source);
  if (!type && !axis) reading.warnings.add(source, 'it has no type or <axis>; taken as a ball');
  if (!axis && blocked !== BLOCKED.ball && blocked !== BLOCKED.weld) {
    reading.warnings.add(source, 'its <axis> is missing; taken as x');
  }
  const ends = [alongAxis(first, axis ?? UNIT_X), alongAxis(second, axis ?? UNIT_X)] as const;
  return { name: element.text('name') || 'loop_joint', ends, blocked, source };
}

export function readLoopJoints(model: Model, reading: Reading): Model {
  const loops = reading.robot.all('loop_joint').map((element) => readLoop(element, reading));
  return withLoops(model, loops);
}
