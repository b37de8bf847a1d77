/** Gives the next number of a repeatable sequence, evenly spread over [0, 1). */
export type Random = () => number;

/** Scrambles 32 bits so that neighbouring inputs give unrelated outputs. */
function scramble(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/**
 * A sequence fixed by a 32-bit seed, the same on every platform. Each `stream` of one seed is a
 * sequence of its own, so that drawing more numbers for one purpose does not disturb another.
 */
export function createRandom(seed: number, stream: string = ''): Random {
  let state = scramble(seed);
  for (let i = 0; i < stream.length; i++) state = scramble(state + stream.charCodeAt(i));
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return scramble(state) / 0x1_0000_0000;
  };
}

export function between(random: Random, lower: number, upper: number): number {
  return lower + (upper - lower) * random();
}

/** A whole number from 0 up to, but not including, `count`. */
export function below(random: Random, count: number): number {
  return Math.floor(random() * count);
}
