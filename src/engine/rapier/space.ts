import type RAPIER from '@dimforge/rapier3d-compat';
import { createVector, type PackedVector } from '../../math/packed.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { readVec3, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import { TIME_STEP } from '../engine.ts';
import { toVector, type Rapier, type RawVector } from './library.ts';

/** Sweeps of the constraint solver in a step. Substeps would each rebuild the mass matrix. */
export const ITERATIONS = 64;

/** rad/s at which the frame closes in on what it follows. */
const FOLLOW_RATE = 20;

/**
 * A Rapier world in a frame that moves with the car, without turning.
 *
 * Rapier is f32. A kilometre out a position moves in steps of 60 µm, and at 17 m/s the rounding of
 * velocities in the solver acts as a force of tens of newtons. So the frame's position and velocity
 * are kept here in f64, Rapier sees only small differences from them, and the frame's acceleration
 * reaches it as a change of gravity. Scenery moves backwards through it.
 */
export class Space {
  readonly rapier: Rapier;
  readonly world: RAPIER.World;
  /** Rapier's units of mass in a kilogram, and so of force in a newton. */
  readonly massScale: number;
  /** m and m/s, of the frame in the world. */
  readonly origin = createVector();
  readonly velocity = createVector();
  /** m/s², of the frame during the coming step. */
  readonly acceleration = createVector();
  private readonly scratch: RawVector;
  /** s */
  private readonly timeStep: number;

  constructor(rapier: Rapier, origin: Vec3, velocity = ZERO, massScale = 1, timeStep = TIME_STEP) {
    this.origin.set(origin);
    this.velocity.set(velocity);
    this.timeStep = timeStep;
    this.rapier = rapier;
    this.massScale = massScale;
    this.world = new rapier.World(toVector(ZERO));
    const parameters = this.world.integrationParameters;
    parameters.dt = this.timeStep;
    parameters.numSolverIterations = 1;
    parameters.numInternalPgsIterations = ITERATIONS;
    parameters.maxCcdSubsteps = 0;
    this.scratch = rapier.VectorOps.intoRaw(toVector(ZERO));
  }

  /** A point of the world, in the frame. */
  toFrame(point: Vec3): Vec3 {
    return sub(point, readVec3(this.origin, 0));
  }

  /** Steers the frame, critically damped, towards the first point of these world arrays. */
  follow(positions: Float64Array, velocities: Float64Array): void {
    for (let axis = 0; axis < 3; axis++) {
      const lead = positions[axis] - this.origin[axis];
      const gain = velocities[axis] - this.velocity[axis];
      this.acceleration[axis] = FOLLOW_RATE * (FOLLOW_RATE * lead + 2 * gain);
    }
  }

  /** Makes a kinematic body stand still at a point of the world during the coming step. */
  pin(body: RAPIER.RigidBody, point: Vec3): void {
    const { origin, velocity, acceleration, scratch } = this;
    const bodies = this.world.bodies.raw;
    const x = point[0] - origin[0];
    const y = point[1] - origin[1];
    const z = point[2] - origin[2];
    bodies.rbSetTranslation(body.handle, x, y, z, false);
    scratch.x = -velocity[0] - acceleration[0] * this.timeStep;
    scratch.y = -velocity[1] - acceleration[1] * this.timeStep;
    scratch.z = -velocity[2] - acceleration[2] * this.timeStep;
    bodies.rbSetLinvel(body.handle, scratch, false);
  }

  /** The `index`-th vector of an array, for one raw call; the next `raw` overwrites it. */
  raw(vectors: PackedVector, index = 0): RawVector {
    this.scratch.x = vectors[3 * index];
    this.scratch.y = vectors[3 * index + 1];
    this.scratch.z = vectors[3 * index + 2];
    return this.scratch;
  }

  /** One time step of the world and of the frame, both by semi-implicit Euler. */
  step(): void {
    const { origin, velocity, acceleration, scratch } = this;
    scratch.x = -acceleration[0];
    scratch.y = -acceleration[1];
    scratch.z = -acceleration[2] - GRAVITY;
    this.solve();
    for (let axis = 0; axis < 3; axis++) {
      velocity[axis] += acceleration[axis] * this.timeStep;
      origin[axis] += velocity[axis] * this.timeStep;
    }
  }

  /** A weightless step of `seconds`, too short to count, that turns forces into velocities. */
  kick(seconds: number): void {
    this.world.integrationParameters.dt = seconds;
    this.raw(createVector());
    this.solve();
    this.world.integrationParameters.dt = this.timeStep;
  }

  /** Whether anything is near enough to push on one of the body's colliders. */
  isTouched(body: RAPIER.RigidBody): boolean {
    const { narrowPhase } = this.world;
    let touched = false;
    for (let i = 0; i < body.numColliders(); i++) {
      const { handle } = body.collider(i);
      narrowPhase.contactPairsWith(handle, (other) =>
        narrowPhase.contactPair(handle, other, this.world.bodies, (manifold) => {
          touched ||= manifold.numContacts() > 0;
        }),
      );
    }
    return touched;
  }

  dispose(): void {
    this.scratch.free();
    this.world.free();
  }

  /** Gravity is in `scratch`. `World.step` would also walk every collider in JavaScript. */
  private solve(): void {
    const world = this.world;
    world.physicsPipeline.raw.step(
      this.scratch,
      world.integrationParameters.raw,
      world.islands.raw,
      world.broadPhase.raw,
      world.narrowPhase.raw,
      world.bodies.raw,
      world.colliders.raw,
      world.softBodies.raw,
      world.impulseJoints.raw,
      world.multibodyJoints.raw,
      world.ccdSolver.raw,
    );
  }
}
