// Friction that takes distance to build. In each direction the carcass, a spring beside a damper,
// is in series with a tread that slides at (force × mobility). The mobility is the one at which
// steady slip gives exactly the slip curve. It is proportional to the speed of travel, so a
// standing tyre is a plain spring until its tread lets go. The tread slides only the way it is
// pulled, so the whole cannot create energy.

import { TIME_STEP } from '../../engine/engine.ts';
import { tan } from '../../math/elementary.ts';
import type { Vector } from '../../math/packed.ts';
import { Triple } from '../../math/triple.ts';
import type { TyreParameters } from '../../model/settings.ts';
import { MagicFormula, type SlipCurve } from './magic-formula.ts';

/** m/s. Slip is measured against the speed of travel, but never against less than this. */
const LEAST_SPEED = 0.25;

/** One direction of the carcass. */
class Carcass {
  /** Unit vector in the world frame, in the ground's plane. */
  readonly direction = new Triple();
  /** m/s, of the wheel's material at the contact, over the ground. */
  slipSpeed = 0;
  /** N, on the tyre, and what it would be if the tread did not slide. */
  force = 0;
  stuckForce = 0;
  /** m/s per N */
  mobility = 0;
  /** N·s/m: the carcass's resistance to a speed held for one step. */
  readonly impedance: number;
  readonly rootStiffness: number;
  /** The strain that one step adds, for each N by which the force exceeds the spring's. */
  readonly strainPerForce: number;

  constructor(stiffness: number, damping: number) {
    this.rootStiffness = Math.sqrt(stiffness);
    this.impedance = stiffness * TIME_STEP + damping;
    this.strainPerForce = (this.rootStiffness * TIME_STEP) / this.impedance;
  }

  /** Implicit, and so stable however fast the tread slides. */
  solve(): void {
    this.force = this.stuckForce / (1 + this.impedance * this.mobility);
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
  private readonly curve: SlipCurve;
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
    this.curve = new MagicFormula(tyre);
    this.peakRatio = tyre.peakSlipRatio;
    this.peakTangent = tan(tyre.peakSlipAngle);
  }

  /**
   * Finds this step's forces and updates `strain`: the carcass's deflection times the root of its
   * stiffness, in the world frame. Its energy, ½·strain², does not change as the heading turns.
   */
  advance(strain: Vector): void {
    const { along, across } = this;
    this.findMobilities();
    if (this.limit === 0) {
      along.force = across.force = 0;
      strain[0] = strain[1] = strain[2] = 0;
      return;
    }

    const ahead = along.direction;
    const left = across.direction;
    let alongStrain = strain[0] * ahead.x + strain[1] * ahead.y + strain[2] * ahead.z;
    let acrossStrain = strain[0] * left.x + strain[1] * left.y + strain[2] * left.z;
    const alongSpring = along.rootStiffness * alongStrain;
    const acrossSpring = across.rootStiffness * acrossStrain;
    along.stuckForce = alongSpring - along.impedance * along.slipSpeed;
    across.stuckForce = acrossSpring - across.impedance * across.slipSpeed;
    along.solve();
    across.solve();
    const square = along.force * along.force + across.force * across.force;
    if (square > this.limit * this.limit) this.slideToLimit();

    alongStrain += (along.force - alongSpring) * along.strainPerForce;
    acrossStrain += (across.force - acrossSpring) * across.strainPerForce;
    strain[0] = alongStrain * ahead.x + acrossStrain * left.x;
    strain[1] = alongStrain * ahead.y + acrossStrain * left.y;
    strain[2] = alongStrain * ahead.z + acrossStrain * left.z;
  }

  /** Finds the slips, and from the curve each direction's mobility and the `limit`. */
  private findMobilities(): void {
    const { along, across, curve, peakRatio, peakTangent } = this;
    const speed = Math.abs(this.travelSpeed);
    const perSpeed = 1 / Math.max(speed, LEAST_SPEED);
    this.slipRatio = -along.slipSpeed * perSpeed;
    this.slipTangent = across.slipSpeed * perSpeed;
    const x = this.slipRatio * (1 / peakRatio);
    const y = this.slipTangent * (1 / peakTangent);
    const slip = Math.sqrt(x * x + y * y);
    this.slip = slip;

    curve.load = this.load;
    curve.slip = slip;
    curve.evaluate();
    const peak = curve.peak * this.grip;
    // Less than a nanonewton is no grip, and would overflow the mobility.
    if (peak < 1e-9) {
      this.limit = 0;
      return;
    }

    const forcePerSlip = peak * curve.secant;
    const perForce = speed / forcePerSlip;
    if (slip <= 1) {
      along.mobility = perForce * peakRatio;
      across.mobility = perForce * peakTangent;
      this.limit = peak;
      return;
    }

    // Past the peak the force swings round to oppose the sliding: a locked wheel cannot steer.
    const acrossScale = peakRatio + (peakTangent - peakRatio) / (slip * slip);
    const turned = this.slipTangent / acrossScale;
    const keepSize = Math.sqrt(x * x + turned * turned) / slip;
    along.mobility = perForce * keepSize * peakRatio;
    across.mobility = perForce * keepSize * acrossScale;
    this.limit = forcePerSlip * slip;
  }

  /** Lets the tread slide faster, along the force, until the force is within `limit`. */
  private slideToLimit(): void {
    const { along, across, limit } = this;
    for (let pass = 0; ; pass++) {
      const alongSquare = along.force * along.force;
      const acrossSquare = across.force * across.force;
      const excess = Math.sqrt(alongSquare + acrossSquare) / limit;
      if (excess <= 1) return;
      if (pass === 2 || excess < 1 + 1e-6) {
        along.force /= excess;
        across.force /= excess;
        return;
      }
      // Newton's method on 1 / force, which is nearly linear in the mobility. The sensitivity is
      // -½ d(force²)/d(mobility).
      const sensitivity =
        (alongSquare * along.impedance) / (1 + along.impedance * along.mobility) +
        (acrossSquare * across.impedance) / (1 + across.impedance * across.mobility);
      const extra = ((excess - 1) * (alongSquare + acrossSquare)) / sensitivity;
      along.mobility += extra;
      across.mobility += extra;
      along.solve();
      across.solve();
    }
  }
}
