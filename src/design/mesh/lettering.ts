// Flat shapes to stick on a surface: outlines and slanted racing letters.

import type { Mesh, Triangle } from '../../formats/mesh.ts';
import { addScaled, cross, normalize, sub, UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import { facingAway } from './forms.ts';
import type { Point2 } from './shapes.ts';

/** Strokes, parted by spaces. Each is pairs of digits: x from 0 to 4, and y from 0 to 6. */
// prettier-ignore
const GLYPHS: Readonly<Record<string, string>> = {
  0: '20304145361605011020', 1: '152620', 2: '0516364544010040', 3: '063645443342413000 1333',
  4: '30360242', 5: '4606033342413000', 6: '46160501103041423303', 7: '064610',
  8: '231304051636454433424130100102132333', 9: '00304145361605041343',
  A: '000516364540 0242', B: '00063645443342413000 0333', C: '461605011040', D: '00063645413000',
  E: '46060040 0333', F: '460600 0333', G: '4616050110404323', H: '0006 4046 0343',
  I: '2026 1636 1030', J: '4641301001', K: '0006 461340 0313', L: '060040', M: '0006234640', N: '00064046',
  O: '20304145361605011020', P: '00063645443303', Q: '20304145361605011020 2240',
  R: '00063645443303 2340', S: '46160504133342413000', T: '0646 2620', U: '060110304146',
  V: '062046', W: '0600234046', X: '0046 0640', Y: '062346 2320', Z: '06460040', '-': '1333', ' ': '',
};

const GLYPH_WIDTH = 4;
const GLYPH_HEIGHT = 6;
const ADVANCE = 6;
const STROKE = 1.35;
const SLANT = 0.2;
/** The cosine of half the sharpest turn whose outer corner is kept whole. */
const BLUNTEST = 0.7;

export function canLetter(text: string): boolean {
  return [...text].every((character) => Object.hasOwn(GLYPHS, character));
}

/** A convex outline in the plane z = 0, facing +z. */
export function patch(outline: readonly Point2[]): Mesh {
  const points = outline.map(([x, y]): Vec3 => [x, y, 0]);
  const fan = points.slice(2).map((point, i): Triangle => [points[0], points[i + 1], point]);
  return facingAway(fan, [0, 0, -1]);
}

/** One quadrilateral for each leg, reaching into the next so that corners are filled. */
function stroke(digits: string): Point2[][] {
  const points = (digits.match(/../g) ?? []).map(([x, y]): Vec3 => [Number(x), Number(y), 0]);
  const legs = points.slice(1).map((point, i) => normalize(sub(point, points[i])));
  return legs.map((leg, i) => {
    const overrun = (other: Vec3 | undefined): number => {
      if (!other) return STROKE / 2;
      const cosine = Math.hypot(leg[0] + other[0], leg[1] + other[1]) / 2;
      return cosine < BLUNTEST
        ? STROKE / 4
        : ((STROKE / 2) * Math.sqrt(1 - Math.min(cosine, 1) ** 2)) / cosine;
    };
    const from = addScaled(points[i], leg, -overrun(legs[i - 1]));
    const to = addScaled(points[i + 1], leg, overrun(legs[i + 1]));
    const across = cross(UNIT_Z, leg);
    const edge = (end: Vec3, side: number): Point2 => {
      const [x, y] = addScaled(end, across, (side * STROKE) / 2);
      return [x, y];
    };
    return [edge(from, -1), edge(to, -1), edge(to, 1), edge(from, 1)];
  });
}

/** Text centred in the plane z = 0 and read from +z, as large as fits `width` and `height` (m). */
export function lettering(text: string, width: number, height: number): Mesh {
  const span = ADVANCE * (text.length - 1) + GLYPH_WIDTH;
  const unit = Math.min(width / (span + 2 * STROKE), height / (GLYPH_HEIGHT + STROKE));
  return [...text].flatMap((character, i) => {
    const put = ([x, y]: Point2): Point2 => {
      const up = y - GLYPH_HEIGHT / 2;
      return [unit * (x + ADVANCE * i - span / 2 + SLANT * up), unit * up];
    };
    const quadrilaterals = GLYPHS[character].split(' ').flatMap(stroke);
    return quadrilaterals.flatMap((corners) => patch(corners.map(put)));
  });
}
