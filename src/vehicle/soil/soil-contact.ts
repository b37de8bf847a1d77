// The force between a wheel and soft ground. docs/soil.md gives the laws.

import { createVector } from '../../math/packed.ts';
import { Triple } from '../../math/triple.ts';
import type { TyreParameters } from '../../model/settings.ts';
import {
  createGroundSample,
  readHeights,
  readMaterial,
  readSample,
  type Ground,
  type Surface,
} from '../../world/ground.ts';
import type { Ruts } from '../../world/ruts.ts';
import { Bearing, type RadialTrial } from './bearing.ts';
import type { Disc } from './disc.ts';
import { lawOf, type SoilLaw } from './law.ts';
import { Shear } from './shear.ts';
import { COLUMNS, RESISTANCE, SINKAGE, Strip } from './strip.ts';

/** Over the radius: the rim counts as no steeper than where it is this far below its centre. */
const LEAST_DROP = 0.3;

/** Steps of travel that count as overlap already. It damps a wheel that rocks in its own hollow. */
const LEAD_STEPS = 0.5;

/** `mass` is the wheel's, and `spinMass` its spin inertia over its radius squared, both in kg. */
type Tyre = TyreParameters & { readonly mass: number; readonly spinMass: number };

// The workspace of one call, which all wheels share.
const points = new Float64Array(3 * COLUMNS);
const rimHeights = new Float64Array(COLUMNS);
const point = createVector();
const material = createGroundSample();
const bearing = new Bearing();

export class SoilContact {
  /** As a `Patch`. */
  readonly patch = {
    load: 0.5,
    deflection: 0.5,
    normal: new Triple(),
    arm: new Triple(),
    moment: new Triple(),
  };
  /** N, the ground's whole force on the tyre, in the world frame. */
  readonly force = new Triple();
  /** m, the tyre's in the last step. Set it before `find`. */
  lastDeflection = 0;
  /** After a `find` that met no soil: whether the ring met firm ground. */
  isOnFirmGround = false;
  private readonly strip: Strip;
  private readonly tyre: Tyre;
  private readonly disc: Disc;
  private readonly spring: RadialTrial;
  private readonly shear: Shear;
  /** The untouched ground under the hub. */
  readonly ground = createGroundSample();
  /** The last surface met, and its law. */
  private surface: Surface | undefined = undefined;
  private law: SoilLaw | undefined = undefined;

  /** `state` is the strip's. */
  constructor(tyre: Tyre, disc: Disc, spring: RadialTrial, state: Float64Array) {
    this.tyre = tyre;
    this.disc = disc;
    this.spring = spring;
    this.strip = new Strip(disc, tyre.radius, tyre.width, state);
    this.shear = new Shear(tyre, disc, this.strip, tyre.spinMass, spring.timeStep);
  }

  /**
   * Fills in `patch` and `force`, and deforms the soil. If the wheel is in no soil, it takes the strip
   * up instead, and returns false.
   */
  find(ground: Ground, ruts: Ruts): boolean {
    const { strip, shear } = this;
    this.disc.follow();
    strip.follow(ruts);
    if (!this.findColumns(ground)) {
      strip.takeUp();
      this.isOnFirmGround = bearing.count > 0;
      return false;
    }
    bearing.deflection = this.lastDeflection;
    bearing.press();
    shear.advance(bearing, this.ground);
    bearing.settle(this.spring);
    this.sumForces();
    this.deform(ruts);
    return true;
  }

  /** Lists the columns that the ring can reach. True if any of the ring is below the top of a soil. */
  private findColumns(ground: Ground): boolean {
    const { strip, tyre } = this;
    const { timeStep } = this.spring;
    const { compaction, dug, spacing, firstAhead, up } = strip;
    const { radius, width } = tyre;
    this.findHeights(ground);
    const { velocity } = this.disc;
    const travel = velocity.x * strip.forward.x + velocity.y * strip.forward.y;
    let isInSoil = false;
    let steepSquares = 0;
    bearing.count = 0;
    for (let i = 0; i < COLUMNS; i++) {
      const sunk = points[3 * i + 2] - rimHeights[i];
      if (sunk > 0) {
        this.findLaw(ground, i);
        if (this.law) isInSoil = true;
        else compaction[i] = dug[i] = 0;
      }
      const overlap = sunk - dug[i] - compaction[i];
      if (overlap <= 0) continue;
      const { law } = this;
      const column = bearing.columns[bearing.count++];
      const ahead = firstAhead + i * spacing;
      column.index = i;
      column.law = law;
      column.ahead = ahead;
      column.below = Math.sqrt(Math.max(radius * radius - ahead * ahead, 0));
      column.steepness = (ahead * up.z) / Math.max(column.below, LEAST_DROP * radius);
      column.depth = sunk - dug[i];
      const lead = Math.max(LEAD_STEPS * timeStep * travel * column.steepness, -overlap);
      column.overlap = Math.min(overlap + lead, column.depth);
      column.modulus = law ? (law.cohesiveModulus + width * law.frictionalModulus) * spacing : 0;
      column.strength = law ? law.friction : tyre.grip * material.surface.grip;
      steepSquares += column.steepness * column.steepness;
    }
    // Soil hardly springs back, so the columns are as stiff as an explicit step allows. The ring is
    // solved implicitly up and down; what counts is their push along the ground.
    bearing.stiffness = tyre.mass / (timeStep * timeStep * (steepSquares + 0.5));
    return isInSoil;
  }

  /** Of the unloaded rim and of the untouched ground, over each column. */
  private findHeights(ground: Ground): void {
    const { forward, up, offset, spacing, firstAhead } = this.strip;
    const { centre } = this.disc;
    const { radius } = this.tyre;
    for (let i = 0; i < COLUMNS; i++) {
      const ahead = firstAhead + i * spacing;
      const below = Math.sqrt(Math.max(radius * radius - ahead * ahead, 0));
      points[3 * i] = centre.x + offset.x + ahead * forward.x - below * up.x;
      points[3 * i + 1] = centre.y + offset.y + ahead * forward.y - below * up.y;
      points[3 * i + 2] = centre.z;
      rimHeights[i] = centre.z + offset.z - below * up.z;
    }
    for (let axis = 0; axis < 3; axis++) point[axis] = points[(3 * COLUMNS) / 2 + axis];
    readSample(ground, point, this.ground);
    readHeights(ground, points, COLUMNS);
  }

  private findLaw(ground: Ground, column: number): void {
    point[0] = points[3 * column];
    point[1] = points[3 * column + 1];
    readMaterial(ground, point, material);
    const { surface } = material;
    if (surface === this.surface) return;
    this.law = surface.soil && lawOf(surface.soil, surface.name);
    this.surface = surface;
  }

  /** Sums the columns into one force at the bottom of the ring, and the moment left over. */
  private sumForces(): void {
    const { patch, force, shear, ground } = this;
    const { forward, up, offset } = this.strip;
    const { side, crossSlope } = shear;
    const { radius } = this.tyre;
    const { arm, normal, moment } = patch;
    normal.x = ground.normalX;
    normal.y = ground.normalY;
    normal.z = ground.normalZ;
    const footAhead = -radius * (normal.x * forward.x + normal.y * forward.y);
    const footBelow = Math.sqrt(Math.max(radius * radius - footAhead * footAhead, 0));
    arm.x = offset.x + footAhead * forward.x - footBelow * up.x;
    arm.y = offset.y + footAhead * forward.y - footBelow * up.y;
    arm.z = offset.z + bearing.deflection - footBelow * up.z;

    const grade = footAhead / Math.max(footBelow, LEAST_DROP * radius);
    let resistance = 0;
    force.clear();
    moment.clear();
    for (let i = 0; i < bearing.count; i++) {
      const {
        law,
        force: push,
        ahead,
        below,
        steepness,
        strength,
        along,
        across,
      } = bearing.columns[i];
      if (push === 0) continue;
      // Pressure acts square to the rim, and shear along it and across.
      const pull = (push * strength * along) / radius;
      const sideways = push * strength * across;
      const onward = pull * below - push * steepness;
      const rising = pull * ahead;
      const x =
        onward * forward.x + rising * up.x + sideways * side.x + push * crossSlope * forward.y;
      const y =
        onward * forward.y + rising * up.y + sideways * side.y - push * crossSlope * forward.x;
      const z = push + rising * up.z + sideways * side.z;
      const leverX = (ahead - footAhead) * forward.x + (footBelow - below) * up.x;
      const leverY = (ahead - footAhead) * forward.y + (footBelow - below) * up.y;
      const leverZ = (footBelow - below) * up.z;
      // What the ground's own slope accounts for is the climb's, and not the soil's.
      if (law) resistance += push * (steepness - grade);
      force.x += x;
      force.y += y;
      force.z += z;
      moment.x += leverY * z - leverZ * y;
      moment.y += leverZ * x - leverX * z;
      moment.z += leverX * y - leverY * x;
    }
    this.strip.state[RESISTANCE] = resistance;
    patch.load = Math.max(force.x * normal.x + force.y * normal.y + force.z * normal.z, 0);
    patch.deflection = bearing.deflection;
  }

  /** A column that has yielded keeps its new floor, and one that the tread slides on is dug away. */
  private deform(ruts: Ruts): void {
    const { strip } = this;
    const { compaction, dug } = strip;
    let deepest = 0;
    for (let i = 0; i < bearing.count; i++) {
      const { index, law, force, capacity, depth, sliding } = bearing.columns[i];
      if (!law) continue;
      deepest = Math.max(deepest, depth + dug[index] - bearing.deflection);
      const before = compaction[index] + dug[index];
      if (force === capacity) {
        const floor = depth - bearing.deflection - force / bearing.stiffness;
        compaction[index] = Math.max(compaction[index], floor);
      }
      // A wheel that is in up to its hub throws nothing clear.
      if (force > 0 && before < this.tyre.radius) dug[index] += law.digging * sliding;
      if (compaction[index] + dug[index] > before) strip.write(ruts, index);
    }
    strip.state[SINKAGE] = deepest;
  }
}
