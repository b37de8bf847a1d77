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
import type { ForceProgram } from '../program.ts';
import { QUERY, SLICES, type VehicleField, type VehicleFields } from '../state.ts';
import { SEARCHES, type ContactRoutine } from './contact.ts';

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

export class GroundSearch {
  /** Under each wheel that touches, as of the last `find`. */
  readonly surfaces: GroundSample['surface'][];
  private readonly ground: Ground;
  private readonly memory: Memory<VehicleField>;
  private readonly fields: VehicleFields;
  private readonly program: ForceProgram;
  private readonly stations: readonly Float64Array[];
  private readonly linked: Partial<Record<keyof typeof SEARCHES, Routines<ContactRoutine>>> = {};

  constructor(ground: Ground, memory: Memory<VehicleField>, program: ForceProgram) {
    const { fields } = memory;
    this.ground = ground;
    this.memory = memory;
    this.fields = fields;
    this.program = program;
    this.surfaces = Array.from(fields.patchLoad, () => REFERENCE_SURFACE);
    this.stations = this.surfaces.map((_, i) => fields.stations.subarray(i * QUERY.stations));
    this.surfaces.forEach((_, wheel) => writeMaterial(fields, wheel, createGroundSample()));
    fields.soilBears.fill(0);
  }

  find(): void {
    const { ground, fields, surfaces } = this;
    if (ground instanceof Plane) return this.meetPlane(ground);
    let routines = ground.boundSlope ? this.search('near') : undefined;
    if (!routines || isAny(fields.needsStations)) routines = this.search('wide')!;
    if (isAny(fields.needsPlanes)) routines = this.search('tilted')!;
    for (let wheel = 0; wheel < surfaces.length; wheel++) {
      if (fields.patchDeflection[wheel] === 0) continue;
      copyFrom(point, fields.touchPoint, wheel);
      readMaterial(ground, point, sample);
      writeMaterial(fields, wheel, sample);
      surfaces[wheel] = sample.surface;
    }
    routines.bear(this.memory.base);
  }

  private meetPlane({ origin }: Plane): void {
    const { memory, surfaces } = this;
    memory.link<Routines<'plane'>>(this.program('plane')).plane(memory.base);
    surfaces.fill(origin.surface);
    for (let wheel = 0; wheel < surfaces.length; wheel++) writeMaterial(this.fields, wheel, origin);
  }

  /** Nothing if the near stations cannot be enough, since the ground sets no bound on its slope. */
  private search(name: keyof typeof SEARCHES): Routines<ContactRoutine> | undefined {
    const { ground, memory, stations } = this;
    const routines = (this.linked[name] ??= memory.link(this.program(name)));
    routines.ask(memory.base);
    if (name === 'near' && !this.boundSlopes()) return undefined;
    const count = SLICES * SEARCHES[name].stations;
    for (let wheel = 0; wheel < stations.length; wheel++)
      readHeights(ground, stations[wheel], count);
    if (name === 'tilted') this.samplePlanes();
    routines.touch(memory.base);
    return routines;
  }

  private boundSlopes(): boolean {
    const { area: areas, steepest } = this.fields;
    for (let wheel = 0; wheel < steepest.length; wheel++) {
      area.x = areas[3 * wheel];
      area.y = areas[3 * wheel + 1];
      area.reach = areas[3 * wheel + 2];
      area.steepest = Infinity;
      this.ground.boundSlope!(area);
      if (area.steepest === Infinity) return false;
      steepest[wheel] = area.steepest;
    }
    return true;
  }

  private samplePlanes(): void {
    const { planePoints, planes } = this.fields;
    for (let slice = 0; slice < SLICES * this.stations.length; slice++) {
      copyFrom(point, planePoints, slice);
      readSample(this.ground, point, sample);
      planes[4 * slice] = sample.height;
      planes[4 * slice + 1] = sample.normalX;
      planes[4 * slice + 2] = sample.normalY;
      planes[4 * slice + 3] = sample.normalZ;
    }
  }
}

function isAny(flags: Float64Array): boolean {
  for (let i = 0; i < flags.length; i++) if (flags[i] > 0) return true;
  return false;
}
