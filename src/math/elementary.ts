// Elementary functions made of + - * / alone. IEEE 754 fixes the result of those, but not that of
// `Math.sin` and its kin, so these give the same bits on every platform. Each is good to a few ulp.

const HALF_PI = Math.PI / 2;

/** π in two parts. The first is short, so that its multiples are exact. */
const PI_HEAD = 3.1415926218032837;
const PI_TAIL = 3.178650954705639e-8;

/** (-1)ⁿ / (2n + shift)!, from n = 1: the sine's series with a shift of 1, the cosine's with 0. */
function taylorSeries(shift: number): Float64Array {
  let term = 1;
  return Float64Array.from({ length: 8 }, (_, i) => {
    const power = 2 * (i + 1) + shift;
    term /= -power * (power - 1);
    return term;
  });
}

const SINE_SERIES = taylorSeries(1);
const COSINE_SERIES = taylorSeries(0);

/** Euler's series: slow, but it converges for every x. Summed from its small end. */
function slowAtan(x: number): number {
  const ratio = (x * x) / (1 + x * x);
  let total = 1;
  for (let n = 64; n > 0; n--) total = 1 + (total * ratio * 2 * n) / (2 * n + 1);
  return (total * x) / (1 + x * x);
}

const ATAN_STEPS = 16;
const ATAN_TABLE = Float64Array.from({ length: ATAN_STEPS + 1 }, (_, i) =>
  slowAtan(i / ATAN_STEPS),
);

/** sin(x + quarters · π/2), for |x| up to about 1e8. */
function shiftedSine(x: number, quarters: number): number {
  const whole = Math.round(x / HALF_PI);
  const rest = x - whole * (PI_HEAD / 2) - whole * (PI_TAIL / 2);
  const quadrant = (whole + quarters) & 3;
  const odd = (quadrant & 1) === 1;
  const terms = odd ? COSINE_SERIES : SINE_SERIES;
  let series = 0;
  for (let n = terms.length - 1; n >= 0; n--) series = (series + terms[n]) * (rest * rest);
  const value = odd ? 1 + series : rest + rest * series;
  return quadrant < 2 ? value : -value;
}

export function sin(x: number): number {
  return shiftedSine(x, 0);
}

export function cos(x: number): number {
  return shiftedSine(x, 1);
}

export function tan(x: number): number {
  return sin(x) / cos(x);
}

/** `atan2` for code that must not allocate: set `x` and `y`, `measure`, and read `angle`. */
export class Protractor {
  x = 0;
  y = 0;
  /** Of the point (x, y), from -π to π. */
  angle = 0;

  measure(): void {
    const run = Math.abs(this.x);
    const rise = Math.abs(this.y);
    const steep = rise > run;
    const reduced = rise === 0 ? 0 : Math.min(run, rise) / Math.max(run, rise);
    const step = (reduced * ATAN_STEPS + 0.5) | 0;
    const nearest = step / ATAN_STEPS;
    // The tangent of what the table leaves over: at most 1/32.
    const t = (reduced - nearest) / (1 + reduced * nearest);
    const q = t * t;
    const series = q * (-1 / 3 + q * (1 / 5 + q * (-1 / 7 + q * (1 / 9 - q / 11))));
    const inOctant = ATAN_TABLE[step] + (t + t * series);
    const inQuadrant = steep ? HALF_PI - inOctant : inOctant;
    const size = this.x < 0 ? Math.PI - inQuadrant : inQuadrant;
    this.angle = this.y < 0 ? -size : size;
  }
}

const protractor = new Protractor();

/** The angle of the point (x, y), from -π to π. */
export function atan2(y: number, x: number): number {
  protractor.x = x;
  protractor.y = y;
  protractor.measure();
  return protractor.angle;
}

export function atan(x: number): number {
  return atan2(x, 1);
}

export function square(x: number): number {
  return x * x;
}

/** The Euclidean length of a vector of any size whose squares do not overflow. */
export function norm(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value * value;
  return Math.sqrt(total);
}

export function cbrt(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return x;
  let reduced = Math.abs(x);
  let factor = Math.sign(x);
  for (; reduced > 1; reduced *= 0.125) factor *= 2;
  for (; reduced < 0.125; reduced *= 8) factor *= 0.5;
  // A cubic is within 1.3 % on [1/8, 1], and each of Halley's steps cubes the error.
  let root = 0.3529 + reduced * (1.3412 + reduced * (-1.1738 + 0.4839 * reduced));
  for (let i = 0; i < 2; i++) {
    const cube = root * root * root;
    root += (root * (reduced - cube)) / (2 * cube + reduced);
  }
  return root * factor;
}
