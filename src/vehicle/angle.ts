import { atan } from '../math/elementary.ts';

/** rad from +x to the vector (x, y), from -π to π, with the same bits on every platform. */
export function atan2(y: number, x: number): number {
  if (x > 0) return atan(y / x);
  if (y === 0) return x < 0 ? Math.PI : 0;
  return (Math.sign(y) * Math.PI) / 2 - atan(x / y);
}
