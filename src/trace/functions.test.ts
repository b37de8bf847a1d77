import { describe, expect, test } from 'vitest';
import { createRandom } from '../math/random.ts';
import { atan, cubeRoots, lookUp, sinCos } from './functions.ts';
import { compiled } from './testing/compiled.ts';

const random = createRandom(1, 'functions');
const spread = (from, to) => Array.from({ length: 2000 }, () => from + (to - from) * random());
const powersOfTen = (from, to) => spread(from, to).map((power) => 10 ** power);
const bothSigns = (xs) => xs.flatMap((x) => [x, -x]);
const worst = (xs, error) => Math.max(...xs.map((x) => Math.abs(error(x))));

describe.each([
  ['on plain numbers', (law) => law],
  [
    'as generated code',
    (law) => {
      const run = compiled(law.length, (inputs) => [law(...inputs)]);
      return (...inputs) => run(inputs.map((x) => [x, x]))[0][0];
    },
  ],
])('%s', (_, make) => {
  test('atan is good to a few bits at any size, and where its ranges meet', () => {
    const own = make((y) => atan(y));
    const seams = [1, 3, 4, 5, 7].flatMap((sixteenths) =>
      [-1e-15, 0, 1e-15].map((off) => Math.tan((sixteenths * Math.PI) / 16) + off),
    );
    const xs = bothSigns([...seams, ...spread(0, 6), ...powersOfTen(-20, 20)]);
    expect(worst(xs, (x) => own(x) / Math.atan(x) - 1)).toBeLessThan(1e-15);
    expect(own(0)).toBe(0);
  });

  test('atan gives the angle of a point, on the y axis too', () => {
    const own = make((y, x) => atan(y, x));
    const error = (angle) => own(3 * Math.sin(angle), 3 * Math.cos(angle)) - angle;
    expect(worst(spread(-Math.PI / 2, Math.PI / 2), error)).toBeLessThan(1e-15);
    expect([own(2, 0), own(-2, 0), own(0, 0)]).toEqual([Math.PI / 2, -Math.PI / 2, 0]);
  });

  test.each(['sin', 'cos'])('%s holds over a hundred thousand turns', (name) => {
    const own = make((angle) => sinCos(angle)[name]);
    const quarters = [0, 1, 2, 3, 4].map((count) => (count * Math.PI) / 2);
    const xs = bothSigns([...quarters, ...spread(0, 7), ...powersOfTen(-12, 5.8)]);
    expect(worst(xs, (x) => own(x) - Math[name](x))).toBeLessThan(3e-15);
  });

  test('a cube root is as good as it says', () => {
    const own = make((cube) => cubeRoots([cube])[0]);
    const error = (x) => own(x) / Math.cbrt(x) - 1;
    expect(worst(powersOfTen(-6, 6), error)).toBeLessThan(1e-15);
    expect(worst(powersOfTen(-12, -6), error)).toBeLessThan(1e-9);
    expect(worst(powersOfTen(-24, -12), error)).toBeLessThan(1e-3);
  });

  test.each([2, 3, 4, 7])('lookUp joins %i points, and carries on beyond them', (length) => {
    const table = Array.from({ length }, (_point, i) => [i * i - 3, Math.sin(i)]);
    const own = make((x) => lookUp(table, x));
    const expected = (x) => {
      const next = table.findIndex(([at], i) => i > 0 && (x < at || i === length - 1));
      const [[x0, y0], [x1, y1]] = table.slice(next - 1);
      return (y0 * (x1 - x) + y1 * (x - x0)) / (x1 - x0);
    };
    const xs = [...table.map(([x]) => x), ...spread(-10, 50)];
    expect(worst(xs, (x) => own(x) - expected(x))).toBeLessThan(1e-13);
  });
});
