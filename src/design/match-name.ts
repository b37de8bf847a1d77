// Finds the field that a name in a sheet stands for.

import type { AxleName } from './car.ts';
import { FIELDS, isAxle, type DesignField } from './fields.ts';
import { signature, wordsOf } from './words.ts';

const BY_SIGNATURE = new Map(
  FIELDS.flatMap((field) =>
    [...field.names, field.key].map((name) => [signature(wordsOf(name)), field] as const),
  ),
);

export interface Match {
  readonly field: DesignField;
  /** If the name says which. */
  readonly axle?: AxleName;
  /** 0, 1 or 2, if the name is that of a point's x, y or z. */
  readonly component?: number;
}

function matchWords(words: readonly string[], axleLast = false): Match | undefined {
  const whole = BY_SIGNATURE.get(signature(words));
  if (whole) return { field: whole };
  // "rear upper front" is the rear axle's: as a rule, the axle is named before the pivot.
  const at = axleLast ? words.findLastIndex(isAxle) : words.findIndex(isAxle);
  const field = at < 0 ? undefined : BY_SIGNATURE.get(signature(words.toSpliced(at, 1)));
  return field?.ofAxle ? { field, axle: words[at] as AxleName } : undefined;
}

/** What a name stands for, in any of its usual spellings. Left and right are passed over. */
export function matchName(name: string, axleLast = false): Match | undefined {
  const all = wordsOf(name);
  const side = all.findIndex((word) => word === 'left' || word === 'right');
  const words = all.filter((_, i) => i !== side);
  // In "front left", the first word is the axle even where it could be part of the point's name.
  const axle = side < 0 ? undefined : [all[side - 1], all[side + 1]].find(isAxle);
  const component = ['x', 'y', 'z'].indexOf(words.at(-1) ?? '');
  const rest = component < 0 ? words : words.slice(0, -1);
  const ofCorner = axle && matchWords(rest.toSpliced(rest.indexOf(axle), 1));
  const match =
    ofCorner && !ofCorner.axle && side < 2 ? { ...ofCorner, axle } : matchWords(rest, axleLast);
  // "FL weight" is a corner's, and not the car's.
  if (side >= 0 && match?.field.key === 'car.mass') return undefined;
  if (component < 0) return match;
  return match?.field.quantity === 'point' ? { ...match, component } : undefined;
}
