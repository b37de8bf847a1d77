import { addScaled, distance, sub, type Vec3 } from '../../math/vec3.ts';
import { paintedVisuals, type Visual } from '../assembly.ts';
import type { DesignCorner } from '../corner.ts';
import { frameAlong } from '../frames.ts';
import type { Mesh } from '../../formats/mesh.ts';
import { lathe, placed, tube, type Point2 } from '../mesh/shapes.ts';
import { HUB_DEPTH } from './upright.ts';

/** m */
const SHAFT_RADIUS = 0.015;
const BOOT_RADIUS = 0.045;
const BOOT_LENGTH = 0.11;

/** Bellows along z from 0 to `length`, which narrow from one radius to another. */
export function bellows(length: number, from: number, to: number, folds: number): Mesh {
  const ridges = Array.from({ length: 2 * folds + 1 }, (_, i): Point2 => {
    const share = i / (2 * folds);
    return [(from + (to - from) * share) * (i % 2 === 0 ? 1 : 0.76), share * length];
  });
  return lathe([[0, -0.4 * from], ...ridges, [0, length]], 10);
}

/** A half shaft with its two boots, from the differential at `inner` to the hub. It is only drawn. */
export function driveShaft(corner: DesignCorner, inner: Vec3): Visual[] {
  const outer = addScaled(corner.points.wheelCentre, corner.outward, -HUB_DEPTH * corner.size);
  const { size } = corner;
  const span = distance(inner, outer);
  const boot = bellows(BOOT_LENGTH * size, BOOT_RADIUS * size, 1.5 * SHAFT_RADIUS * size, 4);
  const visuals = paintedVisuals(`${corner.axle}_shaft`, frameAlong(inner, sub(outer, inner)), {
    bronze: [
      tube(
        [
          [0, 0, 0],
          [0, 0, span],
        ],
        SHAFT_RADIUS * size,
      ),
    ],
    rubber: [boot, placed(boot, frameAlong([0, 0, span], [0, 0, -1]))],
  });
  const farEnd = { part: corner.carrier, point: outer };
  return visuals.map((visual) => ({ ...visual, span: farEnd }));
}
