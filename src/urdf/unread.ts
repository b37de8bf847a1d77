// What no reader understands is never dropped in silence: it is refused if the mechanism would be
// another one without it, and reported otherwise.

import type { XmlElement } from './element.ts';
import type { Warnings } from './warnings.ts';

/** By `parent/tag`. */
const REFUSED = new Map([
  ['robot/constraint', 'this way of closing a loop is not supported; use <pin> in <constraints>'],
  ['robot/drake:tendon_constraint', 'tendons are not supported'],
  ['robot/pin', 'it belongs inside <constraints>'],
  ['robot/equality', 'it belongs inside <constraints>'],
]);

/** By `parent/tag`: these are about looks, sensors and controllers, not about the mechanism. */
const HARMLESS = new Set([
  'robot/material',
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
  'gazebo/provideFeedback',
  'gazebo/implicitSpringDamper',
  'gazebo/cfmDamping',
  'gazebo/disableFixedJointLumping',
  'gazebo/preserveFixedJoint',
  'geometry/material',
]);

/** Throws on the first thing in the file without which its mechanism cannot be built. */
export function refuseUnsupported(element: XmlElement): void {
  for (const child of element.children) {
    if (child.tag.startsWith('xacro:')) {
      throw child.error('this is xacro, which must be expanded first');
    }
    const cause = REFUSED.get(`${element.tag}/${child.tag}`);
    if (cause) throw child.error(cause);
    refuseUnsupported(child);
  }
}

/** Warns of every attribute and element that the readers did not ask for. */
export function reportUnread(element: XmlElement, warnings: Warnings): void {
  if (element.skipped) return;
  for (const name of element.unreadAttributes()) {
    if (/^(xmlns|xsi:|xml:)/.test(name)) continue;
    warnings.add(element.source, `the attribute ${name} of <${element.tag}> is ignored`);
  }
  if (element.content) {
    warnings.add(element.source, `the text "${element.content.split('\n')[0]}" is ignored`);
  }
  for (const child of element.children) {
    if (element.wasAskedFor(child.tag)) reportUnread(child, warnings);
    else if (!HARMLESS.has(`${element.tag}/${child.tag}`)) {
      const owner = element.tag === 'gazebo' ? "Gazebo's " : '';
      warnings.add(child.source, `${owner}<${child.tag}> is ignored`);
    }
  }
}
