// Looks, sensors and controllers are not simulated, but are kept so that an export loses none.

import type { Markup } from '../model/model.ts';
import type { XmlElement } from './element.ts';

const KEPT_IN_ROBOT = new Set(['material', 'transmission', 'ros2_control', 'gazebo']);
const KEPT_IN_VISUAL = new Set(['material', 'span', 'coil']);
/** These become part of the mechanism, and are written as that. */
const READ_IN_GAZEBO = new Set(['link', 'joint', 'springStiffness', 'springReference']);

function copy({ tag, attributes, content, children }: XmlElement): Markup {
  const kept = children.filter((child) => tag !== 'gazebo' || !READ_IN_GAZEBO.has(child.tag));
  return {
    tag,
    attributes: Object.fromEntries(attributes),
    text: content,
    children: kept.map(copy),
  };
}

function copyChildren(owner: XmlElement, tags: ReadonlySet<string>): { markup?: Markup[] } {
  const markup = owner.children
    .filter(({ tag }) => tags.has(tag))
    .map(copy)
    .filter(({ tag, children }) => tag !== 'gazebo' || children.length > 0);
  return markup.length > 0 ? { markup } : {};
}

export function robotMarkup(robot: XmlElement): { markup?: Markup[] } {
  return copyChildren(robot, KEPT_IN_ROBOT);
}

export function visualMarkup(visual: XmlElement): { markup?: Markup[] } {
  return copyChildren(visual, KEPT_IN_VISUAL);
}
