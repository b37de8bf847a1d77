// A view of the left corner, over the previous design's. Its hardpoints can be dragged.

import { add, addScaled, cross, normalize, scale, UNIT_X, type Vec3 } from '../../math/vec3.ts';
import { element } from '../ui/dom.ts';
import type { Sketch } from './study.ts';

/** The design's directions that go right and up on the screen. */
export interface View {
  readonly title: string;
  readonly right: Vec3;
  readonly up: Vec3;
}

export const VIEWS: readonly View[] = [
  { title: 'From the front', right: [0, 1, 0], up: [0, 0, 1] },
  { title: 'From above, nose down', right: [0, 1, 0], up: [-1, 0, 0] },
];

export interface DrawingEvents {
  nameOf(key: string): string;
  /** Returns the function that moves the point by a shift (m) from where it was picked up. */
  pickUp(key: string): (shift: Vec3) => void;
}

export interface Drawing {
  readonly element: HTMLElement;
  /** Chooses the scale, so that these fit. It then stays, whatever is dragged. */
  frame(sketches: readonly Sketch[]): void;
  draw(now: Sketch, before: Sketch | undefined, chosen: string | undefined): void;
}

type Flat = readonly [number, number];

/** Of a tyre's radius: half the width with which it is drawn. */
const HALF_WIDTH = 0.26;
const RIM_POINTS = 24;
/** Of the drawing's larger side. */
const MARGIN = 0.04;
const HANDLE = 0.014;

function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

function tyrePoints({ wheel: { centre, axis, radius = 0 } }: Sketch): Vec3[] {
  const up = normalize(cross(UNIT_X, axis));
  const ahead = cross(axis, up);
  return Array.from({ length: RIM_POINTS }, (_, i) => (2 * Math.PI * i) / RIM_POINTS).flatMap(
    (angle) => {
      const spoke = add(scale(up, Math.cos(angle)), scale(ahead, Math.sin(angle)));
      const tread = addScaled(centre, spoke, radius);
      return [-1, 1].map((side) => addScaled(tread, axis, side * HALF_WIDTH * radius));
    },
  );
}

/** The convex outline, by Andrew's monotone chain. */
function outline(points: readonly Flat[]): Flat[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turnsLeft = (a: Flat, b: Flat, c: Flat): boolean =>
    (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  return [sorted, sorted.toReversed()].flatMap((run) => {
    const chain: Flat[] = [];
    for (const point of run) {
      while (chain.length > 1 && !turnsLeft(chain.at(-2)!, chain.at(-1)!, point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}

export function createDrawing({ title, right, up }: View, events: DrawingEvents): Drawing {
  const svg = shape('svg', { role: 'img', 'aria-label': title }) as SVGSVGElement;
  const along = (point: Vec3, axis: Vec3): number =>
    point[0] * axis[0] + point[1] * axis[1] + point[2] * axis[2];
  const flat = (point: Vec3): Flat => [along(point, right), -along(point, up)];
  const polygon = (kind: string, points: readonly Vec3[]): SVGElement =>
    shape('polygon', { class: kind, points: outline(points.map(flat)).join(' ') });
  let size = 1;

  function layer(sketch: Sketch, kind: string): SVGElement {
    const group = shape('g', { class: kind });
    group.append(
      polygon('tyre', tyrePoints(sketch)),
      ...sketch.dampers.map((ends) => polygon('damper', ends)),
      ...sketch.parts.map((part) => polygon('part', part)),
    );
    return group;
  }

  function handle(key: string, point: Vec3, chosen: boolean): SVGElement {
    const [cx, cy] = flat(point);
    const r = HANDLE * size * (chosen ? 1.3 : 1);
    const circle = shape('circle', { cx, cy, r, class: chosen ? 'chosen' : '', 'data-point': key });
    circle.appendChild(shape('title', {})).textContent = events.nameOf(key);
    return circle;
  }

  let dragging: ((event: PointerEvent) => void) | undefined;
  svg.addEventListener('pointerdown', (down) => {
    const key = (down.target as SVGElement).dataset.point;
    if (!key) return;
    const metres = 1 / svg.getScreenCTM()!.a;
    const move = events.pickUp(key);
    svg.setPointerCapture(down.pointerId);
    dragging = ({ clientX, clientY }) => {
      const across = scale(right, (clientX - down.clientX) * metres);
      move(addScaled(across, up, (down.clientY - clientY) * metres));
    };
  });
  svg.addEventListener('pointermove', (event) => dragging?.(event));
  svg.addEventListener('lostpointercapture', () => (dragging = undefined));

  return {
    element: element('figure', 'linkage', element('figcaption', '', title), svg),
    frame(sketches) {
      const all = sketches.flatMap((one) => [...Object.values(one.points), ...tyrePoints(one)]);
      const [xs, ys] = [0, 1].map((axis) => all.map((point) => flat(point)[axis]));
      const [left, top] = [Math.min(...xs), Math.min(...ys)];
      const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
      size = Math.max(width, height);
      const gap = MARGIN * size;
      const box = [left - gap, top - gap, width + 2 * gap, height + 2 * gap];
      svg.setAttribute('viewBox', box.join(' '));
    },
    draw(now, before, chosen) {
      // Of points that lie over each other, the chosen one is on top.
      const points = Object.entries(now.points).toSorted(
        ([a], [b]) => Number(a === chosen) - Number(b === chosen),
      );
      svg.replaceChildren(
        ...(before ? [layer(before, 'before')] : []),
        layer(now, 'now'),
        ...points.map(([key, point]) => handle(key, point, key === chosen)),
      );
    },
  };
}
