// Elementary functions made of + - * / alone. IEEE 754 fixes the result of those, but not that of
// `Math.sin` and its kin, so these give the same bits on every platform. Each is good to a few ulp.

const HALF_PI = Math.PI / 2;

/** π in two parts. The first is short, so that its multiples are exact. */
const PI_HEAD = 3.1415926218032837;
const PI_TAIL = 3.178650954705639e-8;

/** (-1)ⁿ / (2n + 1)!, from n = 1. */
const SINE_SERIES = new Float64Array(10);
for (let n = 1, term = 1; n <= SINE_SERIES.length; n++) {
  term /= -2 * n * (2 * n + 1);
  SINE_SERIES[n - 1] = term;
}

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

/** For |x| up to about 1e8. */
export function sin(x: number): number {
  const halfTurns = Math.round(x / Math.PI);
  const rest = x - halfTurns * PI_HEAD - halfTurns * PI_TAIL;
  const square = rest * rest;
  let series = 0;
  for (let n = SINE_SERIES.length - 1; n >= 0; n--) series = (series + SINE_SERIES[n]) * square;
  const value = rest + rest * series;
  return (halfTurns & 1) === 0 ? value : -value;
}

/** For |x| < π/2. */
export function tan(x: number): number {
  return sin(x) / sin(HALF_PI - Math.abs(x));
}

export function atan(x: number): number {
  const size = Math.abs(x);
  const reduced = size > 1 ? 1 / size : size;
  const step = (reduced * ATAN_STEPS + 0.5) | 0;
  const nearest = step / ATAN_STEPS;
  // The tangent of what the table leaves over: at most 1/32.
  const t = (reduced - nearest) / (1 + reduced * nearest);
  const q = t * t;
  const series = q * (-1 / 3 + q * (1 / 5 + q * (-1 / 7 + q * (1 / 9 - q / 11))));
  const angle = ATAN_TABLE[step] + (t + t * series);
  const value = size > 1 ? HALF_PI - angle : angle;
  return x < 0 ? -value : value;
}

export function cbrt(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return x;
  let reduced = Math.abs(x);
  let factor = x < 0 ? -1 : 1;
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

/** The angle of the point (x, y), from -π to π. */
export function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  if (x >= 0) return atan(y / Math.abs(x));
  return atan(y / x) + (y < 0 ? -Math.PI : Math.PI);
}
