// Lets the generated code work out a `Terrain`'s heights itself. The nodes about each tyre are copied
// into its memory, and stay there until the tyre has moved on by a cell.

import { floor, minus, plus, product, sum, times } from '../../trace/arithmetic.ts';
import type { Value } from '../../trace/trace.ts';
import { SPLINE_REACH } from '../../world/steepness.ts';
import type { Terrain } from '../../world/terrain.ts';
import { QUERY, WINDOW, type VehicleFields } from '../state.ts';
import type { Corner, Step } from '../step.ts';

/** The spline through three nodes, for `t` from 0 to 1 across the middle one's cell. */
function blend([before, middle, after]: readonly Value[], t: Value): Value {
  const rest = minus(1, t);
  return sum([
    middle,
    product(0.5, rest, rest, minus(before, middle)),
    product(0.5, t, t, minus(after, middle)),
  ]);
}

/** m, as `Terrain.heights` has it, to the bit. */
export function heightInWindow(step: Step, { lanes }: Corner, point: readonly Value[]): Value {
  const [nodesPerMetre, centre, first] = step.at(QUERY, lanes).windowPlace;
  const [x, y] = [0, 1].map((i) => plus(times(point[i], nodesPerMetre), centre));
  const place = minus(plus(times(floor(y), WINDOW), floor(x)), first);
  const columns = [0, 1, 2].map((column) => {
    const nodes = [0, 1, 2].map((row) =>
      step.gather('window', lanes, QUERY.window, row * WINDOW + column, place),
    );
    return blend(nodes, minus(y, floor(y)));
  });
  return blend(columns, minus(x, floor(x)));
}

export class TerrainWindows {
  private readonly terrain: Terrain;
  private readonly fields: VehicleFields;
  /** For each wheel: the node amid its window, and the steepest slope in it. */
  private readonly nodes: Int32Array;
  private readonly slopes: Float64Array;

  constructor(terrain: Terrain, fields: VehicleFields) {
    this.terrain = terrain;
    this.fields = fields;
    this.nodes = new Int32Array(fields.steepest.length).fill(-1);
    this.slopes = new Float64Array(this.nodes.length);
  }

  /** False if a tyre is in soil, too large for a window, or near a stone, a slab or the terrain's edge. */
  cover(): boolean {
    const { area, steepest, soilBears } = this.fields;
    const { count, nodesPerMetre } = this.terrain;
    for (let wheel = 0; wheel < steepest.length; wheel++) {
      const x = area[3 * wheel] * nodesPerMetre + count * 0.5;
      const y = area[3 * wheel + 1] * nodesPerMetre + count * 0.5;
      if (!(x > WINDOW && y > WINDOW && x < count - WINDOW && y < count - WINDOW)) return false;
      const node = (y | 0) * count + (x | 0);
      if (node !== this.nodes[wheel]) this.move(wheel, node);
      if (this.slopes[wheel] === Infinity || soilBears[wheel] === 1) return false;
      steepest[wheel] = this.slopes[wheel];
    }
    return true;
  }

  private move(wheel: number, node: number): void {
    const { area, window, windowPlace } = this.fields;
    const { count, nodesPerMetre, nodes, covered } = this.terrain;
    const half = Math.ceil(area[3 * wheel + 2] * nodesPerMetre + SPLINE_REACH - 0.5);
    this.nodes[wheel] = node;
    this.slopes[wheel] = Infinity;
    if (2 * half >= WINDOW) return;

    // The slope of a B-spline is a blend of those between nearby nodes.
    let east = 0;
    let north = 0;
    const first = wheel * QUERY.window;
    for (let row = 0; row <= 2 * half; row++) {
      let from = node + (row - half) * count - half;
      let to = first + row * WINDOW;
      for (let column = 0; column <= 2 * half; column++, from++, to++) {
        if (covered[from] === 1) return;
        const height = (window[to] = nodes[from]);
        const riseEast = column > 0 ? Math.abs(height - window[to - 1]) : 0;
        const riseNorth = row > 0 ? Math.abs(height - window[to - WINDOW]) : 0;
        if (riseEast > east) east = riseEast;
        if (riseNorth > north) north = riseNorth;
      }
    }
    this.slopes[wheel] = nodesPerMetre * Math.sqrt(east * east + north * north);
    windowPlace[3 * wheel] = nodesPerMetre;
    windowPlace[3 * wheel + 1] = count * 0.5;
    windowPlace[3 * wheel + 2] =
      (((node / count) | 0) - half + 1) * WINDOW + (node % count) - half + 1;
  }
}
