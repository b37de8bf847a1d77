// A car in a game's own Rapier world: stepped at the game's rate, and running at 1 kHz inside.

import type RAPIER from '@dimforge/rapier3d-compat';
import { toRotation, toVector } from '../engine/rapier/library.ts';
import { blend, type Pose } from '../math/pose.ts';
import { GRAVITY } from '../math/scalar.ts';
import { distance, length, type Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { readOptions } from '../model/options.ts';
import type { Placement, Simulation } from '../sim/api.ts';
import { designOf } from '../sim/design.ts';
import { createSimulation, jumpsOf } from '../sim/simulation.ts';
import type { Input } from '../vehicle/input.ts';
import { REFERENCE_SURFACE, type Surface } from '../world/ground.ts';
import { checkSurfaceKeys } from '../world/options.ts';
import { HostFrame, type Host, type UpAxis } from './frame.ts';
import { castDown, HostGround } from './ground.ts';
import {
  collidersNear,
  createCarBody,
  createFilters,
  radiusOf,
  searchCollidersNear,
} from './host.ts';
import { HostObstacles } from './obstacles.ts';
import { GAME_PLACEMENT, readGameOptions } from './options.ts';

/** Vectors and poses are in the game's axes. */
export interface GameSpot {
  /** m. The car is put on the ground below this point; 2 m above the origin by default. */
  readonly position?: RAPIER.Vector;
  /** rad about the up axis; 0 faces +x. */
  readonly heading?: number;
}

export interface GameOptions extends GameSpot {
  /** The game's Rapier module, of any build, and its world. */
  readonly rapier: unknown;
  readonly world: unknown;
  /** `y` by default. */
  readonly up?: UpAxis;
  /** As Rapier packs them: memberships in the upper 16 bits, the filter in the lower. */
  readonly collisionGroups?: number;
  /** What a collider is made of. Without an answer, tyres have their own grip. */
  readonly surfaceOf?: (collider: RAPIER.Collider) => Surface | undefined;
}

export interface GameCar {
  /** For telemetry and events. Its axes are Wishbone's, with z up. */
  readonly simulation: Simulation;
  /** The handle of the kinematic body that follows the chassis, for sensors and queries. */
  readonly bodyHandle: number;
  setInput(input: Partial<Input>): void;
  /** Call it once before each `world.step()`. `seconds` is the world's time step by default. */
  step(seconds?: number): void;
  /** Of each of the model's links, `alpha` of the way from the last step's start to its end. */
  poses(alpha?: number): Pose[];
  place(spot: GameSpot & Omit<Placement, 'x' | 'y'>): void;
  dispose(): void;
}

/** s, more than which is a pause in the game, and not a frame. */
const LONGEST_FRAME = 0.25;

/** m that a body of the game's may fly in a frame. */
const FRAME_REACH = 0.5;

/** The ground's grid has this many nodes to a tyre's radius. */
const NODES_PER_RADIUS = 4;

/** The share by which a game's gravity may differ from ours unremarked, which lets 10 m/s² pass. */
const GRAVITY_SLACK = 0.025;

interface Parts {
  readonly host: Host;
  readonly body: RAPIER.RigidBody;
  readonly ground: HostGround;
  readonly obstacles: HostObstacles;
  /** m from the vehicle frame's origin, which holds the whole car. */
  readonly radius: number;
}

/** Readies the ground under a spot, and gives the placement on it. */
function prepareSpot(
  { host, ground, radius }: Parts,
  spot: GameSpot,
): Simulation['world']['start'] {
  const start: Vec3 = spot.position ? host.frame.vectorIn(spot.position) : [0, 0, 2];
  const bearing = host.world.colliders.getAll().filter((c) => host.meets(c) && host.bears(c));
  const { collider, depth } = castDown(host, bearing, start);
  if (!collider)
    throw new InputError('there is no collider for the car to stand on below `position`');
  const foot: Vec3 = [start[0], start[1], start[2] - depth];
  ground.forget();
  ground.ceiling = foot[2] + Math.max(depth, radius / 2);
  ground.beginFrame(searchCollidersNear(host, foot, radius));
  return { x: start[0], y: start[1], heading: spot.heading ?? 0 };
}

class EmbeddedCar implements GameCar {
  readonly simulation: Simulation;
  readonly bodyHandle: number;
  private readonly parts: Parts;
  /** At the start and the end of the last frame, in the game's axes. */
  private before: Pose[] = [];
  private after: Pose[] = [];
  /** s by which the simulation, in whole steps, has run past the game. */
  private lead = 0;
  private justPlaced = true;
  private jumps = 0;
  private disposed = false;

  constructor(parts: Parts, simulation: Simulation) {
    this.parts = parts;
    this.simulation = simulation;
    this.bodyHandle = parts.body.handle;
    this.arrive();
  }

  setInput(input: Partial<Input>): void {
    this.simulation.setInput(input);
  }

  step(seconds: number = this.parts.host.world.timestep): void {
    const { simulation } = this;
    const { host, body, ground, obstacles, radius } = this.parts;
    if (!(seconds >= 0 && seconds <= LONGEST_FRAME)) {
      throw new InputError(`step takes from 0 to ${LONGEST_FRAME} seconds, not ${seconds}`);
    }
    this.followJump();
    const { pose, velocity } = simulation.telemetry();
    const reach = radius + FRAME_REACH + length(velocity) * seconds;
    const near = (this.justPlaced ? searchCollidersNear : collidersNear)(
      host,
      pose.position,
      reach,
    );
    this.justPlaced = false;
    ground.ceiling = pose.position[2] + radius / 2 + length(velocity) * seconds;
    ground.beginFrame(near);
    obstacles.beginFrame(near, pose.position, reach);

    const { timeStep } = simulation;
    const steps = Math.max(0, Math.ceil((seconds - this.lead) / timeStep));
    this.lead += steps * timeStep - seconds;
    let earlier: Pose[] | undefined;
    for (let left = steps; left > 0; left--) {
      if (left === 1) earlier = simulation.linkPoses();
      simulation.step();
      ground.time += timeStep;
      obstacles.advance(timeStep);
    }
    obstacles.endFrame();

    // A frame seldom ends on a step, and a camera would shake by the difference.
    const fraction = 1 - this.lead / timeStep;
    this.before = this.after;
    this.after = simulation
      .linkPoses()
      .map((now, i) => host.frame.poseOut(earlier ? blend(earlier[i], now, fraction) : now));
    body.setNextKinematicTranslation(toVector(this.after[0].position));
    body.setNextKinematicRotation(toRotation(this.after[0].quaternion));
  }

  poses(alpha: number = 1): Pose[] {
    if (!this.disposed) this.followJump();
    return this.after.map((pose, i) => blend(this.before[i], pose, alpha));
  }

  place(spot: GameSpot & Placement): void {
    readOptions('place', GAME_PLACEMENT, spot);
    const { position, ...placement } = spot;
    const { x, y } = prepareSpot(this.parts, { position });
    this.simulation.place({ heading: 0, ...placement, x, y });
    this.arrive();
  }

  dispose(): void {
    if (!this.disposed) this.parts.host.world.removeRigidBody(this.parts.body);
    this.disposed = true;
    this.simulation.dispose();
  }

  /** After `setState` or `setCoordinates`. Its body must not sweep there, as a wall to other cars. */
  private followJump(): void {
    if (jumpsOf(this.simulation) !== this.jumps) this.arrive();
  }

  private arrive(): void {
    const { host, body, ground } = this.parts;
    this.jumps = jumpsOf(this.simulation);
    ground.forget();
    this.after = this.simulation.linkPoses().map((pose) => host.frame.poseOut(pose));
    this.before = this.after;
    this.justPlaced = true;
    body.setTranslation(toVector(this.after[0].position), true);
    body.setRotation(toRotation(this.after[0].quaternion), true);
  }
}

/** A car's springs and tyres are sized for its weight, so it keeps our gravity in any world. */
function warnOfGravity(gravity: RAPIER.Vector, up: UpAxis): void {
  const theirs = new HostFrame(up).vectorIn(gravity);
  if (distance(theirs, [0, 0, -GRAVITY]) <= GRAVITY_SLACK * GRAVITY) return;
  const { x, y, z } = gravity;
  const ours = `the car falls at ${GRAVITY} m/s² along -${up}, as the option \`up\` is "${up}"`;
  console.warn(`wishbone: the world's gravity is (${x}, ${y}, ${z}), but ${ours}`);
}

/** Adds the car of `model` to a game's world. It runs on the exact engine. */
export async function addCar(model: Model, options: GameOptions): Promise<GameCar> {
  const { rapier, world, up, collisionGroups } = readGameOptions('addCar', options);
  const { surfaceOf } = options;
  warnOfGravity(world.gravity, up);

  const { mass, wheels } = designOf(model).vehicle;
  if (wheels.length === 0) throw new InputError('addCar needs a model with wheels', model.source);
  const tyreRadius = Math.min(...wheels.map(({ tyre }) => tyre.radius));
  const body = createCarBody({ rapier, world }, model, collisionGroups);
  const filters = createFilters(body, collisionGroups, mass);
  const host = { rapier, world, frame: new HostFrame(up), ...filters };
  const ground = new HostGround(host, tyreRadius / NODES_PER_RADIUS, (collider) =>
    checkSurfaceKeys('surfaceOf', (collider && surfaceOf?.(collider)) ?? REFERENCE_SURFACE),
  );
  const obstacles = new HostObstacles(host);
  const parts = { host, body, ground, obstacles, radius: radiusOf(model) };
  try {
    const start = prepareSpot(parts, options);
    const ours = { name: 'game', ground, obstacles, solids: [], props: [], start };
    return new EmbeddedCar(parts, await createSimulation(model, { engine: 'exact', world: ours }));
  } catch (error) {
    world.removeRigidBody(body);
    throw error;
  }
}
