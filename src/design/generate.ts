import { encodeStl } from '../formats/stl.ts';
import type { Model } from '../model/model.ts';
import { parseUrdf } from '../urdf/parse.ts';
import {
  buildCar,
  buildFinishedCar,
  cornerName,
  DRAFT,
  vehicleSettings,
  type AxleName,
} from './car.ts';
import { completeTable } from './complete.ts';
import { inSheetTerms, type Design } from './design.ts';
import { sizeCar, type SizedParts } from './sizing.ts';
import { findStance, type Stance } from './stance.ts';
import type { DesignTable } from './table.ts';
import { toModel } from './to-model.ts';
import { meshPath, writeUrdf } from './write-urdf.ts';

interface SizedCar {
  readonly stance: Stance;
  readonly sizing: SizedParts;
}

export interface GeneratedCar extends SizedCar {
  readonly urdf: string;
  /** Binary STL files, by their path from the URDF. */
  readonly meshes: ReadonlyMap<string, Uint8Array>;
}

function size(table: DesignTable): SizedCar {
  const draft = buildCar(table, DRAFT);
  const stance = findStance(table, draft);
  const leftCorner = (axle: AxleName): Model => {
    const others = new RegExp(`^(?!${cornerName(axle, 1)})[fr][lr]_`);
    const parts = draft.parts.filter(({ name }) => !others.test(name));
    const loops = draft.loops.filter(({ part1 }) => !others.test(part1));
    return toModel(table.name, { parts, loops }, stance.pose, table.source);
  };
  const corners = { front: leftCorner('front'), rear: leftCorner('rear') };
  return { stance, sizing: sizeCar(table, corners, stance) };
}

/** The URDF and meshes of a table, with springs, dampers and limits sized to its targets. */
export function generateCar(table: DesignTable): GeneratedCar {
  const { stance, sizing } = size(table);
  const car = buildFinishedCar(table, sizing);
  const meshes = new Map<string, Uint8Array>();
  for (const { geometry } of car.parts.flatMap((part) => part.draw())) {
    if (geometry.type !== 'mesh' || meshes.has(meshPath(geometry.name))) continue;
    meshes.set(meshPath(geometry.name), encodeStl(geometry.mesh));
  }
  const urdf = writeUrdf(table, car, stance.pose, vehicleSettings(table));
  return { urdf, meshes, stance, sizing };
}

/** The whole car, ready to drive: the model of the URDF that `generateCar` writes, less visuals. */
export function modelOf(design: Design): Model {
  const { table } = completeTable(design);
  const { stance, sizing } = inSheetTerms(design, () => size(table));
  const { parts, loops } = buildCar(table, sizing);
  const bare = { parts: parts.map((part) => ({ ...part, draw: () => [] })), loops };
  const urdf = writeUrdf(table, bare, stance.pose, vehicleSettings(table));
  return parseUrdf(urdf, `the URDF made from ${design.file}`);
}
