import { encodeStl } from '../formats/stl.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { buildCar, buildFinishedCar, vehicleSettings, type Sizing } from './car.ts';
import type { SpringSetting } from './corner.ts';
import { sizeCar } from './sizing.ts';
import { findStance } from './stance.ts';
import type { Design } from './table.ts';
import { meshPath, writeUrdf } from './write-urdf.ts';

interface GeneratedCar {
  readonly urdf: string;
  /** Binary STL files, by their path from the URDF. */
  readonly meshes: ReadonlyMap<string, Uint8Array>;
}

// Masses and linkage do not depend on the sizing, so any values do for the draft that is measured.
const DRAFT_SPRING: SpringSetting = { stiffness: 1, rest: 0, damping: 0, lower: -0.1, upper: 0.1 };
const DRAFT: Sizing = { front: DRAFT_SPRING, rear: DRAFT_SPRING, leftLock: 0.1 };

/** The URDF and meshes of a design, with springs, dampers and limits sized to its targets. */
export function generateCar(design: Design): GeneratedCar {
  const draft = buildCar(design, DRAFT);
  const stance = findStance(design, draft);
  const draftUrdf = writeUrdf(design, draft, stance.pose, []);
  const model = parseUrdf(draftUrdf, `the URDF made from ${design.source.file}`);
  const car = buildFinishedCar(design, sizeCar(design, model, stance));

  const meshes = new Map<string, Uint8Array>();
  for (const { geometry } of car.parts.flatMap((part) => part.visuals)) {
    if (geometry.type !== 'mesh' || meshes.has(meshPath(geometry.name))) continue;
    meshes.set(meshPath(geometry.name), encodeStl(geometry.mesh));
  }
  return { urdf: writeUrdf(design, car, stance.pose, vehicleSettings(design)), meshes };
}
