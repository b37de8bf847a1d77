import type { Design, DesignValue } from '../design/design.ts';
import { fieldOf, nameOf, type Quantity } from '../design/fields.ts';
import type { Vec3 } from '../math/vec3.ts';
import { axesOf } from './convention.ts';
import { writeCsv } from './csv.ts';
import { METRES, UNITS } from './units.ts';

/** What a sheet in inches is written with, in place of metric units. */
const WITH_INCHES: Partial<Record<Quantity, string>> = {
  mass: 'lb',
  inertia: 'lb in2',
  force: 'lbf',
  stiffness: 'lbf/in',
  damping: 'lbf s/in',
  torque: 'lbf ft',
  rollStiffness: 'lbf ft/deg',
  power: 'hp',
  speed: 'mph',
  area: 'ft2',
};

/** Finer than a nanometre, and free of binary noise. */
function rounded(value: number): number {
  return Number(Number(value.toFixed(9)).toPrecision(12));
}

function hexOf(colour: Vec3): string {
  const channels = colour.map((share) =>
    Math.round(255 * share)
      .toString(16)
      .padStart(2, '0'),
  );
  return `#${channels.join('')}`;
}

/** A point in the units and axes of the design's sheet. */
export function inSheetFrame({ convention }: Design, [x, y, z]: Vec3): number[] {
  const [forward, outward, up] = axesOf(convention);
  const unit = METRES[convention.units];
  return [0, 1, 2].map((i) => rounded((x * forward[i] + y * outward[i] + z * up[i]) / unit));
}

/** A setting's value and unit, as a sheet has them. */
export function asWritten(
  design: Design,
  quantity: Quantity,
  value: DesignValue,
): [string | number, string] {
  if (quantity === 'text') return [String(value), ''];
  if (quantity === 'switch') return [value ? 'yes' : 'no', ''];
  if (quantity === 'list') return [(value as number[]).join(' '), ''];
  if (quantity === 'colour') return [hexOf(value as Vec3), ''];
  const factors = UNITS[quantity]!;
  const { units } = design.convention;
  const own = quantity === 'length' ? units : units === 'in' && WITH_INCHES[quantity];
  const unit = own || Object.keys(factors)[0];
  return [rounded((value as number) / factors[unit]), unit];
}

/** The design as CSV that `readSheet` reads, in the units and axes of the sheet that it came from. */
export function writeSheet(design: Design): string {
  const { units, forward, up } = design.convention;
  const points: (string | number)[][] = [];
  const settings: (string | number)[][] = [];
  for (const [key, value] of Object.entries(design.values)) {
    const quantity = fieldOf(key)?.quantity;
    if (quantity === 'point') points.push([nameOf(key), ...inSheetFrame(design, value as Vec3)]);
    else if (quantity) settings.push([nameOf(key), ...asWritten(design, quantity, value)]);
  }
  return writeCsv([
    ['point', ...[...'xyz'].map((axis) => `${axis} (${units})`)],
    ...points,
    [],
    ['setting', 'value', 'unit'],
    ['forward', forward],
    ['up', up],
    ...settings,
  ]);
}
