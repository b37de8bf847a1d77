// Engine or motor → clutch → gearbox → differentials → half shafts.

import { TIME_STEP, type Loads, type Motion } from '../../engine/engine.ts';
import { mean, sum } from '../../math/scalar.ts';
import { RPM } from '../../model/power-settings.ts';
import type { Mechanism } from '../../model/weld.ts';
import type { Body } from '../assists/body.ts';
import { HANDBRAKE_RELEASE, handbrakeAxle } from '../elements/brakes.ts';
import { findHub, torqueShares } from '../elements/hubs.ts';
import { strongestDamping } from '../elements/stability.ts';
import type { Controls } from '../input.ts';
import type { DrivelineTelemetry } from '../telemetry.ts';
import type { Vehicle } from '../vehicle.ts';
import { Coupling } from './coupling.ts';
import { BITE, type DrivelineParameters } from './describe.ts';
import { createLocks, type DifferentialLock } from './differentials.ts';
import { CombustionEngine } from './engine.ts';
import { Gearbox } from './gearbox.ts';
import { ElectricMotor } from './motor.ts';
import { HalfShaft } from './shafts.ts';
import type { Source } from './source.ts';

// Places in `Driveline.state`. From `THROTTLE` on they are only reported.
/** rad/s, of the engine or motor. */
const SPEED = 0;
const CLUTCH = 1;
const THROTTLE = 2;
const TORQUE = 3;
const CLUTCH_TORQUE = 4;
const CLUTCH_SLIP = 5;
const SUPPLIED = 6;
const CLUTCH_HEAT = 7;
const DIFFERENTIAL_HEAT = 8;
/** One for each wheel, and after them one for each differential that is not open. */
const WHEEL_TORQUES = 9;

/** rad/s of the wheels, below which the gears' friction fades to nothing. */
const FRICTION_FADE = 0.1;
/** In a shift the throttle is wide open while the engine lags by this fraction of its limit. */
const MATCHING_BAND = 0.05;

/** How open differentials share the gearbox's torque among the shafts. */
class Split {
  readonly shares: Float64Array;
  /** 1/(kg·m²): the acceleration of the gearbox's output for each N·m on it. */
  readonly mobility: number;

  constructor(shafts: readonly HalfShaft[], weights: readonly number[]) {
    const shares = weights.map((weight) => weight && weight / sum(weights));
    this.shares = Float64Array.from(shares);
    this.mobility = sum(shafts.map((shaft, i) => (shares[i] * shares[i]) / shaft.inertia));
  }
}

export class Driveline {
  readonly state: Float64Array;
  readonly gearbox: Gearbox;
  readonly source: Source;
  private readonly clutch = new Coupling();
  private readonly shafts: readonly HalfShaft[];
  private readonly locks: readonly DifferentialLock[];
  private readonly usualSplit: Split;
  private readonly handbrakeSplit: Split;
  private readonly parameters: DrivelineParameters;
  /** m */
  private readonly radius: number;
  /** rad/s at which the clutch starts to bite, and its closing for each rad/s more. */
  private readonly biteSpeed: number;
  private readonly biteGain: number;

  constructor(mechanism: Mechanism, vehicle: Vehicle, inertias: readonly number[]) {
    const { wheels, drive } = vehicle;
    const parameters = vehicle.driveline!;
    const { engine, motor, clutch } = parameters;
    this.parameters = parameters;
    this.source = engine
      ? new CombustionEngine(engine)
      : new ElectricMotor(motor!, drive.reverseSpeed / drive.topSpeed);
    this.gearbox = new Gearbox(parameters.gearbox, this.source.limitSpeed, !engine);
    this.radius = mean(wheels.map(({ tyre }) => tyre.radius));
    this.biteSpeed = BITE * this.source.idleSpeed;
    const steepest = strongestDamping(this.source.inertia) / 2 / clutch.torque;
    this.biteGain = Math.min(1 / (clutch.launchRpm * RPM - this.biteSpeed), steepest);

    const hubs = wheels.map((wheel) => findHub(mechanism, wheel));
    const shares = [...torqueShares(hubs, drive.frontShare)];
    const rearAxle = handbrakeAxle(hubs);
    const withoutRear = shares.map((share, i) => (wheels[i].axle === rearAxle ? 0 : share));
    this.shafts = wheels.map((wheel) => new HalfShaft(mechanism, wheel, inertias));
    this.usualSplit = new Split(this.shafts, shares);
    this.handbrakeSplit = new Split(this.shafts, withoutRear);
    const driven = this.shafts.filter((_, i) => shares[i] > 0);
    this.locks = createLocks(parameters, driven, rearAxle);
    this.state = new Float64Array(WHEEL_TORQUES + wheels.length + this.locks.length);
  }

  /** A car that is put down at speed is in a suitable gear, with its clutch not slipping. */
  reset(motion: Motion, body: Body): void {
    const { gearbox, state } = this;
    this.follow(motion, body, this.usualSplit);
    gearbox.reset();
    state.fill(0);
    this.matchRevs();
  }

  apply(motion: Motion, body: Body, controls: Controls, loads: Loads): void {
    const { state, source, clutch, shafts } = this;
    const freed = controls.handbrake > HANDBRAKE_RELEASE;
    const split = freed ? this.handbrakeSplit : this.usualSplit;
    this.follow(motion, body, split);
    const { fresh } = this.gearbox;
    this.gearbox.advance(controls);
    if (fresh) this.matchRevs();
    this.runSource(controls);
    this.closeClutch(controls, split);
    this.shareOut(split);
    this.lockDifferentials(controls.reverse, freed);
    for (let i = 0; i < shafts.length; i++) {
      shafts[i].apply(loads);
      state[WHEEL_TORQUES + i] = shafts[i].torque;
    }
    state[SPEED] += (source.torque - clutch.torque) * (TIME_STEP / source.inertia);
  }

  /** J since the car was placed. */
  get supplied(): number {
    return this.state[SUPPLIED];
  }

  /** N·m on each wheel in the last step. */
  wheelTorques(): number[] {
    return [...this.state.subarray(WHEEL_TORQUES, WHEEL_TORQUES + this.shafts.length)];
  }

  report(): DrivelineTelemetry {
    const { state, gearbox } = this;
    return {
      rpm: state[SPEED] / RPM,
      gear: gearbox.gear,
      shifting: gearbox.shifting,
      throttle: state[THROTTLE],
      torque: state[TORQUE],
      clutchTorque: state[CLUTCH_TORQUE],
      clutchSlip: state[CLUTCH_SLIP],
      clutchHeat: state[CLUTCH_HEAT],
      differentialHeat: state[DIFFERENTIAL_HEAT],
    };
  }

  private matchRevs(): void {
    const { state, gearbox } = this;
    state[SPEED] = gearbox.ratio * gearbox.wheelSpeed;
    if (this.parameters.engine) state[SPEED] = Math.max(state[SPEED], this.source.idleSpeed);
  }

  private follow(motion: Motion, body: Body, { shares }: Split): void {
    const { shafts, gearbox } = this;
    let speed = 0;
    for (let i = 0; i < shafts.length; i++) {
      shafts[i].follow(motion, body);
      speed += shares[i] * shafts[i].spin;
    }
    gearbox.wheelSpeed = speed;
    gearbox.roadSpeed = body.speed / this.radius;
  }

  private runSource(controls: Controls): void {
    const { state, source, gearbox } = this;
    source.speed = state[SPEED];
    source.reverse = controls.reverse;
    source.pedal = controls.throttle;
    if (gearbox.engagement < 1) this.blendShift();
    source.run();
    state[THROTTLE] = source.throttle;
    state[TORQUE] = source.torque;
    state[SUPPLIED] += source.supply * TIME_STEP;
  }

  /** The throttle matches the revs in the gap, and then waits for the clutch to pull them down. */
  private blendShift(): void {
    const { source, gearbox } = this;
    const geared = gearbox.ratio * gearbox.wheelSpeed;
    const lag = (geared - source.speed) / (MATCHING_BAND * source.limitSpeed);
    if (gearbox.shifting) source.pedal = lag;
    else if (geared > this.biteSpeed) source.pedal = Math.min(source.pedal, 1 + lag);
  }

  private closeClutch(controls: Controls, { mobility }: Split): void {
    const { state, clutch, source, parameters } = this;
    const { ratio, wheelSpeed, engagement } = this.gearbox;
    const geared = ratio * wheelSpeed;
    // Without a driven wheel left, the handbrake opens the clutch.
    let closed = mobility > 0 ? engagement * (1 - controls.clutch) : 0;
    if (parameters.engine) {
      const bite = (Math.max(source.speed, geared) - this.biteSpeed) * this.biteGain;
      closed *= Math.max(0, Math.min(bite, 1));
    }
    clutch.capacity = closed * parameters.clutch.torque;
    clutch.slip = source.speed - geared;
    clutch.inertia = source.inertia / (1 + source.inertia * ratio * ratio * mobility);
    clutch.advance(state, CLUTCH);
    state[CLUTCH_TORQUE] = clutch.torque;
    state[CLUTCH_SLIP] = clutch.slip;
    state[CLUTCH_HEAT] += clutch.torque * clutch.slip * TIME_STEP;
  }

  /** The gears' friction is in proportion to their load, and opposes their turning. */
  private shareOut({ shares, mobility }: Split): void {
    const { shafts } = this;
    const { ratio, wheelSpeed } = this.gearbox;
    const { efficiency } = this.parameters.gearbox;
    const ideal = ratio * this.clutch.torque;
    const lost = ideal * wheelSpeed > 0 ? 1 - efficiency : 1 / efficiency - 1;
    const friction = lost * Math.abs(ideal);
    // The fade widens under a great load, so that one step never reverses the spin.
    const fade = Math.max(FRICTION_FADE, 4 * friction * mobility * TIME_STEP);
    const torque = ideal - friction * (wheelSpeed / Math.max(Math.abs(wheelSpeed), fade));
    for (let i = 0; i < shafts.length; i++) shafts[i].torque = shares[i] * torque;
  }

  private lockDifferentials(reverse: boolean, rearFreed: boolean): void {
    const { state, locks } = this;
    const first = WHEEL_TORQUES + this.shafts.length;
    for (let i = 0; i < locks.length; i++) {
      const lock = locks[i];
      if (rearFreed && lock.feedsRear) {
        state[first + i] = 0;
        continue;
      }
      lock.reverse = reverse;
      lock.act(state, first + i);
      state[DIFFERENTIAL_HEAT] += lock.coupling.torque * lock.coupling.slip * TIME_STEP;
    }
  }
}
