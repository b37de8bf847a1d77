// Small URDFs for tests, written by function.

import { expect } from 'vitest';
import { InputError } from '../../model/errors.ts';
import { parseUrdf } from '../parse.ts';

export const near = (values) =>
  values.map((v) => (Array.isArray(v) ? near(v) : expect.closeTo(v, 9)));

export const named = (items, name) => items.find((item) => item.name === name);

export const robot = (...parts) => `<robot name="r">\n${parts.join('\n')}\n</robot>`;

export const read = (...parts) => parseUrdf(robot(...parts), 'r.urdf');

export const WORLD = '<link name="world"/>';

export const link = (name, mass = 1, com = '0 0 0') =>
  `<link name="${name}"><inertial><origin xyz="${com}"/><mass value="${mass}"/>` +
  '<inertia ixx="0.01" iyy="0.01" izz="0.01"/></inertial></link>';

export const joint = (name, type, parent, child, inner = '', tag = 'joint') =>
  `<${tag} name="${name}" type="${type}"><parent link="${parent}"/><child link="${child}"/>` +
  `${inner}</${tag}>`;

/** The message with which a text is refused, or "accepted". */
export function refusal(text) {
  try {
    parseUrdf(text, 'car.urdf');
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  return 'accepted';
}
