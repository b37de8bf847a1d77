// Gives each solid and prop of a world its models, fitted to its collider.

import { createRandom } from '../../math/random.ts';
import { distance, type Vec3 } from '../../math/vec3.ts';
import type { Circuit, CircuitProp, CircuitSolid } from '../../world/circuit.ts';
import type { SolidShape } from '../../world/obstacles.ts';
import type { Solid, World } from '../../world/world.ts';
import { lookOf } from '../look.ts';
import type { Levels, SceneryPiece } from './batch.ts';
import { Mesher } from './mesher.ts';
import type { Finish, Maker, SceneryModel } from './model.ts';
import { parkedCar } from './models/cars.ts';
import { flagPole } from './models/flags.ts';
import { gantryBeam, gantryPost } from './models/gantry.ts';
import { canopyPost, canopyRoof, fuelDrum, toolChest } from './models/pits.ts';
import { plainShape } from './models/plain.ts';
import { bale, cone, crate, markerPost } from './models/props.ts';
import { scrub } from './models/scrub.ts';
import { chevronBoard, markerPole, signPost } from './models/signs.ts';
import { slabMaker, slabSolid } from './models/slabs.ts';
import { standTier } from './models/stands.ts';
import { tree } from './models/trees.ts';
import { spareTyres, tyreStack } from './models/tyres.ts';
import { barrier, fence, pitWall } from './models/walls.ts';
import { boulder, log } from './models/wild.ts';
import { scatterScrub } from './scatter.ts';
import { TEAMS, type Team } from './palette.ts';

type Known = CircuitSolid | CircuitProp;

const MAKERS: { [Each in Known as Each['kind']]: readonly [Each['shape']['type'], Maker] } = {
  tree: ['cylinder', tree],
  boulder: ['hull', boulder],
  log: ['cylinder', log],
  tyreStack: ['cylinder', tyreStack],
  barrier: ['box', barrier],
  fence: ['box', fence],
  gantryPost: ['box', gantryPost],
  gantryBeam: ['box', gantryBeam],
  standTier: ['box', standTier],
  pitWall: ['box', pitWall],
  canopyPost: ['cylinder', canopyPost],
  canopyRoof: ['box', canopyRoof],
  toolChest: ['box', toolChest],
  fuelDrum: ['cylinder', fuelDrum],
  spareTyres: ['cylinder', spareTyres],
  parkedCar: ['box', parkedCar],
  flagPole: ['cylinder', flagPole],
  markerPole: ['cylinder', markerPole],
  chevronLeft: ['box', chevronBoard(1)],
  chevronRight: ['box', chevronBoard(-1)],
  signPost: ['cylinder', signPost],
  crate: ['box', crate],
  bale: ['box', bale],
  cone: ['cone', cone],
  markerPost: ['box', markerPost],
};

/** A kind that is unknown, or that has a shape its model would not fit, is drawn as its shape. */
function makerOf({ kind, shape }: Solid): Maker {
  if (!Object.hasOwn(MAKERS, kind)) return plainShape;
  const [type, maker] = MAKERS[kind as Known['kind']];
  return type === shape.type ? maker : plainShape;
}

/** m, of the least box round a shape that is centred on the shape's frame. */
export function sizeOf(shape: SolidShape): Vec3 {
  if (shape.type === 'box') return shape.size;
  if (shape.type === 'hull') {
    const [x, y, z] = [0, 1, 2].map((i) => Math.max(...shape.points.map((p) => Math.abs(p[i]))));
    return [2 * x, 2 * y, 2 * z];
  }
  const width = 2 * shape.radius;
  if (shape.type === 'sphere') return [width, width, width];
  return [width, width, shape.length + (shape.type === 'capsule' ? width : 0)];
}

function nearestTeam(canopies: readonly Solid[], position: Vec3): Team {
  const gaps = canopies.map((canopy) => distance(canopy.pose.position, position));
  return TEAMS[Math.max(0, gaps.indexOf(Math.min(...gaps))) % TEAMS.length];
}

function build(model: SceneryModel, size: Vec3): Levels {
  const geometries = model.reaches.map((_, level) => {
    const mesh = new Mesher();
    model.build(mesh, level);
    return mesh.geometry().translate(0, 0, -size[2] / 2);
  });
  return { geometries, reaches: model.reaches, size };
}

export function dressWorld(world: World | Circuit): Map<Finish, SceneryPiece[]> {
  const pieces = new Map<Finish, SceneryPiece[]>();
  const built = new Map<string, Levels>();
  const counts = new Map<string, number>();
  const look = lookOf(world);
  const canopies = world.solids.filter((solid) => solid.kind === 'canopyRoof');

  function dress(solid: Solid, maker: Maker, prop?: number): void {
    const { kind, pose } = solid;
    const index = counts.get(kind) ?? 0;
    counts.set(kind, index + 1);
    const size = sizeOf(solid.shape);
    const clearance = pose.position[2] - size[2] / 2 - world.ground.height(...pose.position);
    const team = nearestTeam(canopies, pose.position);
    const site = { solid, size, index, clearance, team, look, random: createRandom(index, kind) };

    for (const model of maker(site)) {
      const key = JSON.stringify([kind, model.finish, model.key ?? index]);
      const levels = built.get(key) ?? build(model, model.size ?? size);
      built.set(key, levels);
      const [x, y, z] = size.map((part, axis) => part / levels.size[axis] || 1);
      const list = pieces.get(model.finish) ?? [];
      list.push({
        levels,
        pose,
        stretch: [x, y, z],
        tint: model.tint,
        outline: model.outline,
        prop,
      });
      pieces.set(model.finish, list);
    }
  }
  for (const solid of world.solids) dress(solid, makerOf(solid));
  world.props.forEach((prop, index) => dress(prop, makerOf(prop), index));
  if (!('heights' in world)) return pieces;
  for (const slab of world.slabs ?? []) dress(slabSolid(slab, world.ground), slabMaker(slab));
  if (look.isDesert) for (const bush of scatterScrub(world)) dress(bush, scrub);
  return pieces;
}
