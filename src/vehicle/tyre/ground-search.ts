// Finds each tyre's patch on ground that is not a firm plane. The generated routines say where they
// need the ground measured, and this asks it.

import type { Memory, Routines } from '../../trace/wasm/memory.ts';
import { copyFrom, createVector } from '../../math/packed.ts';
import { Plane } from '../../world/flat.ts';
import {
  createGroundSample,
  GroundArea,
  readHeights,
  readMaterial,
  readSample,
} from '../../world/ground.ts';
import { REFERENCE_SURFACE, type Ground, type GroundSample } from '../../world/ground.ts';
import { Terrain } from '../../world/terrain.ts';
import type { ForceProgram } from '../program.ts';
import { QUERY, SLICES, type VehicleField, type VehicleFields } from '../state.ts';
import { ABYSS, type ContactRoutine, type SEARCHES } from './contact.ts';
import { TerrainWindows } from './terrain-window.ts';

const FAR_BELOW = Object.assign(createGroundSample(), { height: -ABYSS });

// The workspace of one call, which all cars share.
const area = new GroundArea();
const point = createVector();
const sample = createGroundSample();

/** Hands the generated step the surface under a wheel, and its velocity. */
export function writeMaterial(fields: VehicleFields, wheel: number, ground: GroundSample): void {
  const { groundVelocity, surface } = fields;
  const { grip, peakSlip, fallOff, rollingResistance } = ground.surface;
  groundVelocity[3 * wheel] = ground.velocityX;
  groundVelocity[3 * wheel + 1] = ground.velocityY;
  groundVelocity[3 * wheel + 2] = ground.velocityZ;
  surface[4 * wheel] = grip;
  surface[4 * wheel + 1] = surface[4 * wheel + 2] = 1;
  if (peakSlip !== undefined) surface[4 * wheel + 1] = peakSlip;
  if (fallOff !== undefined) surface[4 * wheel + 2] = fallOff;
  surface[4 * wheel + 3] = rollingResistance;
}

const POINTS = ['probes', 'nearStations', 'outerStations'] as const;

export class GroundSearch {
  /** Under each wheel that touches, as of the last `find`. */
  readonly surfaces: GroundSample['surface'][];
  private readonly ground: Ground;
  private readonly memory: Memory<VehicleField>;
  private readonly fields: VehicleFields;
  private readonly program: ForceProgram;
  /** For each wheel: its points, and whether they are not asked for, since it is in soil or high in the air. */
  private readonly points: Record<(typeof POINTS)[number], Float64Array[]>;
  private readonly isSkipped: boolean[];
  private readonly windows: TerrainWindows | undefined;
  private readonly linked: Partial<Record<keyof typeof SEARCHES, Routines<ContactRoutine>>> = {};

  constructor(ground: Ground, memory: Memory<VehicleField>, program: ForceProgram) {
    const { fields } = memory;
    this.ground = ground;
    this.memory = memory;
    this.fields = fields;
    this.program = program;
    this.windows = ground instanceof Terrain ? new TerrainWindows(ground, fields) : undefined;
    this.surfaces = Array.from(fields.patchLoad, () => REFERENCE_SURFACE);
    const [probes, nearStations, outerStations] = POINTS.map((name) =>
      this.surfaces.map((_, i) => fields[name].subarray(i * QUERY[name], (i + 1) * QUERY[name])),
    );
    this.points = { probes, nearStations, outerStations };
    this.isSkipped = this.surfaces.map(() => false);
    this.surfaces.forEach((_, wheel) => writeMaterial(fields, wheel, createGroundSample()));
    fields.soilBears.fill(0);
  }

  find(): void {
    const { ground, fields, surfaces } = this;
    if (ground instanceof Plane) return this.meetPlane(ground);
    const routines = this.touchTerrain() ?? this.touchAnyGround();
    for (let wheel = 0; wheel < surfaces.length; wheel++) {
      if (fields.patchDeflection[wheel] === 0) continue;
      copyFrom(point, fields.touchPoint, wheel);
      readMaterial(ground, point, sample);
      writeMaterial(fields, wheel, sample);
      surfaces[wheel] = sample.surface;
    }
    routines.bear(this.memory.base);
  }

  /** Nothing where the terrain's nodes are not enough. */
  private touchTerrain(): Routines<ContactRoutine> | undefined {
    const { fields, windows } = this;
    if (!windows) return undefined;
    let routines = this.ask('nearOnTerrain');
    if (!windows.cover()) return undefined;
    routines.touch(this.memory.base);
    if (isAny(fields.needsPlanes)) return undefined;
    if (isAny(fields.needsStations)) (routines = this.ask('wideOnTerrain')).touch(this.memory.base);
    return routines;
  }

  private touchAnyGround(): Routines<ContactRoutine> {
    const { fields } = this;
    const { base } = this.memory;
    let routines = this.ask('near');
    this.probe();
    this.measure(this.points.nearStations);
    const isBounded = this.boundSlopes();
    if (isBounded) routines.touch(base);
    if (!isBounded || isAny(fields.needsStations) || isAny(fields.needsPlanes)) {
      routines = this.ask('wide');
      this.measure(this.points.outerStations);
      routines.touch(base);
    }
    if (isAny(fields.needsPlanes)) {
      routines = this.ask('tilted');
      this.samplePlanes();
      routines.touch(base);
    }
    return routines;
  }

  private meetPlane({ origin }: Plane): void {
    const { memory, surfaces } = this;
    memory.link<Routines<'plane'>>(this.program('plane')).plane(memory.base);
    surfaces.fill(origin.surface);
    for (let wheel = 0; wheel < surfaces.length; wheel++) writeMaterial(this.fields, wheel, origin);
  }

  private ask(name: keyof typeof SEARCHES): Routines<ContactRoutine> {
    const routines = (this.linked[name] ??= this.memory.link(this.program(name)));
    routines.ask(this.memory.base);
    return routines;
  }

  private probe(): void {
    for (let wheel = 0; wheel < this.isSkipped.length; wheel++) {
      const probes = this.points.probes[wheel];
      const isInSoil = this.fields.soilBears[wheel] === 1;
      const wasClear = !isInSoil && this.fields.deflection[wheel] === 0;
      if (wasClear) readHeights(this.ground, probes, 3);
      this.isSkipped[wheel] =
        isInSoil || (wasClear && Math.max(probes[2], probes[5], probes[8]) <= probes[9]);
    }
  }

  private measure(stations: readonly Float64Array[]): void {
    for (let wheel = 0; wheel < stations.length; wheel++) {
      if (this.isSkipped[wheel]) stations[wheel].fill(-ABYSS);
      else readHeights(this.ground, stations[wheel], stations[wheel].length / 3);
    }
  }

  /** False if the near stations cannot be enough, since the ground sets no bound on its slope. */
  private boundSlopes(): boolean {
    const { area: areas, steepest } = this.fields;
    for (let wheel = 0; wheel < steepest.length; wheel++) {
      area.x = areas[3 * wheel];
      area.y = areas[3 * wheel + 1];
      area.reach = areas[3 * wheel + 2];
      area.steepest = Infinity;
      if (this.isSkipped[wheel]) area.steepest = 0;
      else this.ground.boundSlope?.(area);
      if (area.steepest === Infinity) return false;
      steepest[wheel] = area.steepest;
    }
    return true;
  }

  private samplePlanes(): void {
    const { planePoints, planes } = this.fields;
    for (let slice = 0; slice < SLICES * this.surfaces.length; slice++) {
      copyFrom(point, planePoints, slice);
      const plane = this.isSkipped[(slice / SLICES) | 0] ? FAR_BELOW : sample;
      if (plane === sample) readSample(this.ground, point, sample);
      planes[4 * slice] = plane.height;
      planes[4 * slice + 1] = plane.normalX;
      planes[4 * slice + 2] = plane.normalY;
      planes[4 * slice + 3] = plane.normalZ;
    }
  }
}

function isAny(flags: Float64Array): boolean {
  for (let i = 0; i < flags.length; i++) if (flags[i] > 0) return true;
  return false;
}
