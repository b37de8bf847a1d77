// What tells the stored cases of one study from another's. It is made of the user's input alone,
// so that it is the same in every release.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Design } from '../../design/design.ts';
import type { Model } from '../../model/model.ts';
import type { Study } from '../../study/sweep/study.ts';
import type { WorldOptions } from '../common/world-options.ts';

/** The first is written with new cases. A stored case that has any of them is of this study. */
export type Fingerprints = readonly string[];

export interface RobotInput {
  readonly model: Model;
  readonly urdfText: string;
  /** The paths of the tyre, damper and mesh files that the model was given. */
  readonly attachments: readonly string[];
}

/** It is part of stored fingerprints, and does not follow the package's version. */
const FORMAT = '0.1.0';
/** These keys say where something was written, which differs from one machine to the next. */
const PLACES = new Set(['file', 'source']);

function digest(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

function pick(from: object, keys: string): object {
  const kept = keys.split(' ');
  return Object.fromEntries(Object.entries(from).filter(([key]) => kept.includes(key)));
}

/** Release 0.1.0 took the fingerprint of the parsed model, which then had these fields. */
function asFirstStored(model: Model): object {
  const joint =
    'name type parent child origin axis lower upper effortLimit velocityLimit stiffness springRest damping friction mimic implied';
  return {
    ...pick(model, 'name floating links joints closures nominal settings markup'),
    links: model.links.map((one) => pick(one, 'name mass com inertia collisions visuals implied')),
    joints: model.joints.map((one) => pick(one, joint)),
    closures: model.closures.map((one) =>
      pick(one, 'name link1 link2 anchor1 anchor2 axes implied'),
    ),
  };
}

function contentsOf(car: Design | RobotInput): unknown[] {
  if (!('model' in car)) return [pick(car, 'values convention damperTables')];
  const text = car.urdfText
    .replace(/<!--[^]*?-->/g, '')
    .replace(/\s+/g, ' ')
    .replaceAll('> <', '><')
    .trim();
  const files = car.attachments.map((path) => digest(readFileSync(path))).toSorted();
  return [[text, files], asFirstStored(car.model)];
}

export function fingerprintsOf(
  study: Study,
  car: Design | RobotInput,
  { world, seed }: WorldOptions,
): Fingerprints {
  const { curves, run, parameters, named } = study;
  const varied = parameters.map(({ name, offset }) => [name, offset]);
  const ground = [world, seed].filter((value) => value !== undefined);
  return contentsOf(car).map((content) => {
    const all = [FORMAT, content, curves, run, varied, curves && named, ...ground];
    return digest(JSON.stringify(all, (key, value) => (PLACES.has(key) ? undefined : value)));
  });
}
