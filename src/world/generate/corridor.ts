import type { Grid, Lattice } from '../grid.ts';
import { distanceToPad, type Course } from './course.ts';
import { along, wrap } from './curves.ts';
import { createGrid, forEachNode, forNodesNear } from './fields.ts';
import { LAP_LENGTH } from './layout.ts';

/** m. Less than the tightest radius and half the least gap, so each node has one nearest station. */
export const CORRIDOR_REACH = 13;

/** Where each node of a lattice lies, as the course sees it. */
export interface Corridor extends Lattice {
  /** m from the start line. */
  readonly station: Float32Array;
  /** m from the centre line; infinite beyond the corridor's reach. */
  readonly left: Float32Array;
  /** m to the nearest pad, held at the corridor's reach; negative on a pad. */
  readonly toPad: Grid;
}

/** Slides along the centre line from `guess` until the point lies square to it. */
function project(course: Course, guess: number, x: number, y: number): [number, number] {
  let station = guess;
  let left = 0;
  for (let round = 0; round < 3; round++) {
    const dx = x - along(course.x, station);
    const dy = y - along(course.y, station);
    const tangentX = along(course.tangentX, station);
    const tangentY = along(course.tangentY, station);
    left = dy * tangentX - dx * tangentY;
    const stretch = Math.max(0.2, 1 - left * course.curvature[guess]);
    station += (dx * tangentX + dy * tangentY) / stretch;
  }
  return [wrap(station, LAP_LENGTH), left];
}

export function surveyCorridor(course: Course, cell: number): Corridor {
  const toPad = createGrid(cell);
  toPad.values.fill(CORRIDOR_REACH);
  for (const pad of Object.values(course.pads)) {
    const reach = (pad.length + pad.width) / 2 + CORRIDOR_REACH;
    forNodesNear(toPad, pad.x, pad.y, reach, (node, x, y) => {
      toPad.values[node] = Math.min(toPad.values[node], distanceToPad(pad, x, y));
    });
  }

  const nodes = toPad.values.length;
  const station = new Float32Array(nodes);
  const left = new Float32Array(nodes).fill(Infinity);
  const nearest = new Float32Array(nodes).fill(CORRIDOR_REACH * CORRIDOR_REACH);
  course.x.forEach((centreX, i) => {
    const centreY = course.y[i];
    forNodesNear(toPad, centreX, centreY, CORRIDOR_REACH, (node, x, y) => {
      const squared = (x - centreX) * (x - centreX) + (y - centreY) * (y - centreY);
      if (squared >= nearest[node]) return;
      nearest[node] = squared;
      station[node] = i;
    });
  });
  forEachNode(toPad, (node, x, y) => {
    if (nearest[node] >= CORRIDOR_REACH * CORRIDOR_REACH) return;
    [station[node], left[node]] = project(course, station[node], x, y);
  });
  return { count: toPad.count, cell, station, left, toPad };
}
