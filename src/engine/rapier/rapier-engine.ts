import { compose } from '../../math/pose.ts';
import type { Configuration, Joint, Link, Model } from '../../model/model.ts';
import { weld, type Mechanism } from '../../model/weld.ts';
import type { World } from '../../world/world.ts';
import { collidersOf } from '../colliders.ts';
import type { Engine, EngineOptions, EngineState, Launch, Loads, Motion } from '../engine.ts';
import { restoreArrays, saveArrays, startMotion } from '../motion.ts';
import { launchOf, motionIn, stateFromMotion, type MechanismFields } from '../state.ts';
import { doubtAbout } from './doubts.ts';
import { Guard } from './guard.ts';
import { findRotors, type Rotor } from './rotors.ts';
import { Spin } from './gyrostat.ts';
import type { Rapier } from './library.ts';
import { Props } from './props.ts';
import { Solver } from './solver.ts';
import { withTokenInertia } from './token-inertia.ts';
import { Welds } from './welds.ts';

function weldRotors(model: Model, rotors: readonly Rotor[]): Mechanism {
  const joints: Joint[] = [...model.joints];
  const links: Link[] = [...model.links];
  for (const { joint, restInertia } of rotors) {
    const { child } = joints[joint];
    joints[joint] = { ...joints[joint], type: 'fixed' };
    links[child] = { ...links[child], inertia: restInertia };
  }
  return weld({ ...model, joints, links });
}

/**
 * Rapier's solver for the mechanism, with balanced wheels spinning beside it as rotors.
 *
 * Rapier takes gyroscopic torque at the velocity that the tree would reach with its loops open,
 * which for an upright on one ball joint is far from the truth, so a wheel spinning inside it loses
 * angular momentum. Its cost also grows with links × freedoms².
 */
export class RapierEngine implements Engine {
  readonly motion: Motion;
  readonly loads: Loads;
  readonly closureGaps: Float64Array;
  readonly props: Props;
  private readonly rapier: Rapier;
  private readonly world: World;
  private readonly options: EngineOptions;
  private readonly fields: MechanismFields;
  private model!: Model;
  private welded!: Mechanism;
  private welds!: Welds;
  private spins!: readonly Spin[];
  private solver!: Solver;
  /** Only a model that Rapier may get wrong has one. */
  private guard?: Guard;
  private state: EngineState = {};

  /** `model` has no fixed joints. `place` must come before the first step. */
  constructor(
    rapier: Rapier,
    model: Model,
    world: World,
    options: EngineOptions,
    fields: MechanismFields,
  ) {
    this.rapier = rapier;
    this.world = world;
    this.options = options;
    this.fields = fields;
    this.motion = motionIn(fields);
    this.loads = { force: fields.force, torque: fields.torque, jointEffort: fields.jointEffort };
    this.closureGaps = fields.closureGaps;
    this.props = new Props(world.props);
    this.tune(model, options.implicitDampers);
  }

  tune(model: Model, implicitDampers: readonly number[]): void {
    const { rapier, world, props, closureGaps } = this;
    const options = { ...this.options, implicitDampers };
    const rotors = findRotors(model, options);
    this.solver?.dispose();
    this.model = model;
    this.spins = rotors.map((rotor) => new Spin(model, rotor));
    this.welded = weldRotors(model, rotors);
    this.welds = new Welds(model, this.welded);

    const { bodyOfLink, linkInBody, jointIndex } = this.welded;
    this.solver = new Solver(rapier, withTokenInertia(this.welded.model), world, {
      colliders: collidersOf(model, options.tyredBodies).map((collider) => ({
        ...collider,
        body: bodyOfLink[collider.body],
        origin: compose(linkInBody[collider.body], collider.origin),
      })),
      implicitDampers: implicitDampers.map((joint) => jointIndex[joint]),
      props,
      closureGaps,
      anchorOffsets: this.fields.anchorOffsets,
    });
    const doubt = doubtAbout(model, options);
    this.guard = doubt ? new Guard(model, world.ground, options, this, doubt) : undefined;
  }

  step(): void {
    const { motion, loads, solver } = this;
    this.guard?.beforeStep();
    for (const spin of this.spins) spin.exchange(motion, loads);
    this.welds.gather(loads, solver.motion, solver.loads);
    solver.step();
    this.welds.scatter(solver.motion, motion);
    for (const spin of this.spins) spin.advance(motion);
    stateFromMotion(this.fields, this.model);
    this.guard?.afterStep(solver.isStruck());
  }

  place(configuration: Configuration, launch: Launch): void {
    this.fields.anchorOffsets.fill(0);
    this.bake(configuration, launch);
    stateFromMotion(this.fields, this.model);
  }

  resume(props?: Float64Array): void {
    const { configuration, launch } = launchOf(this.fields, this.model);
    this.bake(configuration, launch);
    if (props) this.props.restore(props);
  }

  private bake(configuration: Configuration, launch: Launch): void {
    const stays = (_: unknown, joint: number): boolean => this.welded.jointIndex[joint] >= 0;
    this.solver.place(
      { ...configuration, coordinates: configuration.coordinates.filter(stays) },
      { ...launch, jointVelocity: launch.jointVelocity.filter(stays) },
    );
    startMotion(this.motion, this.model, configuration, launch);
    for (const spin of this.spins) spin.reset(this.motion);
    this.guard?.restart();
  }

  complete(): void {
    // Every step reads every body.
  }

  checkpoint(): void {
    this.restore({ ...this.solver.save(), ...saveArrays(this.motion), ...this.guard?.save() });
  }

  saved(): EngineState {
    return this.state;
  }

  restore(state: EngineState): void {
    if (!state['position']) {
      this.resume(state['props']);
      return this.checkpoint();
    }
    this.solver.restore(state);
    restoreArrays(this.motion, state);
    stateFromMotion(this.fields, this.model);
    for (const spin of this.spins) spin.reset(this.motion);
    this.guard?.restore(state);
    this.state = state;
  }

  dispose(): void {
    this.solver.dispose();
  }
}
