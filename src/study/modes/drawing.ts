// A mode's shape as an SVG: the mechanism in outline, at rest and moving. It needs no script.

import { boxSurfacePoints, halfExtents } from '../../engine/bounds.ts';
import { collidersOf } from '../../engine/colliders.ts';
import { compose, IDENTITY, toOuter, type Pose } from '../../math/pose.ts';
import { fromAxisAngle, fromRotationVector, rotate } from '../../math/quat.ts';
import { add, addScaled, cross, distance, dot, length } from '../../math/vec3.ts';
import { normalize, reject, scale, sub, UNIT_Y, UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import { escapeHtml } from '../report/text.ts';
import type { ModalAnalysis, NaturalMode } from './modes.ts';

const [WIDTH, HEIGHT] = [1200, 750];
/** Pictures in a cycle, and the s that it takes whatever the mode's frequency. */
const FRAMES = 12;
const CYCLE = 1.8;
/** The largest movement that is drawn: as a share of the mechanism's size, and in rad. */
const MOST_TRAVEL = { car: 0.075, mechanism: 0.2 };
const MOST_TURN = 0.45;

const STYLES = {
  body: 'stroke:#1565d8;stroke-width:5;fill:#1565d8;fill-opacity:.13',
  wheel: 'stroke:#e8590c;stroke-width:5;fill:#e8590c;fill-opacity:.13',
  link: 'stroke:#39424f;stroke-width:4',
};
const AT_REST = 'stroke:#aab2bf;stroke-width:3;stroke-dasharray:12 9';

/** Where the eye is, and what is up on the page. */
const VIEWS: Readonly<Record<string, readonly [Vec3, Vec3]>> = {
  'from the right': [[0, -1, 0], UNIT_Z],
  'from behind': [[-1, 0, 0], UNIT_Z],
  'from above': [UNIT_Z, UNIT_Y],
  'from a corner': [normalize([0.62, 0.72, 0.36]), UNIT_Z],
};

type Point = readonly [body: number, at: Vec3];

/** A link is a line through its points. Of a body or a wheel, the outline round them is drawn. */
interface Stroke {
  readonly style: keyof typeof STYLES;
  readonly points: readonly Point[];
}

function box(body: number, pose: Pose, half: Vec3): Stroke {
  return { style: 'body', points: boxSurfacePoints(half, pose, Infinity).map((at) => [body, at]) };
}

function wheelStrokes({ description: { vehicle, mechanism }, poses }: ModalAnalysis): Stroke[] {
  return vehicle.wheels.map(({ link, centre, axis, tyre }) => {
    const body = mechanism.bodyOfLink[link];
    const pose = compose(poses[body], mechanism.linkInBody[link]);
    const [hub, left] = [toOuter(pose, centre), rotate(pose.quaternion, axis)];
    const up = normalize(reject(UNIT_Z, left));
    const points = turns(32).flatMap((angle) => {
      const rim = addScaled(hub, rotate(fromAxisAngle(left, angle), up), tyre.radius);
      return [-0.5, 0.5].map((side): Point => [body, addScaled(rim, left, side * tyre.width)]);
    });
    return { style: 'wheel', points };
  });
}

/** Angles that are evenly spread round a circle. */
function turns(count: number): number[] {
  return Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count);
}

/** The point that lies furthest in each direction. Every picture of an animation must have as many. */
function silhouette(points: readonly number[][], corners: number): number[][] {
  return turns(corners).map((angle) => {
    const [cos, sin] = [Math.cos(angle + 0.05), Math.sin(angle + 0.05)];
    const reach = ([x, y]: number[]): number => x * cos + y * sin;
    return points.reduce((best, point) => (reach(point) > reach(best) ? point : best));
  });
}

/** Each link joins its joints. A mechanism's masses are cubes, and a car's body is its colliders' boxes. */
function outlineOf(analysis: ModalAnalysis): Stroke[] {
  const { poses, description } = analysis;
  const { vehicle, mechanism, groundless } = description;
  const { links, joints, closures } = mechanism.model;
  const isCar = vehicle.wheels.length > 0;
  const centres = links.map(({ com }, body) => toOuter(poses[body], com));
  const ends = links.map((): Vec3[] => []);
  const slides = joints.flatMap(({ parent, child, origin, type }): Stroke[] => {
    // A mechanism's slide is drawn from mass to mass, as the spring that it usually is.
    const isSpring = !isCar && type === 'prismatic';
    const from = isSpring ? centres[parent] : toOuter(poses[parent], origin.position);
    const to = poses[child].position;
    ends[parent].push(from);
    ends[child].push(to);
    return type === 'prismatic'
      ? [
          {
            style: 'link',
            points: [
              [parent, from],
              [child, to],
            ],
          },
        ]
      : [];
  });
  for (const { link1, link2, anchor1, anchor2 } of closures) {
    ends[link1].push(toOuter(poses[link1], anchor1));
    ends[link2].push(toOuter(poses[link2], anchor2));
  }
  const bars = ends.flatMap((own, body): Stroke[] => {
    if (isCar && body === 0) return [];
    const points = isCar || body === 0 ? own : [own[0], centres[body], ...own.slice(1)];
    if (points.length < 2) return [];
    return [{ style: 'link', points: points.map((at) => [body, at]) }];
  });
  if (!isCar) {
    const all = [...ends.flat(), ...centres.slice(1)];
    const size = Math.max(0.2, ...all.map((at) => distance(at, all[0])));
    const heaviest = Math.max(...links.slice(1).map(({ mass }) => mass));
    const cubes = links.flatMap(({ mass }, body) => {
      const half = 0.1 * size * Math.cbrt(mass / heaviest);
      const pose = { position: centres[body], quaternion: poses[body].quaternion };
      return body > 0 && mass > 0 ? box(body, pose, [half, half, half]) : [];
    });
    return [...slides, ...bars, ...cubes];
  }
  const hulls = collidersOf(mechanism.model, groundless)
    .filter(({ tyred }) => !tyred)
    .map(({ body, origin, shape }) => ({ body, origin, half: halfExtents(shape) }))
    .toSorted((a, b) => b.half[0] * b.half[1] * b.half[2] - a.half[0] * a.half[1] * a.half[2])
    .slice(0, 3)
    .map(({ body, origin, half }) => box(body, compose(poses[body], origin), half));
  const half: Vec3 = [vehicle.wheelbase / 2, vehicle.track / 4, vehicle.track / 10];
  const shell = hulls.length > 0 ? hulls : [box(0, { ...IDENTITY, position: centres[0] }, half)];
  return [...slides, ...bars, ...shell, ...wheelStrokes(analysis)];
}

/** For a mechanism, square on to the plane that the mode keeps to, if it has one. */
function viewOf({ description }: ModalAnalysis, { name, detail, shape }: NaturalMode): string {
  if (description.vehicle.wheels.length > 0) {
    if (/^(roll|sway)$/.test(name) || detail.includes('against')) return 'from behind';
    return /^(heave|pitch|surge|wheel hop)$/.test(name) ? 'from the right' : 'from above';
  }
  const twists = shape.flat();
  const least = 1e-4 * Math.max(...twists.flat().map(length));
  const keepsTo = ([eye]: readonly Vec3[]): boolean =>
    twists.every(
      ([linear, angular]) => Math.abs(dot(linear, eye)) + length(cross(angular, eye)) < least,
    );
  return Object.keys(VIEWS).find((view) => keepsTo(VIEWS[view])) ?? 'from a corner';
}

/** A `<figure>`. `caption` follows the mode's name. */
export function modeFigure(
  analysis: ModalAnalysis,
  mode: NaturalMode,
  title: string,
  caption: string,
): string {
  const { links } = analysis.description.mechanism.model;
  const strokes = outlineOf(analysis);
  const centres = links.map(({ com }, body) => toOuter(analysis.poses[body], com));
  const points = strokes.flatMap((stroke) => stroke.points);
  const size = Math.max(...points.map(([, at]) => distance(at, points[0][1])));
  const most = MOST_TRAVEL[analysis.description.vehicle.wheels.length > 0 ? 'car' : 'mechanism'];
  // A car's short links would turn far. Their ends go in straight lines, and so stay joined.
  const solids = new Set(
    strokes.flatMap(({ style, points: own }) => (style === 'link' ? [] : own[0][0])),
  );

  const twistAt = (body: number, phase: number): Vec3[] =>
    [0, 1].map((part) => {
      const [now, later] = mode.shape[body].map((twist) => twist[part]);
      return addScaled(scale(now, Math.cos(phase)), later, Math.sin(phase));
    });
  const reachAt = (phase: number): number =>
    Math.max(
      ...points.map(([body, at]) => {
        const [linear, angular] = twistAt(body, phase);
        const travel = length(add(linear, cross(angular, sub(at, centres[body]))));
        return Math.max(travel / (most * size), solids.has(body) ? length(angular) / MOST_TURN : 0);
      }),
    );
  // The cycle starts where the movement is largest, which is what a printed page shows.
  const phases = Array.from({ length: 2 * FRAMES }, (_, i) => (Math.PI * i) / (2 * FRAMES));
  const reaches = phases.map(reachAt);
  const reach = Math.max(...reaches);
  const first = phases[reaches.indexOf(reach)];
  const moved = ([body, at]: Point, frame: number): Vec3 => {
    const phase = first + (2 * Math.PI * frame) / FRAMES;
    const [shift, turn] = twistAt(body, phase).map((part) => scale(part, 1 / reach));
    const arm = sub(at, centres[body]);
    const turned = solids.has(body)
      ? rotate(fromRotationVector(turn), arm)
      : add(arm, cross(turn, arm));
    return add(add(centres[body], shift), turned);
  };

  const view = viewOf(analysis, mode);
  const [eye, top] = VIEWS[view];
  const up = normalize(reject(top, eye));
  const axes = [cross(up, eye), up];
  const frames = Array.from({ length: FRAMES + 1 }, (_, frame) => frame);
  const swept = frames.flatMap((frame) => points.map((point) => moved(point, frame)));
  const [xs, ys] = axes.map((unit) => {
    const values = swept.map((at) => dot(at, unit)).toSorted((a, b) => a - b);
    return { middle: (values[0] + values.at(-1)!) / 2, span: values.at(-1)! - values[0] };
  });
  const zoom = 0.92 * Math.min(WIDTH / xs.span, HEIGHT / ys.span);
  const onPage = (at: Vec3): number[] => [
    WIDTH / 2 + zoom * (dot(at, axes[0]) - xs.middle),
    HEIGHT / 2 - zoom * (dot(at, axes[1]) - ys.middle),
  ];
  const path = (those: readonly Stroke[], place: (point: Point) => Vec3): string => {
    const lines = those.map(({ style, points: own }) => {
      const line = own.map((point) => onPage(place(point)));
      const drawn = style === 'link' ? line : silhouette(line, style === 'wheel' ? 32 : 16);
      return `M${drawn.flat().map(Math.round).join(' ')}Z`;
    });
    return lines.join('');
  };

  const moving = Object.entries(STYLES).map(([name, style]) => {
    const own = strokes.filter((stroke) => stroke.style === name);
    if (own.length === 0) return '';
    const paths = frames.map((frame) => path(own, (point) => moved(point, frame)));
    const animation = `<animate attributeName="d" dur="${CYCLE}s" repeatCount="indefinite" values="${paths.join(';')}"/>`;
    return `<path style="${style};stroke-linecap:round" d="${paths[0]}">${animation}</path>`;
  });
  return [
    `<figure><figcaption>${escapeHtml(title)} <small>${escapeHtml(caption)}</small></figcaption>`,
    `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${escapeHtml(title)}">`,
    `<path style="${AT_REST}" d="${path(
      strokes.filter(({ style }) => style !== 'link'),
      ([, at]) => at,
    )}"/>`,
    ...moving,
    `</svg><p class="legend">${escapeHtml([`Seen ${view}`, mode.detail].filter(Boolean).join('; '))}</p></figure>`,
  ].join('');
}
