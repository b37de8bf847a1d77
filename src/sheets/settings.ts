// A sheet's settings, in a design's units.

import type { DesignValue, LengthUnit } from '../design/design.ts';
import type { Quantity } from '../design/fields.ts';
import { InputError, type Source } from '../model/errors.ts';
import { quoted } from './cells.ts';
import type { Measure } from './numbers.ts';
import { factorOf, UNITS } from './units.ts';

/** A bare share above this is a percentage. Only a damping ratio comes near it. */
const LARGEST_RATIO = 5;

function readColour(text: string, source: Source): DesignValue {
  const found = /^#?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(text);
  if (!found) throw new InputError(`${quoted(text)} is not a colour such as #1060d0`, source);
  const [red, green, blue] = found.slice(1).map((digits) => parseInt(digits, 16) / 255);
  return [red, green, blue];
}

function readList(text: string, source: Source): number[] {
  if (/^\d+(\.\d+)?( \d+(\.\d+)?)*$/.test(text)) return text.split(' ').map(Number);
  throw new InputError(`${quoted(text)} is not a list such as 2.8 2.05 1.6`, source);
}

function readSwitch(text: string, source: Source): boolean {
  if (/^(yes|on|true|no|off|false)$/i.test(text)) return /^(yes|on|true)$/i.test(text);
  throw new InputError(`${quoted(text)} is neither yes nor no`, source);
}

/** The unit that goes without saying, if one does. A sheet in inches may well weigh in pounds. */
function impliedUnit(
  quantity: Quantity,
  lengths: LengthUnit,
  imperial: boolean,
): string | undefined {
  const metric =
    imperial || lengths === 'in'
      ? {}
      : { mass: 'kg', force: 'N', torque: 'N m', inertia: 'kg m2', area: 'm2' };
  const implied: Partial<Record<Quantity, string>> = {
    length: lengths,
    point: lengths,
    degrees: 'deg',
    frequency: 'Hz',
    share: '',
    number: '',
    ...metric,
  };
  return implied[quantity];
}

/** `lengths` is the unit of the sheet's points, and `imperial` whether it speaks of such units. */
export function settingValue(
  quantity: Quantity,
  content: Measure | string,
  lengths: LengthUnit,
  source: Source,
  imperial = false,
): DesignValue {
  if (typeof content === 'string') {
    if (quantity === 'list') return readList(content, source);
    if (quantity === 'switch') return readSwitch(content, source);
    return quantity === 'colour' ? readColour(content, source) : content;
  }
  const kind = quantity === 'point' ? 'length' : quantity;
  const { value, written } = content;
  if (kind === 'share' && content.unit === '%' && !written && value > 0 && value < 1) {
    const cause = `is it ${value} % or ${Number((100 * value).toPrecision(12))} %? Write the % in the value's own cell`;
    throw new InputError(cause, source);
  }
  const percent = kind === 'share' && value > LARGEST_RATIO ? '%' : '';
  const unit = content.unit || percent || impliedUnit(kind, lengths, imperial);
  const factor = unit === undefined ? undefined : factorOf(kind, unit);
  if (factor !== undefined) return Number((content.value * factor).toPrecision(14));
  const choices = Object.keys(UNITS[kind]!)
    .map((name) => name || 'none')
    .join(', ');
  const cell = content.written ? `${content.written}, and ` : '';
  const fault = unit ? `${cell}${quoted(unit)} is not a unit of it` : 'in which unit?';
  throw new InputError(
    `${fault}${unit ? '.' : ''} Write one of these beside the value: ${choices}`,
    source,
  );
}
