// What no reader understands is never dropped in silence: it is refused if the mechanism would be
// another one without it, and reported otherwise.

import type { XmlElement } from './element.ts';
import type { Warnings } from './warnings.ts';

const OTHER_LOOP = 'this way of closing a loop is not supported; use <pin> in <constraints>';

/** By `parent/tag`. */
const REFUSED = new Map([
  ['robot/loop_joint', OTHER_LOOP],
  ['robot/loop', OTHER_LOOP],
  ['robot/constraint', OTHER_LOOP],
  ['robot/drake:ball_constraint', OTHER_LOOP],
  ['robot/drake:linear_bushing_rpy', OTHER_LOOP],
  ['gazebo/joint', OTHER_LOOP],
  ['robot/coupling', 'this coupling is not supported; use <mimic>'],
  ['robot/drake:joint', 'this joint is not supported; use <joint>'],
  ['robot/pin', 'it belongs inside <constraints>'],
  ['robot/equality', 'it belongs inside <constraints>'],
]);

/** By `parent/tag`: these are about looks, sensors and controllers, not about the mechanism. */
const HARMLESS = new Set([
  'robot/material',
  'robot/transmission',
  'robot/ros2_control',
  'robot/sensor',
  'robot/frame',
  'link/material',
  'visual/material',
  'visual/span',
  'visual/coil',
  'joint/calibration',
  'joint/safety_controller',
  'gazebo/material',
  'gazebo/visual',
  'gazebo/sensor',
  'gazebo/plugin',
]);

/** Throws on the first thing in the file without which its mechanism cannot be built. */
export function refuseUnsupported(element: XmlElement): void {
  for (const child of element.children) {
    if (child.tag.startsWith('xacro:')) {
      throw child.error('xacro is not supported; expand the file with the xacro program first');
    }
    const cause = REFUSED.get(`${element.tag}/${child.tag}`);
    if (cause) throw child.error(cause);
    refuseUnsupported(child);
  }
}

/** Warns of every attribute and element that the readers did not ask for. */
export function reportUnread(element: XmlElement, warnings: Warnings): void {
  for (const name of element.unreadAttributes()) {
    if (/^(xmlns|xsi:|xml:)/.test(name)) continue;
    warnings.add(element.source, `the attribute ${name} of <${element.tag}> is ignored`);
  }
  if (element.content) {
    warnings.add(element.source, `the text "${element.content.split('\n')[0]}" is ignored`);
  }
  for (const child of element.children) {
    if (element.wasAskedFor(child.tag)) reportUnread(child, warnings);
    else if (child.tag === 'gazebo') reportGazebo(child, warnings);
    else if (!HARMLESS.has(`${element.tag}/${child.tag}`)) {
      warnings.add(child.source, `<${child.tag}> is ignored`);
    }
  }
}

/** A `<gazebo>` block mixes physics with looks and plug-ins, so its entries are judged singly. */
function reportGazebo(block: XmlElement, warnings: Warnings): void {
  for (const { tag, source } of block.children) {
    if (!HARMLESS.has(`gazebo/${tag}`)) warnings.add(source, `Gazebo's <${tag}> is ignored`);
  }
}
