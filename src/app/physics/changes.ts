// What has changed in the world since the page was last told.

import type { Pose } from '../../math/pose.ts';
import type { Simulation } from '../../sim/api.ts';
import { carOf } from '../../sim/simulation.ts';
import { TILE_NODES, type Ruts, type RutTile } from '../../world/ruts.ts';
import type { World } from '../../world/world.ts';
import type { RutChanges } from './protocol.ts';

const SMOOTH = new Float32Array(TILE_NODES * TILE_NODES);

function samePose(a: Pose, b: Pose): boolean {
  return (
    a.position.every((part, i) => part === b.position[i]) &&
    a.quaternion.every((part, i) => part === b.quaternion[i])
  );
}

export class MovedProps {
  private readonly reported: Pose[];

  constructor(world: World) {
    this.reported = world.props.map((prop) => prop.pose);
  }

  /** The index and pose of each. */
  take(simulation: Simulation): [number, Pose][] {
    const moved: [number, Pose][] = [];
    simulation.propPoses().forEach((pose, index) => {
      if (samePose(pose, this.reported[index])) return;
      this.reported[index] = pose;
      moved.push([index, pose]);
    });
    return moved;
  }
}

export class RutFeed {
  private ruts?: Ruts;
  /** What would wipe each tile that has been sent, by its place. */
  private readonly wipes = new Map<string, RutTile>();

  /** When the simulation is another one, the ruts of the last are wiped first. */
  take(simulation: Simulation): RutChanges | undefined {
    const { ruts } = carOf(simulation);
    const wiped = ruts === this.ruts ? [] : [...this.wipes.values()];
    if (ruts !== this.ruts) this.wipes.clear();
    this.ruts = ruts;
    const changed = ruts.takeChanges();
    for (const { column, row } of changed) {
      this.wipes.set(`${column} ${row}`, { column, row, depths: SMOOTH });
    }
    const tiles = [...wiped, ...changed];
    return tiles.length > 0 ? { cell: ruts.cell, tiles } : undefined;
  }
}
