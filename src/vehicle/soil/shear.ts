// The shear between the rim and each column of soil: its strength, and the share that is in use.

import { Triple } from '../../math/triple.ts';
import type { TyreParameters } from '../../model/settings.ts';
import type { GroundSample } from '../../world/ground.ts';
import type { Disc } from './disc.ts';
import type { Bearing } from './bearing.ts';
import { RimShear } from './rim-shear.ts';
import type { Strip } from './strip.ts';

/** m, the K of firm ground beside a soil: the tread's own give. */
const FIRM_MODULUS = 0.005;
/** Over the radius: a column this near the rim keeps its shear, so that a tremor does not wipe it. */
const NEAR = 1 / 1000;
/** m/s of the rim, above which the carcass's damping fades: a rolling contact has its own. */
const STANDING = 0.05;
/** However the shear pulls the rim down, a column still lifts by this share of its pressure. */
const LEAST_LIFT = 0.1;

export class Shear {
  /** The unit vector to the wheel's left along the ground, and the ground's slope that way. */
  readonly side = new Triple();
  crossSlope = 0;
  private readonly tyre: TyreParameters;
  private readonly disc: Disc;
  private readonly strip: Strip;
  private readonly spinMass: number;
  private readonly timeStep: number;
  private readonly rim: RimShear;
  /** The share of the strength that each m/s of slip adds. */
  private damping = 0;

  constructor(tyre: TyreParameters, disc: Disc, strip: Strip, spinMass: number, timeStep: number) {
    this.timeStep = timeStep;
    this.tyre = tyre;
    this.disc = disc;
    this.strip = strip;
    this.spinMass = spinMass;
    this.rim = new RimShear(strip.rimState, timeStep);
  }

  /** Sets each column's shear for this step. `bearing` has been pressed at the last deflection. */
  advance(bearing: Bearing, ground: GroundSample): void {
    const { side, strip, rim } = this;
    const { slipAlong, slipAcross } = rim;
    const { radius, width } = this.tyre;
    this.findSide(ground);
    this.findSlip(bearing);
    this.findArc(bearing);
    this.findStrengths(bearing);
    rim.advance();
    for (let i = 0; i < bearing.count; i++) {
      const column = bearing.columns[i];
      const { index, law, strength } = column;
      const cosine = column.below / radius;
      const sine = column.ahead / radius;
      const onward = slipAlong.fixed + slipAlong.byCosine * cosine + slipAlong.bySine * sine;
      const leftward = slipAcross.fixed + slipAcross.byCosine * cosine + slipAcross.bySine * sine;
      rim.angle = column.angle;
      rim.look();
      const along = rim.along - this.damping * onward;
      const across = rim.across - this.damping * leftward;
      const size = Math.max(Math.sqrt(along * along + across * across), 1);
      // The wheel's side ploughs: it must compact the rut's wall, whose mean pressure is 1 / (n + 1)
      // of the floor's.
      const wall = strip.compaction[index] + strip.dug[index];
      const ploughing = law && strength > 0 ? wall / (width * (law.exponent + 1) * strength) : 0;
      column.along = along / size;
      column.across = (across / size) * (1 + ploughing);
      column.sliding = Math.abs(onward * column.along) * this.timeStep;
      const rising = column.along * sine * strip.up.z + column.across * side.z;
      column.lift = Math.max(1 + strength * rising, LEAST_LIFT);
    }
  }

  /** A point of the rim lies R·(sin θ·forward − cos θ·up) from the ring's centre. */
  private findSlip({ deflection }: Bearing): void {
    const { side, rim } = this;
    const { forward, up, offset } = this.strip;
    const { velocity, spin, axis } = this.disc;
    const { radius } = this.tyre;
    // m/s of the wheel's material at the ring's centre.
    const x = velocity.x + spin.y * (offset.z + deflection) - spin.z * offset.y;
    const y = velocity.y + spin.z * offset.x - spin.x * (offset.z + deflection);
    const z = velocity.z + spin.x * offset.y - spin.y * offset.x;
    rim.spin = spin.x * axis.x + spin.y * axis.y + spin.z * axis.z;
    rim.slipAlong.fixed = -radius * rim.spin;
    rim.slipAlong.byCosine = x * forward.x + y * forward.y;
    rim.slipAlong.bySine = x * up.x + y * up.y + z * up.z;
    // (spin × arm)·side = arm·(side × spin)
    const sweepX = radius * (side.y * spin.z - side.z * spin.y);
    const sweepY = radius * (side.z * spin.x - side.x * spin.z);
    const sweepZ = radius * (side.x * spin.y - side.y * spin.x);
    rim.slipAcross.fixed = x * side.x + y * side.y + z * side.z;
    rim.slipAcross.byCosine = -(sweepX * up.x + sweepY * up.y + sweepZ * up.z);
    rim.slipAcross.bySine = sweepX * forward.x + sweepY * forward.y;
  }

  /** The arc over the columns that touch or nearly do, and the K of the one that bears most. */
  private findArc(bearing: Bearing): void {
    const { rim } = this;
    const { radius } = this.tyre;
    const halfColumn = this.strip.spacing / (2 * radius);
    let most = -1;
    rim.from = Infinity;
    rim.to = -Infinity;
    for (let i = 0; i < bearing.count; i++) {
      const column = bearing.columns[i];
      const sine = column.ahead / radius;
      const square = sine * sine;
      // The arcsine's series, which is good as far as the rim's points reach.
      column.angle = sine * (1 + square * (1 / 6 + square * (3 / 40 + square * (15 / 336))));
      if (column.overlap < bearing.deflection - NEAR * radius) continue;
      rim.from = Math.min(rim.from, column.angle - halfColumn);
      rim.to = Math.max(rim.to, column.angle + halfColumn);
      if (column.force <= most) continue;
      most = column.force;
      rim.modulus = column.law ? column.law.shearModulus : FIRM_MODULUS;
    }
  }

  private findSide({ normalX, normalY, normalZ }: GroundSample): void {
    const { side } = this;
    const { forward } = this.strip;
    const slope = (normalX * forward.y - normalY * forward.x) / normalZ;
    const level = 1 / Math.sqrt(1 + slope * slope);
    side.x = -forward.y * level;
    side.y = forward.x * level;
    side.z = slope * level;
    this.crossSlope = slope;
  }

  /** Adds cohesion to each column's friction, and allows for the rim's slope. */
  private findStrengths(bearing: Bearing): void {
    const { tyre, rim, spinMass, crossSlope } = this;
    const area = tyre.width * this.strip.spacing;
    let total = 0;
    for (let i = 0; i < bearing.count; i++) {
      const column = bearing.columns[i];
      const { law, steepness, capacity } = column;
      // Under less than its full pressure, a column is taken to touch over less than its full area.
      const cohesive = law && capacity > 0 ? Math.min((law.cohesion * area) / capacity, 1) : 0;
      const slant = Math.sqrt(1 + steepness * steepness + crossSlope * crossSlope);
      column.strength = (column.strength + cohesive) * slant;
      total += column.strength * column.force;
    }
    // An explicit step is stable while k·dt² + 2·c·dt < 4·m, and k is 2·total / K as a slide turns back.
    rim.modulus = Math.max(rim.modulus, (total * this.timeStep * this.timeStep) / spinMass);
    const rolling = (tyre.radius * rim.spin) / STANDING;
    const fade = 1 / (1 + rolling * rolling);
    const damping = Math.min(tyre.longitudinalDamping, (0.5 * spinMass) / this.timeStep);
    this.damping = total > 0 ? (fade * damping) / total : 0;
  }
}
