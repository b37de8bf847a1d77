// Lets soil take the place of firm ground under the wheels that are in it.

import { motionIn, type Field } from '../../engine/state.ts';
import type { Memory, Routines } from '../../trace/wasm/memory.ts';
import { Ruts } from '../../world/ruts.ts';
import type { Ground } from '../../world/ground.ts';
import type { CarFigures, Description } from '../figures.ts';
import type { ForceProgram } from '../program.ts';
import type { VehicleField } from '../state.ts';
import { writeMaterial, type GroundSearch } from '../tyre/ground-search.ts';
import type { Wheel } from '../vehicle.ts';
import type { RadialTrial } from './bearing.ts';
import { Disc } from './disc.ts';
import { SoilContact } from './soil-contact.ts';
import { LAID, STRIP_SIZE } from './strip.ts';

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

export class SoftGround {
  private readonly setting: SoilSetting;
  /** Each is made when its wheel first meets soil. */
  private readonly contacts: (SoilContact | undefined)[];

  constructor(setting: SoilSetting) {
    this.setting = setting;
    this.contacts = setting.figures.wheels.map(() => undefined);
  }

  /** Finds every wheel's patch: in soil where it is in some, and otherwise by `search`. */
  find(search: GroundSearch, ruts: Ruts): void {
    const { contacts } = this;
    const { fields } = this.setting.memory;
    const { soilBears, strips, patchLoad, patchDeflection } = fields;
    let allInSoil = true;
    for (let wheel = 0; wheel < contacts.length; wheel++) {
      const bears = strips[wheel * STRIP_SIZE + LAID] === 1 && this.dig(wheel, ruts);
      soilBears[wheel] = bears ? 1 : 0;
      allInSoil &&= bears;
    }
    if (!allInSoil) search.find();
    for (let wheel = 0; wheel < contacts.length; wheel++) {
      if (soilBears[wheel] === 0 && patchLoad[wheel] > 0 && search.surfaces[wheel].soil) {
        if (this.dig(wheel, ruts)) soilBears[wheel] = 1;
        // The tread's edge has met soil and the ring has not: it is yet to land, or runs beside the soil.
        else if (!contacts[wheel]!.isOnFirmGround) patchLoad[wheel] = patchDeflection[wheel] = 0;
      }
      if (soilBears[wheel] === 0) continue;
      const { patch, force, ground } = contacts[wheel]!;
      patchLoad[wheel] = patch.load;
      patchDeflection[wheel] = patch.deflection;
      patch.normal.write(fields.patchNormal, wheel);
      patch.arm.write(fields.patchArm, wheel);
      patch.moment.write(fields.patchMoment, wheel);
      force.write(fields.soilForce, wheel);
      writeMaterial(fields, wheel, ground);
    }
  }

  private dig(wheel: number, ruts: Ruts): boolean {
    const contact = (this.contacts[wheel] ??= this.createContact(wheel));
    contact.lastDeflection = this.setting.memory.fields.deflection[wheel];
    return contact.find(this.setting.ground, ruts);
  }

  private createContact(wheel: number): SoilContact {
    const { description, figures, memory, program, timeStep } = this.setting;
    const { fields, base } = memory;
    const { body, tyre } = figures.wheels[wheel];
    const { radial } = memory.link<Routines<'radial'>>(program('radial'));
    const spring: RadialTrial = {
      trial: fields.radialTrial.subarray(3 * wheel),
      evaluate: () => radial(base),
      impedance: tyre.radial.stiffness + tyre.radial.damping / timeStep,
      timeStep,
    };
    return new SoilContact(
      {
        ...description.vehicle.wheels[wheel].tyre,
        spinMass: tyre.spinMass,
        mass: description.mechanism.model.links[body].mass,
      },
      new Disc(motionIn(fields), body, tyre.centre, tyre.axis),
      spring,
      fields.strips.subarray(wheel * STRIP_SIZE, (wheel + 1) * STRIP_SIZE),
    );
  }
}
