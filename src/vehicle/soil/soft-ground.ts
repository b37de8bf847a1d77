// Lets soil take the place of firm ground under the wheels that are in it. docs/soil.md gives the laws.

import type { Field } from '../../engine/state.ts';
import type { Memory, Routines } from '../../trace/wasm/memory.ts';
import { copyInto, createVector, setVector } from '../../math/packed.ts';
import { createGroundSample, type Ground } from '../../world/ground.ts';
import { Ruts } from '../../world/ruts.ts';
import type { Description } from '../description.ts';
import type { CarFigures } from '../figures.ts';
import type { ForceProgram } from '../program.ts';
import type { VehicleField, VehicleFields } from '../state.ts';
import { writeMaterial, type GroundSearch } from '../tyre/ground-search.ts';
import type { Wheel } from '../vehicle.ts';
import { deform, findColumns, LEAST_DROP, pressColumns, settle } from './bearing.ts';
import { shearColumns } from './shear.ts';
import { LAID, moveStrip, RESISTANCE, STRIP_SIZE } from './strip.ts';
import { COLUMNS, columns, placeRing, ring, turn, type SoilWheel } from './workspace.ts';

/** The ruts' nodes are at most this many m apart, and at least this many span the narrowest tread. */
const LARGEST_CELL = 0.05;
const NODES_ACROSS = 5;

export function rutsFor(wheels: readonly Wheel[]): Ruts {
  return new Ruts(Math.min(LARGEST_CELL, ...wheels.map(({ tyre }) => tyre.width / NODES_ACROSS)));
}

export interface SoilSetting {
  readonly description: Description;
  readonly figures: CarFigures;
  readonly ground: Ground;
  readonly memory: Memory<Field | VehicleField>;
  readonly program: ForceProgram;
  readonly timeStep: number;
}

function wheelOf(
  { description, figures, memory, timeStep }: SoilSetting,
  index: number,
): SoilWheel {
  const { body, tyre } = figures.wheels[index];
  const { radius, width, grip, longitudinalDamping } = description.vehicle.wheels[index].tyre;
  return {
    index,
    body,
    centre: Float64Array.from(tyre.centre),
    axis: Float64Array.from(tyre.axis),
    radius,
    width,
    spacing: (2 * radius) / COLUMNS,
    grip,
    damping: longitudinalDamping,
    mass: description.mechanism.model.links[body].mass,
    spinMass: tyre.spinMass,
    impedance: tyre.radial.stiffness + tyre.radial.damping / timeStep,
    timeStep,
    strip: memory.fields.strips.subarray(index * STRIP_SIZE, (index + 1) * STRIP_SIZE),
    ground: createGroundSample(),
    load: 0,
    deflection: 0,
    arm: createVector(),
    moment: createVector(),
    force: createVector(),
  };
}

/** Sums the columns into one force at the bottom of the ring, and the moment left over. */
function sumForces(wheel: SoilWheel): void {
  const { radius, strip, arm, force, moment } = wheel;
  const { normalX, normalY, normalZ } = wheel.ground;
  const { cos, sin, crossSlope, crossCos } = ring;
  const footAhead = -radius * (normalX * ring.east + normalY * ring.north);
  const footBelow = Math.sqrt(Math.max(radius * radius - footAhead * footAhead, 0));
  const grade = footAhead / Math.max(footBelow, LEAST_DROP * radius);
  arm[0] = footAhead;
  arm[1] = ring.left + footBelow * sin;
  arm[2] = ring.rise + wheel.deflection - footBelow * cos;
  setVector(force, 0, 0, 0);
  setVector(moment, 0, 0, 0);
  strip[RESISTANCE] = 0;
  for (let i = 0; i < ring.count; i++) {
    const { law, push, ahead, below, steepness, strength, along, across } = columns[i];
    if (push === 0) continue;
    // Pressure acts square to the rim, and shear along it and across.
    const pull = (push * strength * along) / radius;
    const sideways = push * strength * across * crossCos;
    const x = pull * below - push * steepness;
    const y = sideways - pull * ahead * sin - push * crossSlope;
    const z = push + pull * ahead * cos + sideways * crossSlope;
    force[0] += x;
    force[1] += y;
    force[2] += z;
    moment[0] -= (footBelow - below) * (sin * z + cos * y);
    moment[1] += (footBelow - below) * cos * x - (ahead - footAhead) * z;
    moment[2] += (footBelow - below) * sin * x + (ahead - footAhead) * y;
    // What the ground's own slope accounts for is the climb's, and not the soil's.
    if (law) strip[RESISTANCE] += push * (steepness - grade);
  }
  turn(arm, 1);
  turn(force, 1);
  turn(moment, 1);
  wheel.load = Math.max(force[0] * normalX + force[1] * normalY + force[2] * normalZ, 0);
}

function writePatch(fields: VehicleFields, wheel: SoilWheel): void {
  const { index, ground } = wheel;
  fields.patchLoad[index] = wheel.load;
  fields.patchDeflection[index] = wheel.deflection;
  fields.patchNormal[3 * index] = ground.normalX;
  fields.patchNormal[3 * index + 1] = ground.normalY;
  fields.patchNormal[3 * index + 2] = ground.normalZ;
  copyInto(fields.patchArm, index, wheel.arm);
  copyInto(fields.patchMoment, index, wheel.moment);
  copyInto(fields.soilForce, index, wheel.force);
  writeMaterial(fields, index, ground);
}

export class SoftGround {
  private readonly setting: SoilSetting;
  /** Each is made when it first meets soil, and so is the code of the tyres' springs. */
  private readonly wheels: (SoilWheel | undefined)[];
  private tryRadial: (() => void) | undefined = undefined;

  constructor(setting: SoilSetting) {
    this.setting = setting;
    this.wheels = setting.figures.wheels.map(() => undefined);
  }

  /** Finds every wheel's patch: in soil where it is in some, and otherwise by `search`. */
  find(search: GroundSearch, ruts: Ruts): void {
    const { fields } = this.setting.memory;
    const { soilBears, strips, patchLoad, patchDeflection } = fields;
    let allInSoil = true;
    for (let i = 0; i < this.wheels.length; i++) {
      soilBears[i] = strips[i * STRIP_SIZE + LAID] === 1 && this.dig(i, ruts) ? 1 : 0;
      allInSoil &&= soilBears[i] === 1;
    }
    if (!allInSoil) search.find();
    for (let i = 0; i < this.wheels.length; i++) {
      if (soilBears[i] === 0 && patchLoad[i] > 0 && search.surfaces[i].soil) {
        if (this.dig(i, ruts)) soilBears[i] = 1;
        // The tread's edge has met soil and the ring has not. Unless that runs on firm ground, it is yet to land.
        else if (ring.count === 0) patchLoad[i] = patchDeflection[i] = 0;
      }
      if (soilBears[i] === 1) writePatch(fields, this.wheels[i]!);
    }
  }

  /** Finds a wheel's forces, and deforms the soil. If it is in none, takes its strip up and returns false. */
  private dig(index: number, ruts: Ruts): boolean {
    const { fields } = this.setting.memory;
    const wheel = (this.wheels[index] ??= wheelOf(this.setting, index));
    placeRing(wheel, fields);
    moveStrip(wheel, ruts);
    if (!findColumns(wheel, this.setting.ground)) {
      wheel.strip.fill(0);
      return false;
    }
    wheel.deflection = fields.deflection[index];
    pressColumns(wheel);
    shearColumns(wheel);
    settle(wheel, fields.radialTrial, (this.tryRadial ??= linkRadial(this.setting)));
    sumForces(wheel);
    deform(wheel, ruts);
    return true;
  }
}

function linkRadial({ memory, program }: SoilSetting): () => void {
  const { radial } = memory.link<Routines<'radial'>>(program('radial'));
  return () => radial(memory.base);
}
