import { readVec3, ZERO } from '../../math/vec3.ts';
import type { Configuration, Model } from '../../model/model.ts';
import type { World } from '../../world/world.ts';
import type { Collider } from '../colliders.ts';
import {
  createLoads,
  createMotion,
  type EngineState,
  type Launch,
  type Loads,
  type Motion,
} from '../engine.ts';
import { configurationOf, restoreArrays, saveArrays, startMotion } from '../motion.ts';
import { Outline, REVIEW_STEPS, REVIEW_TIME } from '../outline.ts';
import { solvedClosures, type SolvedClosure } from './closure.ts';
import { Constraints } from './constraints.ts';
import { Exchange } from './exchange.ts';
import type { Rapier } from './library.ts';
import { massScaleOf } from './mass-scale.ts';
import { Multibody } from './multibody.ts';
import type { Props } from './props.ts';
import { Scenery } from './scenery.ts';
import { Space } from './space.ts';

/**
 * Rapier sums a hinge's angle in f32, so a hinge that has turned 10 000 rad moves in steps of
 * 1 mrad. Baking afresh puts the angle back to zero: after `TURNS_MOVING` rad, or after
 * `TURNS_RESTING` rad once it is slower than `RESTING_RATE` rad/s, where brakes need it finest.
 */
const TURNS_MOVING = 250;
const TURNS_RESTING = 8;
const RESTING_RATE = 0.3;

/** Rapier never normalises a ball joint's quaternion; this error in its length also re-bakes. */
const SKEW_LIMIT = 5e-5;

export interface SolverOptions {
  readonly colliders: readonly Collider[];
  readonly implicitDampers: readonly number[];
  readonly props: Props;
  /** It keeps these up to date. */
  readonly closureGaps: Float64Array;
  /** Each bake starts from these. */
  readonly anchorOffsets: Float64Array;
}

/** All that lives in Rapier's memory, and is made anew by each bake. */
interface Bake {
  readonly space: Space;
  readonly multibody: Multibody;
  readonly exchange: Exchange;
  readonly constraints: Constraints;
  readonly scenery: Scenery;
}

/** The tree as Rapier multibody joints, and the loops as impulse joints. */
export class Solver {
  readonly motion: Motion;
  readonly loads: Loads;
  private readonly rapier: Rapier;
  private readonly model: Model;
  private readonly world: World;
  private readonly options: SolverOptions;
  private readonly closures: readonly SolvedClosure[];
  private readonly massScale: number;
  private readonly outline: Outline;
  private current?: Bake;
  private stepsToReview = 0;

  /** `model` has no fixed joints. `place` must come before the first step. */
  constructor(rapier: Rapier, model: Model, world: World, options: SolverOptions) {
    this.rapier = rapier;
    this.model = model;
    this.world = world;
    this.options = options;
    this.motion = createMotion(model.links.length, model.joints.length);
    this.loads = createLoads(model.links.length, model.joints.length);
    this.closures = solvedClosures(model);
    this.massScale = massScaleOf(model);
    this.outline = new Outline(model, this.motion, options.colliders);
  }

  step(): void {
    if (this.stepsToReview-- === 0) this.review();
    const { space, exchange, constraints, scenery } = this.current!;
    if (this.model.floating) space.follow(this.motion.position, this.motion.velocity);
    scenery.prepare();
    constraints.prepare(exchange, this.motion, this.loads);
    exchange.write(this.loads);
    space.step();
    exchange.read();
    constraints.measure(exchange, this.options.closureGaps);
  }

  place(configuration: Configuration, launch: Launch): void {
    startMotion(this.motion, this.model, configuration, launch);
    this.bake(configuration);
    this.options.closureGaps.fill(0);
    this.stepsToReview = 0;
  }

  /** Whether a limit or a contact may have done work in the last step. It allocates. */
  isStruck(): boolean {
    const { space, multibody, constraints } = this.current!;
    return constraints.isStriking || multibody.bodies.some((body) => space.isTouched(body));
  }

  /** `restore` must follow. */
  save(): EngineState {
    this.options.props.leave();
    return {
      ...saveArrays(this.motion, 'welded.'),
      closureGaps: this.options.closureGaps.slice(),
      anchorOffsets: this.options.anchorOffsets.slice(),
      props: this.options.props.save(),
    };
  }

  restore(state: EngineState): void {
    restoreArrays(this.motion, state, 'welded.');
    const { closureGaps, anchorOffsets } = this.options;
    restoreArrays({ closureGaps, anchorOffsets }, state);
    this.bake(configurationOf(this.model, this.motion));
    this.options.props.restore(state['props']);
    this.stepsToReview = 0;
  }

  dispose(): void {
    this.options.props.leave();
    this.current?.space.dispose();
    this.current = undefined;
  }

  /** Builds Rapier's world in this configuration, with the velocities of `motion`. */
  private bake(configuration: Configuration): void {
    this.dispose();
    const { model, motion, closures } = this;
    const { colliders, implicitDampers, anchorOffsets: offsets } = this.options;
    const velocity = model.floating ? readVec3(motion.velocity, 0) : ZERO;
    const space = new Space(this.rapier, readVec3(motion.position, 0), velocity, this.massScale);
    try {
      const multibody = new Multibody(space, model, configuration);
      multibody.launch(motion);
      multibody.addColliders(colliders);
      const exchange = new Exchange(space, multibody, motion);
      const constraints = new Constraints(space, multibody, closures, implicitDampers, offsets);
      const scenery = new Scenery(space, this.world);
      this.current = { space, multibody, exchange, constraints, scenery };
    } catch (error) {
      space.dispose();
      throw error;
    }
  }

  private isStale({ travel, skew }: Exchange): boolean {
    const rates = this.motion.jointVelocity;
    const resting = (joint: number): boolean => Math.abs(rates[joint]) < RESTING_RATE;
    return (
      skew > SKEW_LIMIT ||
      travel.some((turns, i) => Math.abs(turns) > (resting(i) ? TURNS_RESTING : TURNS_MOVING))
    );
  }

  /** The slow work: a fresh bake if one is due, and the choice of what Rapier needs to see. */
  private review(): void {
    if (this.isStale(this.current!.exchange)) this.bake(configurationOf(this.model, this.motion));

    const { space, scenery } = this.current!;
    const { outline } = this;
    outline.update();
    const loose = this.options.props.review(space, REVIEW_TIME, outline.sphere, outline.touches);
    const all = [outline.sphere, ...loose];
    scenery.cover(all, outline.nearsGround(this.world.ground) ? all : loose);
    this.stepsToReview = REVIEW_STEPS - 1;
  }
}
