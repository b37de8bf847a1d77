// Where the car is on the track, and how long it is taking.

import { rotate } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import { UNIT_X, type Vec3 } from '../../math/vec3.ts';
import type { Track } from '../../world/world.ts';
import { liveryOf } from '../liveries.ts';
import {
  circle,
  drawing,
  fill,
  INK,
  stroke,
  trace,
  type CanvasPoint,
  type Sheet,
} from './canvas.ts';
import { lapTime } from './format.ts';
import { group, label, value, type Instrument } from './instrument.ts';

/** em */
const MARGIN = 0.9;
const RIVAL_RADIUS = 0.34;
const CAR_MARK: readonly CanvasPoint[] = [
  [0.8, 0],
  [-0.55, 0.55],
  [-0.25, 0],
  [-0.55, -0.55],
];
const START_MARK: readonly CanvasPoint[] = [
  [0, -0.65],
  [0, 0.65],
];
/** The map's outline has no more corners than this. */
const MOST_POINTS = 400;

/** Traces `shape` at a place, turned to a direction in the world. */
function traceMark(
  { pen }: Sheet,
  shape: readonly CanvasPoint[],
  [x, y]: CanvasPoint,
  ahead: Vec3,
): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(-Math.atan2(ahead[1], ahead[0]));
  trace(pen, shape);
  pen.closePath();
  pen.restore();
}

/** Seen from above, with +x to the right. */
export function trackMap(track: Track): Instrument {
  const stride = Math.ceil(track.points.length / MOST_POINTS);
  const line = track.points.filter((_, i) => i % stride === 0).map((point) => point.position);
  const [xs, ys] = [0, 1].map((axis) => line.map((position) => position[axis]));
  const [west, east] = [Math.min(...xs), Math.max(...xs)];
  const [south, north] = [Math.min(...ys), Math.max(...ys)];

  return drawing('map', 'Map of the track', (sheet, { telemetry, readout }) => {
    const { pen, width, height } = sheet;
    const zoom = Math.min(
      (width - 2 * MARGIN) / (east - west),
      (height - 2 * MARGIN) / (north - south),
    );
    // A car that has left the map stays at its edge.
    const onMap = ([x, y]: Vec3): CanvasPoint => [
      clamp(width / 2 + zoom * (x - (west + east) / 2), MARGIN / 2, width - MARGIN / 2),
      clamp(height / 2 - zoom * (y - (south + north) / 2), MARGIN / 2, height - MARGIN / 2),
    ];
    trace(pen, line.map(onMap));
    pen.closePath();
    stroke(pen, INK.well, 0.75);
    stroke(pen, INK.bright, 0.28);

    const [first, second] = line;
    traceMark(sheet, START_MARK, onMap(first), [second[0] - first[0], second[1] - first[1], 0]);
    stroke(pen, INK.cool, 0.25);
    // The leader lies on top.
    for (const { car, position } of readout.race?.standings.toReversed() ?? []) {
      if (car === 0) continue;
      circle(pen, onMap(position), RIVAL_RADIUS);
      stroke(pen, '#10161d', 0.2);
      fill(pen, liveryOf(car).colour);
    }
    const { position, quaternion } = telemetry.pose;
    traceMark(sheet, CAR_MARK, onMap(position), rotate(quaternion, UNIT_X));
    stroke(pen, '#10161d', 0.3);
    fill(pen, INK.accent);
  });
}

export function lapClock(): Instrument {
  const time = (title: string, name: 'last' | 'best'): Instrument =>
    group(
      `hud-line hud-${name}`,
      label(title),
      value(`lap.${name}`, ({ readout }) => lapTime(readout.lap?.[name])),
    );
  return group(
    'hud-clock',
    group(
      'hud-lap-number',
      'Lap',
      value('lap.number', ({ readout }) => String((readout.lap?.completed ?? 0) + 1)),
      value('lap.state', ({ readout }) => (readout.lap?.cut ? 'CUT' : ''), 'hud-flag'),
    ),
    value('lap.current', ({ readout }) => lapTime(readout.lap?.current ?? 0), 'hud-digits'),
    time('Last', 'last'),
    time('Best', 'best'),
  );
}
