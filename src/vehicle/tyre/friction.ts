// Friction that takes distance to build. In each direction the carcass, a spring beside a damper,
// is in series with a tread that slides at (force × mobility). The mobility is the one at which
// steady slip gives exactly the Magic Formula. It is proportional to the speed of travel, so a
// standing tyre is a plain spring until its tread lets go. The tread slides only the way it is
// pulled, so the whole cannot create energy.

import { TIME_STEP } from '../../engine/engine.ts';
import { tan } from '../../math/elementary.ts';
import { createVector, dotVectors, type Vector } from '../../math/packed.ts';
import type { TyreParameters } from '../../model/settings.ts';
import { MagicFormula } from './magic-formula.ts';

/** m/s. Slip is measured against the speed of travel, but never against less than this. */
const LEAST_SPEED = 0.25;

/** One direction of the carcass. */
class Carcass {
  /** Unit vector in the world frame, in the ground's plane. */
  readonly direction = createVector();
  /** m/s, of the wheel's material at the contact, over the ground. */
  slipSpeed = 0;
  /** N, on the tyre. */
  force = 0;
  /** N·s/m: the carcass's resistance to a speed held for one step. */
  readonly impedance: number;
  private readonly rootStiffness: number;
  /** N: the spring's force before this step, and the whole force should the tread not slide. */
  private springForce = 0;
  private stuckForce = 0;
  /** m/s per N */
  mobility = 0;

  constructor(stiffness: number, damping: number) {
    this.rootStiffness = Math.sqrt(stiffness);
    this.impedance = stiffness * TIME_STEP + damping;
  }

  begin(strain: Vector): void {
    this.springForce = this.rootStiffness * dotVectors(strain, this.direction);
    this.stuckForce = this.springForce - this.impedance * this.slipSpeed;
  }

  /** Implicit, and so stable however fast the tread slides. */
  solve(): void {
    this.force = this.stuckForce / (1 + this.impedance * this.mobility);
  }

  /** -½ d(force²)/d(mobility) */
  sensitivity(): number {
    return (this.force * this.force * this.impedance) / (1 + this.impedance * this.mobility);
  }

  /** Adds this direction's share of the strain that `force` leaves behind. */
  finish(strain: Vector): void {
    const stretch = ((this.force - this.springForce) / this.impedance) * TIME_STEP;
    const share = this.springForce / this.rootStiffness + this.rootStiffness * stretch;
    for (let i = 0; i < 3; i++) strain[i] += share * this.direction[i];
  }
}

/** Set the inputs and each carcass's `direction` and `slipSpeed`, then `advance`. */
export class Friction {
  /** Along the heading, and to its left. */
  readonly along: Carcass;
  readonly across: Carcass;
  /** Inputs: N; the surface's grip; m/s of the hub over the ground, along the heading. */
  load = 0;
  grip = 0;
  travelSpeed = 0;
  /** Outputs. `slip` is the two combined, each over its peak. */
  slipRatio = 0;
  slipTangent = 0;
  slip = 0;

  /** N, the most that the tread can hold now. */
  private limit = 0;
  private readonly formula: MagicFormula;
  private readonly peakRatio: number;
  private readonly peakTangent: number;

  /** `spinMass`, kg, is the wheel's spin inertia over its radius squared. */
  constructor(tyre: TyreParameters, spinMass: number) {
    // An explicit step is stable while k·dt² + 2·c·dt < 4·m. These caps use three quarters of that.
    this.along = new Carcass(
      Math.min(tyre.longitudinalStiffness, (2 * spinMass) / (TIME_STEP * TIME_STEP)),
      Math.min(tyre.longitudinalDamping, (0.5 * spinMass) / TIME_STEP),
    );
    this.across = new Carcass(tyre.lateralStiffness, tyre.lateralDamping);
    this.formula = new MagicFormula(tyre);
    this.peakRatio = tyre.peakSlipRatio;
    this.peakTangent = tan(tyre.peakSlipAngle);
  }

  /**
   * Finds this step's forces and updates `strain`: the carcass's deflection times the root of its
   * stiffness, in the world frame. Its energy, ½·strain², does not change as the heading turns.
   */
  advance(strain: Vector): void {
    const { along, across } = this;
    const speed = Math.abs(this.travelSpeed);
    this.slipRatio = -along.slipSpeed / Math.max(speed, LEAST_SPEED);
    this.slipTangent = across.slipSpeed / Math.max(speed, LEAST_SPEED);
    const x = this.slipRatio / this.peakRatio;
    const y = this.slipTangent / this.peakTangent;
    const slip = Math.sqrt(x * x + y * y);
    this.slip = slip;

    const peak = this.formula.peak(this.load) * this.grip;
    // Less than a nanonewton is no grip, and would overflow the mobility.
    if (peak < 1e-9) {
      along.force = across.force = 0;
      strain.fill(0);
      return;
    }

    let alongScale = this.peakRatio;
    let acrossScale = this.peakTangent;
    if (slip > 1) {
      // Past the peak the force swings round to oppose the sliding: a locked wheel cannot steer.
      acrossScale = alongScale + (acrossScale - alongScale) / (slip * slip);
      const turned = this.slipTangent / acrossScale;
      const keepSize = Math.sqrt(x * x + turned * turned) / slip;
      alongScale *= keepSize;
      acrossScale *= keepSize;
    }
    const forcePerSlip = peak * this.formula.secant(slip);
    along.mobility = (speed * alongScale) / forcePerSlip;
    across.mobility = (speed * acrossScale) / forcePerSlip;

    along.begin(strain);
    across.begin(strain);
    this.limit = slip > 1 ? forcePerSlip * slip : peak;
    this.solveWithinLimit();
    strain[0] = strain[1] = strain[2] = 0;
    along.finish(strain);
    across.finish(strain);
  }

  /** Lets the tread slide faster, along the force, until the force is within `limit`. */
  private solveWithinLimit(): void {
    const { along, across, limit } = this;
    for (let pass = 0; ; pass++) {
      along.solve();
      across.solve();
      const square = along.force * along.force + across.force * across.force;
      if (square <= limit * limit) return;
      const excess = Math.sqrt(square) / limit;
      if (pass === 2 || excess < 1 + 1e-6) {
        along.force /= excess;
        across.force /= excess;
        return;
      }
      // Newton's method on 1 / force, which is nearly linear in the mobility.
      const extra = ((excess - 1) * square) / (along.sensitivity() + across.sensitivity());
      along.mobility += extra;
      across.mobility += extra;
    }
  }
}
