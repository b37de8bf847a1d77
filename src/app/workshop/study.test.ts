import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { pointsOf } from '../../design/design.ts';
import { distance } from '../../math/vec3.ts';
import { readSheet } from '../../sheets/read-sheet.ts';
import { studyOf } from './study.ts';

it.each(
  ['rsc/offroad_buggy/design.json', 'rsc/baja/baja.csv', 'rsc/formula/formula.csv'].flatMap(
    (file) => [
      [file, 'front'],
      [file, 'rear'],
    ],
  ),
)('draws %s, %s, as rigid parts that use every hardpoint', (file, axle) => {
  const design = readSheet(readFileSync(new URL(`../../../${file}`, import.meta.url)), file);
  const study = studyOf(design, axle);
  const [rest, bumped] = [study.sketch(0, 0), study.sketch(0.02, 0.005)];
  const sides = ({ parts }) => parts.flatMap((part) => part.map((end) => distance(part[0], end)));
  expect(sides(bumped)).toEqual(sides(rest).map((side) => expect.closeTo(side, 6)));
  expect(bumped.points.wheelCentre[2] - rest.points.wheelCentre[2]).toBeCloseTo(0.02, 6);
  const drawn = [...bumped.parts, ...bumped.dampers].flat();
  for (const [key, point] of Object.entries(pointsOf(design, axle))) {
    expect(distance(rest.points[key], point), key).toBeLessThan(1e-6);
    expect(Math.min(...drawn.map((end) => distance(end, bumped.points[key]))), key).toBeLessThan(
      1e-6,
    );
  }
});
