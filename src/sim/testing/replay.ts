// Runs the force elements and a driver without an engine, on motion recorded from a real run.

import {
  createLoads,
  createMotion,
  TIME_STEP,
  type Loads,
  type Motion,
} from '../../engine/engine.ts';
import { createEngine } from '../../engine/engines.ts';
import type { Model } from '../../model/model.ts';
import { weld, type Mechanism } from '../../model/weld.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import type { CarState } from '../../vehicle/driving/senses.ts';
import { VehicleForces } from '../../vehicle/forces.ts';
import { Controls, type Input } from '../../vehicle/input.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { World } from '../../world/world.ts';
import type { Driver, Placement } from '../api.ts';
import { resolvePlacement } from '../placement.ts';
import { AIR_DENSITY } from '../simulation.ts';

/** As much of a `Simulation` as drivers and scenarios use. */
export class Replay {
  readonly timeStep = TIME_STEP;
  readonly model: Model;
  readonly world: World;
  readonly vehicle: Vehicle;
  readonly mechanism: Mechanism;
  readonly forces: VehicleForces;
  readonly controls = new Controls();
  readonly loads: Loads;
  frames: Motion[] = [];
  motion: Motion;

  constructor(model: Model, world: World) {
    this.model = model;
    this.world = world;
    this.vehicle = describeVehicle(model);
    this.mechanism = weld(model);
    this.forces = new VehicleForces(model, this.mechanism, this.vehicle, world.ground, AIR_DENSITY);
    const { links, joints } = this.mechanism.model;
    this.loads = createLoads(links.length, joints.length);
    this.motion = createMotion(links.length, joints.length);
  }

  feel(): CarState {
    return this.forces.feel(this.motion);
  }

  setInput(input: Partial<Input>): void {
    this.controls.set(input);
  }

  place(): void {}

  /** Drives the car for real, and keeps the motion at each step. */
  async record(drive: Driver, placement: Placement, steps: number): Promise<void> {
    const { mechanism, vehicle, world, forces } = this;
    const engine = await createEngine('exact', mechanism.model, world, {
      tyredBodies: vehicle.wheels.map((wheel) => mechanism.bodyOfLink[wheel.link]),
      implicitDampers: forces.implicitDampers,
    });
    const { configuration, launch } = resolvePlacement(mechanism, vehicle, world, placement);
    engine.place(configuration, launch);
    forces.reset(engine.motion);
    for (let step = 0; step < steps; step++) {
      this.motion = copyMotion(engine.motion);
      this.frames.push(this.motion);
      drive();
      forces.apply(this.motion, this.controls, engine.loads);
      engine.step();
    }
    engine.dispose();
  }

  /** Adds the loads of every recorded step to `loads`. */
  play(drive: Driver): void {
    const { frames, forces, controls, loads } = this;
    for (let step = 0; step < frames.length; step++) {
      this.motion = frames[step];
      drive();
      forces.apply(this.motion, controls, loads);
    }
  }
}

function copyMotion(motion: Motion): Motion {
  return {
    position: motion.position.slice(),
    rotation: motion.rotation.slice(),
    velocity: motion.velocity.slice(),
    angularVelocity: motion.angularVelocity.slice(),
    jointPosition: motion.jointPosition.slice(),
    jointVelocity: motion.jointVelocity.slice(),
  };
}
