/** Stands for a value that this car does not have, or that has not been measured. */
const NO_VALUE = '–';

/** `digits` decimals, and never "-0". */
export function fixed(number: number, digits: number): string {
  if (!Number.isFinite(number)) return NO_VALUE;
  const text = number.toFixed(digits);
  return Number(text) === 0 ? text.replace('-', '') : text;
}

/** The decimals that give four figures to a number as large as `typical`. */
export function digitsFor(typical: number): number {
  return Math.min(4, Math.max(0, 3 - Math.floor(Math.log10(typical))));
}

/** Two or more figures of a quantity in which the engines differ by orders of magnitude. */
export function significant(number: number): string {
  return fixed(number, Math.min(4, Math.max(0, 1 - Math.floor(Math.log10(number)))));
}

/** m:ss.hh */
export function lapTime(seconds: number | undefined): string {
  if (seconds === undefined) return NO_VALUE;
  const hundredths = Math.round(100 * seconds);
  const rest = ((hundredths % 6000) / 100).toFixed(2).padStart(5, '0');
  return `${Math.floor(hundredths / 6000)}:${rest}`;
}

const ROUND_STEPS = [1, 1.5, 2, 3, 4, 5, 6, 8, 10];

/** The least round number that is at least `size`, for the end of a scale. */
export function roundUp(size: number): number {
  const decade = 10 ** Math.floor(Math.log10(size));
  const step = ROUND_STEPS.find((candidate) => candidate * decade >= size) ?? 10;
  return Number((step * decade).toPrecision(2));
}
