import { axlesOf, resolveName, withValue, type Design } from '../design/design.ts';
import { fieldOf, isWritten } from '../design/fields.ts';
import { matchName } from '../design/match-name.ts';
import { InputError } from '../model/errors.ts';
import { quoted, tidy } from './cells.ts';
import { axesOf } from './convention.ts';
import { readMeasure } from './numbers.ts';
import { settingValue } from './settings.ts';

/** Applies `NAME=VALUE`, which reads as a row of the design's sheet would: in its units and axes. */
export function withChange(design: Design, change: string): Design {
  const at = { file: design.file, element: quoted(change) };
  const [, name, text] = /^([^=]+)=(.+)$/.exec(tidy(change))?.map((part) => part.trim()) ?? [];
  if (name === undefined) throw new InputError('write a name, then =, then its value', at);
  const match = matchName(name);
  if (match?.field.ofAxle && !match.axle && match.field.quantity !== 'point') {
    return axlesOf(design).reduce((last, axle) => withChange(last, `${axle} ${change}`), design);
  }
  const { key, component } = resolveName(design, name);
  const quantity = fieldOf(key)?.quantity ?? 'number';
  if (quantity === 'point' && component === undefined) {
    throw new InputError('end the name with x, y or z', at);
  }
  const content = isWritten(quantity)
    ? text
    : readMeasure(text, { mark: 'point', stated: false }, 'its value', at);
  const value = settingValue(quantity, content, design.convention.units, at);
  if (component === undefined) return withValue(design, key, value);

  const axes = axesOf(design.convention);
  const ours = axes.findIndex((axis) => axis[component] !== 0);
  const sign = axes[ours][component];
  return withValue(design, `${key}.${'xyz'[ours]}`, sign * (value as number));
}
