// A car of one rigid body on Rapier's ray-cast vehicle controller, for traffic by the hundred.

import type RAPIER from '@dimforge/rapier3d-compat';
import { fromRotation, fromVector, toRotation, toVector } from '../engine/rapier/library.ts';
import { atan } from '../math/elementary.ts';
import { compose, invert, type Pose } from '../math/pose.ts';
import { fromAxisAngle, fromRpy, multiply, NO_ROTATION, rotate } from '../math/quat.ts';
import { interpolate } from '../math/scalar.ts';
import { addScaled, dot, scale, UNIT_X, UNIT_Z, ZERO } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { readOptions } from '../model/options.ts';
import { designOf } from '../sim/design.ts';
import { AIR_DENSITY } from '../sim/simulation.ts';
import { Controls, type Input } from '../vehicle/input.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import { HostFrame, type Host } from './frame.ts';
import type { GameCar, GameOptions, GameSpot } from './game-car.ts';
import { createController, createLightBody, RAY_START } from './light-body.ts';
import { lightParametersOf, type LightParameters } from './light-parameters.ts';
import { LIGHT_PLACEMENT, readGameOptions } from './options.ts';

export type LightOptions = Omit<GameOptions, 'surfaceOf'>;

export interface LightCar extends Pick<GameCar, 'bodyHandle' | 'setInput' | 'step' | 'dispose'> {
  /** m/s, forward. */
  readonly speed: number;
  /** Of each of the model's links, as of the last `world.step()`. Only the wheels move on the body. */
  poses(): Pose[];
  /** `position` is a point on the ground. */
  place(spot: GameSpot & { readonly speed?: number }): void;
}

/** Frames between two updates of the pedals' forces for a change of speed. */
const PEDAL_FRAMES = 6;

class RayCastCar implements LightCar {
  readonly bodyHandle: number;
  private readonly host: Pick<Host, 'rapier' | 'world' | 'frame'>;
  private readonly model: Model;
  private readonly vehicle: Vehicle;
  private readonly parameters: LightParameters;
  private readonly groups: number;
  private readonly body: RAPIER.RigidBody;
  private controller?: RAPIER.DynamicRayCastVehicleController;
  private readonly controls = new Controls();
  private steered = NaN;
  private framesToUpdate = 0;

  constructor(host: RayCastCar['host'], model: Model, parameters: LightParameters, groups: number) {
    this.host = host;
    this.model = model;
    this.vehicle = designOf(model).vehicle;
    this.parameters = parameters;
    this.groups = groups;
    this.body = createLightBody(host, model, parameters, groups);
    this.controller = createController(host, model, parameters, this.body);
    this.bodyHandle = this.body.handle;
  }

  get speed(): number {
    this.live();
    return dot(fromVector(this.body.linvel()), rotate(fromRotation(this.body.rotation()), UNIT_X));
  }

  setInput(input: Partial<Input>): void {
    this.controls.set(input);
    this.framesToUpdate = 0;
  }

  step(seconds: number = this.host.world.timestep): void {
    const controller = this.live();
    if (this.framesToUpdate-- === 0) {
      this.framesToUpdate = PEDAL_FRAMES - 1;
      this.workPedals(controller, seconds);
      this.steer(controller);
    }
    controller.updateVehicle(
      seconds,
      this.host.rapier.QueryFilterFlags.EXCLUDE_SENSORS,
      this.groups,
    );
  }

  poses(): Pose[] {
    const controller = this.live();
    const { frame } = this.host;
    const { stance, links, wheels } = this.parameters;
    const body = frame.poseOut(frame.poseIn(this.body));
    const moves = wheels.map(({ centre, radius }, i): Pose => {
      const rise = RAY_START * radius - (controller.wheelSuspensionLength(i) ?? 0);
      const turn = fromRpy([0, controller.wheelRotation(i) ?? 0, controller.wheelSteering(i) ?? 0]);
      const moved = { position: addScaled(centre, UNIT_Z, rise), quaternion: turn };
      return compose(moved, { position: scale(centre, -1), quaternion: NO_ROTATION });
    });
    const { bodyOfLink } = designOf(this.model).mechanism;
    return links.map((pose, link) => {
      const wheel = this.vehicle.wheels.findIndex((w) => bodyOfLink[w.link] === bodyOfLink[link]);
      const local = compose(invert(stance), pose);
      return compose(body, wheel < 0 ? local : compose(moves[wheel], local));
    });
  }

  place(spot: Parameters<LightCar['place']>[0]): void {
    this.live();
    const { position, heading, speed = 0 } = readOptions('place', LIGHT_PLACEMENT, spot);
    const { frame } = this.host;
    const ground = position ? frame.vectorIn(position) : ZERO;
    const turn = fromAxisAngle(UNIT_Z, heading ?? 0);
    const { stance } = this.parameters;
    const pose = frame.poseOut({
      position: addScaled(ground, UNIT_Z, stance.position[2]),
      quaternion: multiply(turn, stance.quaternion),
    });
    this.body.setTranslation(toVector(pose.position), true);
    this.body.setRotation(toRotation(pose.quaternion), true);
    this.body.setLinvel(frame.vectorOut(rotate(turn, scale(UNIT_X, speed))), true);
    this.body.setAngvel(toVector(ZERO), true);
  }

  dispose(): void {
    if (!this.controller) return;
    this.host.world.removeVehicleController(this.controller);
    this.host.world.removeRigidBody(this.body);
    this.controller = undefined;
  }

  private live(): RAPIER.DynamicRayCastVehicleController {
    if (!this.controller) throw new InputError('this car has been disposed');
    return this.controller;
  }

  private workPedals(controller: RAPIER.DynamicRayCastVehicleController, seconds: number): void {
    const { throttle, brake, handbrake, reverse } = this.controls;
    const { wheels, drive, brakes, aero, mass } = this.vehicle;
    const speed = Math.abs(controller.currentVehicleSpeed());
    const governed = speed > (reverse ? drive.reverseSpeed : drive.topSpeed);
    const front = wheels.filter(({ axle }) => axle === 0).length;
    wheels.forEach(({ axle, tyre }, i) => {
      const { radius, load } = this.parameters.wheels[i];
      const shareOf = (frontShare: number): number =>
        axle === 0 ? frontShare / front : (1 - frontShare) / (wheels.length - front);
      const pull = Math.min(drive.torque / radius, drive.power / speed) * shareOf(drive.frontShare);
      const torque =
        brake * brakes.torque * shareOf(brakes.frontShare) +
        handbrake * brakes.handbrakeTorque * shareOf(0);
      // Rapier lets a wheel pull with twice its grip, and ignores the brake of one that pulls.
      const force = governed || torque > 0 ? 0 : Math.min(throttle * pull, tyre.grip * load);
      const holding = Math.min(torque / radius, tyre.grip * load) + tyre.rollingResistance * load;
      controller.setWheelEngineForce(i, reverse ? -force : force);
      controller.setWheelBrake(i, holding * seconds);
    });
    this.body.setLinearDamping((0.5 * AIR_DENSITY * aero.dragArea * speed) / mass);
  }

  /** Each steered wheel points square to the line to the turning centre. */
  private steer(controller: RAPIER.DynamicRayCastVehicleController): void {
    const { steering, wheels } = this.vehicle;
    const steer = this.controls.handsOff ? 0 : this.controls.steer;
    if (!steering || steer === this.steered) return;
    this.steered = steer;
    const curvature = interpolate(steering.inputs, steering.curvatures, steer);
    const fixed = wheels.filter(({ steered }) => !steered);
    const pivot = fixed.reduce((sum, { position }) => sum + position[0] / fixed.length, 0);
    wheels.forEach(({ steered, position: [x, y] }, i) => {
      const angle = atan((curvature * (x - pivot)) / (1 - curvature * y));
      if (steered) controller.setWheelSteering(i, angle);
    });
  }
}

/** Adds a light car, derived from `model`, to a game's world. `position` is a point on the ground. */
export async function addLightCar(model: Model, options: LightOptions): Promise<LightCar> {
  const { rapier, world, up, collisionGroups } = readGameOptions('addLightCar', options);
  if (!designOf(model).vehicle.steering) {
    throw new InputError('a light car needs a model whose wheels steer', model.source);
  }
  const host = { rapier, world, frame: new HostFrame(up) };
  const car = new RayCastCar(host, model, await lightParametersOf(model), collisionGroups);
  try {
    car.place({ position: options.position, heading: options.heading });
  } catch (error) {
    car.dispose();
    throw error;
  }
  return car;
}
