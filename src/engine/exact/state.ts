import { conjugate, multiply, readQuat, unrotate } from '../../math/quat.ts';
import { readVec3, sub, ZERO } from '../../math/vec3.ts';
import type { Configuration, Model } from '../../model/model.ts';
import type { Launch } from '../engine.ts';
import { startMotion } from '../motion.ts';
import type { Fields } from './layout.ts';

export const AT_REST: Launch = { velocity: ZERO, angularVelocity: ZERO, jointVelocity: [] };

/** Writes the state of a mechanism as it is put down. */
export function writeState(
  fields: Fields,
  model: Model,
  configuration: Configuration,
  launch: Launch,
): void {
  const jointVelocity = model.joints.map((_, i) => launch.jointVelocity[i] ?? 0);
  const rigid = model.floating ? launch : AT_REST;
  startMotion(fields, model, configuration, { ...rigid, jointVelocity });
  const { mass, offset } = launch.payload ?? { mass: 0, offset: ZERO };
  fields.payload.set([mass, ...offset]);
  const root = readQuat(fields.rotation, 0);
  const rootSpin = readVec3(fields.angularVelocity, 0);
  for (const { child } of model.joints.filter(({ type }) => type === 'spherical')) {
    const spin = sub(readVec3(fields.angularVelocity, 3 * child), rootSpin);
    const rotation = readQuat(fields.rotation, 4 * child);
    fields.ballRotation.set(multiply(conjugate(root), rotation), 4 * child);
    fields.ballSpin.set(unrotate(root, spin), 3 * child);
  }
}
