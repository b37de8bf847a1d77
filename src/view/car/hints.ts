// Reads <span> and <coil>, which a <visual> may hold. docs/buggy.md describes them.

import type { Pose } from '../../math/pose.ts';
import { readVec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import { childOf, numbersOf } from './materials.ts';
import type { SpanLayout } from './spans.ts';
import type { DeclaredCoil } from './springs.ts';
import type { DrawnVisual } from './visuals.ts';

const FEWEST_TURNS = 2;
const MOST_TURNS = 100;

type Warn = (cause: string) => void;

function originOf({ object }: DrawnVisual): Pose {
  return { position: object.position.toArray(), quaternion: object.quaternion.toArray() };
}

export function readSpan(visual: DrawnVisual, model: Model, warn: Warn): SpanLayout | undefined {
  const span = childOf(visual.element, 'span');
  if (!span) return undefined;
  const farLink = model.links.findIndex(({ name }) => name === span.getAttribute('link'));
  const xyz = numbersOf(span, 'xyz', 3);
  if (farLink >= 0 && xyz) {
    return { link: visual.link, origin: originOf(visual), farLink, farPoint: readVec3(xyz, 0) };
  }
  warn('<span> needs link, the name of a link, and xyz, a point in it');
  return undefined;
}

export function readCoil(visual: DrawnVisual, warn: Warn): DeclaredCoil | undefined {
  const coil = childOf(visual.element, 'coil');
  if (!coil) return undefined;
  const sizes = ['radius', 'wire_radius', 'length', 'turns'].map(
    (name) => numbersOf(coil, name, 1)?.[0] ?? 0,
  );
  const [radius, wireRadius, length, turns] = sizes;
  if (sizes.every((size) => size > 0) && turns >= FEWEST_TURNS && turns <= MOST_TURNS) {
    return { link: visual.link, origin: originOf(visual), radius, wireRadius, length, turns };
  }
  warn(
    `<coil> needs radius, wire_radius and length above 0, and ${FEWEST_TURNS} to ${MOST_TURNS} turns`,
  );
  return undefined;
}
