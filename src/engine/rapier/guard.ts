// Stops a run on Rapier as soon as it is seen to be wrong. Only a model about which there is a doubt
// has a guard, so this may allocate.

import { rotateTensor, times } from '../../math/mat3.ts';
import { toOuter } from '../../math/pose.ts';
import { readQuat } from '../../math/quat.ts';
import { GRAVITY, sum } from '../../math/scalar.ts';
import { dot, length, readVec3 } from '../../math/vec3.ts';
import { findFreedoms } from '../../kinematics/freedoms.ts';
import { DivergenceError, located } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import type { Ground } from '../../world/ground.ts';
import { halfExtents } from '../bounds.ts';
import type { Collider } from '../colliders.ts';
import {
  createLoads,
  TIME_STEP,
  type Engine,
  type EngineOptions,
  type EngineState,
  type Loads,
} from '../engine.ts';
import { fitsExactEngine } from '../exact/capacity.ts';
import { bodyPose } from '../motion.ts';
import { heavyRotor, mostGiveOf, sprungMimics, thinColliders } from './doubts.ts';

/** Of the energy in play: the most kinetic energy so far, and the work that loads have done. */
const ENERGY_TOLERANCE = 0.005;

/** m. The energy of a fall from this height is always in play, so that rounding at rest is no error. */
const LEAST_FALL = 0.01;

/** Of the loops' size, how far one may stand open between impacts. */
const WIDEST_GAP = 0.001;

/** Steps after an impact in which a loop or a mimic may still be recovering from it. */
const RECOVERY = 100;

/** In an open chain of up to this many joints, as a robot's arm is, the calm steps show any error. */
const SHORT_CHAIN = 6;

/** The places in `Guard.tally`. */
const [DRIFT, PEAK, WORK, CALM_STEPS] = [0, 1, 2, 3];

type Watched = Pick<Engine, 'motion' | 'loads' | 'closureGaps'>;

export class Guard {
  private readonly model: Model;
  private readonly ground: Ground;
  private readonly implicitDampers: readonly number[];
  private readonly engine: Watched;
  private readonly doubt: string;
  private readonly knownFault?: string;
  private readonly countsStrikes: boolean;
  private readonly thin: readonly Collider[];
  /** Each with the most that it may give, in its own unit. */
  private readonly mimics: readonly (readonly [joint: number, give: number])[];
  private readonly widestGap: number;
  private readonly leastEnergy: number;
  /** J gained without cause, J of kinetic energy at most, J of work, and steps since an impact. */
  private readonly tally = new Float64Array(4);
  /** A run that was stored with no tally goes on unguarded, so that it can be replayed as it was. */
  private isOn = true;
  /** As they were before the step. */
  private readonly loads: Loads;
  private readonly jointVelocity: Float64Array;
  private kinetic = 0;
  private power = 0;
  private lift = 0;

  constructor(
    model: Model,
    ground: Ground,
    options: EngineOptions,
    engine: Watched,
    doubt: string,
  ) {
    this.model = model;
    this.ground = ground;
    this.implicitDampers = options.implicitDampers;
    this.engine = engine;
    this.doubt = doubt;
    if (heavyRotor(model)) this.knownFault = 'it cannot be right';
    const isShort = model.closures.length === 0 && model.joints.length <= SHORT_CHAIN;
    this.countsStrikes = !isShort && fitsExactEngine(model);
    this.thin = options.wheels?.length ? [] : thinColliders(model, options.tyredBodies);
    this.mimics = sprungMimics(model).map((joint) => [joint, mostGiveOf(model, joint) / 2]);
    this.widestGap = WIDEST_GAP * findFreedoms(model).size;
    const moving = model.links.slice(model.floating ? 0 : 1);
    this.leastEnergy = GRAVITY * LEAST_FALL * sum(moving.map(({ mass }) => mass));
    this.loads = createLoads(model.links.length, model.joints.length);
    this.jointVelocity = new Float64Array(model.joints.length);
  }

  restart(): void {
    this.tally.fill(0);
  }

  save(): EngineState {
    return this.isOn ? { guard: this.tally.slice() } : {};
  }

  restore(state: EngineState): void {
    this.isOn = state['guard']?.length === this.tally.length;
    if (this.isOn) this.tally.set(state['guard']);
  }

  beforeStep(): void {
    const { loads, motion } = this.engine;
    this.loads.force.set(loads.force);
    this.loads.torque.set(loads.torque);
    this.loads.jointEffort.set(loads.jointEffort);
    this.jointVelocity.set(motion.jointVelocity);
    this.kinetic = this.kineticEnergy();
    this.power = this.loadPower();
    this.lift = this.liftingPower();
  }

  /**
   * The work of a limit or a contact is not known. One that only bears a weight does none. What a
   * strike takes cannot be told from an error, so it counts as one if there is another engine to use.
   */
  afterStep(isStruck: boolean): void {
    if (!this.isOn) return;
    const { tally } = this;
    const kinetic = this.kineticEnergy();
    const work = (TIME_STEP * (this.power + this.loadPower())) / 2 - this.damperWork();
    const lifted = (TIME_STEP * (this.lift + this.liftingPower())) / 2;
    // Rapier finds the contacts of a step at the end of the one before.
    const isCalm = !isStruck && tally[CALM_STEPS] > 0;
    if (isCalm || this.countsStrikes) tally[DRIFT] += kinetic - this.kinetic + lifted - work;
    tally[PEAK] = Math.max(tally[PEAK], kinetic);
    tally[WORK] += Math.abs(work);
    tally[CALM_STEPS] = isStruck ? 0 : tally[CALM_STEPS] + 1;

    const fault =
      this.knownFault ?? this.energyFault() ?? this.constraintFault() ?? this.groundFault();
    if (!fault) return;
    const advice = fitsExactEngine(this.model) ? '; use the engine "exact"' : '';
    const text = `the run on Rapier was stopped, since ${fault}: ${this.doubt}${advice}`;
    throw new DivergenceError(located(this.model.source, text));
  }

  private energyFault(): string | undefined {
    const { tally } = this;
    const inPlay = this.leastEnergy + tally[PEAK] + tally[WORK];
    const drift = Math.abs(tally[DRIFT]);
    if (!(drift > ENERGY_TOLERANCE * inPlay)) return undefined;
    // A model that no other engine can run may lose energy, as a rope does in a game.
    if (tally[DRIFT] < 0 && !fitsExactEngine(this.model)) return undefined;
    if (tally[CALM_STEPS] < 2) return 'it struck a limit or another body, which cannot be checked';
    const change = tally[DRIFT] > 0 ? 'gained' : 'lost';
    return `it had ${change} ${drift.toPrecision(2)} J without cause`;
  }

  private constraintFault(): string | undefined {
    if (this.tally[CALM_STEPS] < RECOVERY) return undefined;
    const { joints, closures } = this.model;
    const { jointPosition } = this.engine.motion;
    const { closureGaps } = this.engine;
    const open = closureGaps.findIndex((gap) => gap > this.widestGap);
    if (open >= 0)
      return `the loop "${closures[open].name}" stood ${(1000 * closureGaps[open]).toPrecision(2)} mm open`;
    const stretched = this.mimics.find(([joint, give]) => {
      const { leader, multiplier, offset } = joints[joint].mimic!;
      return Math.abs(jointPosition[joint] - multiplier * jointPosition[leader] - offset) > give;
    });
    return stretched && `the joint "${joints[stretched[0]].name}" had left its leader`;
  }

  private groundFault(): string | undefined {
    const sunk = this.thin.find(({ body, origin, shape }) => {
      const [x, y, z] = toOuter(bodyPose(this.model, this.engine.motion, body), origin.position);
      return z + length(halfExtents(shape)) < this.ground.height(x, y, z);
    });
    return sunk && `the link "${this.model.links[sunk.body].name}" was under the ground`;
  }

  private kineticEnergy(): number {
    const { velocity, angularVelocity, rotation } = this.engine.motion;
    const energies = this.model.links.map(({ mass, inertia }, body) => {
      const [v, w] = [readVec3(velocity, 3 * body), readVec3(angularVelocity, 3 * body)];
      const momentum = times(rotateTensor(readQuat(rotation, 4 * body), inertia), w);
      return (mass * dot(v, v) + dot(w, momentum)) / 2;
    });
    return sum(energies);
  }

  /** W, of the step's loads at the present velocities. */
  private loadPower(): number {
    const { velocity, angularVelocity, jointVelocity } = this.engine.motion;
    const { force, torque, jointEffort } = this.loads;
    return (
      product(force, velocity) +
      product(torque, angularVelocity) +
      product(jointEffort, jointVelocity)
    );
  }

  /** W, against gravity. */
  private liftingPower(): number {
    const { velocity } = this.engine.motion;
    return GRAVITY * sum(this.model.links.map(({ mass }, body) => mass * velocity[3 * body + 2]));
  }

  /** J that the implicit dampers took in the step. Their force is that of its end. */
  private damperWork(): number {
    const after = this.engine.motion.jointVelocity;
    const powers = this.implicitDampers.map((joint) => {
      const force = this.model.joints[joint].damping * after[joint];
      return (force * (this.jointVelocity[joint] + after[joint])) / 2;
    });
    return TIME_STEP * sum(powers);
  }
}

function product(a: Float64Array, b: Float64Array): number {
  return a.reduce((total, value, i) => total + value * b[i], 0);
}
