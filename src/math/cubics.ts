/**
 * A table for a smooth function on 0 to 1, cut into equal `pieces`. Each has four coefficients, of
 * 1, t, t² and t³, where t runs from 0 to 1 across it. It is exact at t = 0, ¼, ¾ and 1.
 */
export function fitCubics(curve: (x: number) => number, pieces: number): Float64Array {
  const table = new Float64Array(4 * pieces);
  for (let piece = 0; piece < pieces; piece++) {
    const start = curve(piece / pieces);
    const [a, b, c] = [0.25, 0.75, 1].map((t) => curve((piece + t) / pieces) - start);
    const linear = 8 * a - (8 / 3) * b + c;
    const cubic = (32 / 3) * (a - b) + (16 / 3) * c;
    table.set([start, linear, c - linear - cubic, cubic], 4 * piece);
  }
  return table;
}
