// One wheel on a test stand: held and moved as told, or let go as a free body. Its tyre is the
// generated code, on the ground and soil of a car's step.

import { TIME_STEP, type Loads, type Motion } from '../../../engine/engine.ts';
import { mechanismFields, type Field } from '../../../engine/state.ts';
import { Layout } from '../../../trace/layout.ts';
import { Parameters } from '../../../trace/parameters.ts';
import { emit } from '../../../trace/wasm/emit.ts';
import { Pool, type Routines } from '../../../trace/wasm/memory.ts';
import { IDENTITY, type Pose } from '../../../math/pose.ts';
import { fromRotationVector, fromRpy, multiply, readQuat } from '../../../math/quat.ts';
import { GRAVITY } from '../../../math/scalar.ts';
import { dot, readVec3, scale, UNIT_X, UNIT_Y, UNIT_Z, ZERO } from '../../../math/vec3.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import type { MassProperties, Model } from '../../../model/model.ts';
import type { TyreParameters } from '../../../model/settings.ts';
import { REFERENCE_SURFACE, type Ground } from '../../../world/ground.ts';
import type { Ruts } from '../../../world/ruts.ts';
import type { Description } from '../../description.ts';
import { planeOf, type CarFigures } from '../../figures.ts';
import { forceProgram, type ForceProgram } from '../../program.ts';
import { readWheel } from '../../readings.ts';
import { rutsFor, SoftGround } from '../../soil/soft-ground.ts';
import { vehicleFields, type VehicleField } from '../../state.ts';
import { Step } from '../../step.ts';
import type { TyreReport } from '../../telemetry.ts';
import type { Wheel } from '../../vehicle.ts';
import { describeFriction } from '../figures.ts';
import { GroundSearch } from '../ground-search.ts';
import { tyreOf } from '../tyre-figures.ts';
import { addTyre } from '../tyre.ts';

const GIVEN = {
  radius: 0.4,
  width: 0.27,
  radialStiffness: 180e3,
  radialDamping: 500,
  lateralStiffness: 110e3,
  lateralDamping: 300,
  longitudinalStiffness: 250e3,
  longitudinalDamping: 400,
  grip: 1.1,
  slidingGrip: 0.8,
  peakSlipRatio: 0.11,
  peakSlipAngle: 0.15,
  ratedLoad: 2700,
  loadSensitivity: 0.1,
  camberCoefficient: 0,
  pneumaticTrail: 0,
  rollingResistance: 0,
};

export function tyreWith(changes: Partial<TyreParameters> = {}): TyreParameters {
  const given = { ...GIVEN, ...changes };
  return { ...given, ...describeFriction(given, given.ratedLoad, given.radius) };
}

export const TYRE = tyreWith();

/** m, the hub's height at the rated load. */
export const LOADED_RADIUS = TYRE.radius - TYRE.ratedLoad / TYRE.radialStiffness;

export function groundOf(
  height: (x: number, y: number) => number,
  surface = REFERENCE_SURFACE,
  velocity = ZERO,
): Ground {
  return {
    height,
    sample(x, y, _z, out) {
      const slopeX = (height(x + 1e-4, y) - height(x - 1e-4, y)) / 2e-4;
      const slopeY = (height(x, y + 1e-4) - height(x, y - 1e-4)) / 2e-4;
      out.height = height(x, y);
      out.normalZ = 1 / Math.hypot(slopeX, slopeY, 1);
      out.normalX = -slopeX * out.normalZ;
      out.normalY = -slopeY * out.normalZ;
      [out.velocityX, out.velocityY, out.velocityZ] = velocity;
      out.surface = surface;
    },
  };
}

export const LEVEL = groundOf(() => 0);

interface RigOptions {
  ground?: Ground;
  tyre?: Partial<TyreParameters>;
  /** kg, and kg·m² about every axis. */
  mass?: number;
  inertia?: number;
  onSlide?: boolean;
  side?: Wheel['side'];
  /** The wheel's link in the body. */
  mount?: Pose;
}

/** One body, and a hub that the tyre does not look at. */
const STAND = { links: [{}], joints: [{ type: 'continuous' }], closures: [] } as unknown as Model;

function createPool(): Pool<Field | VehicleField> {
  const [own, vehicle] = [mechanismFields(STAND, 'rapier'), vehicleFields(1, 1, 0)];
  const scratch = { ...own.scratch, ...vehicle.scratch, mechanismParameters: 0 };
  return new Pool(new Layout({ ...own.state, ...vehicle.state }, scratch), 2048);
}

const pool = createPool();
const programs = new Map<string, { program: ForceProgram; tyre: WebAssembly.Module }>();

function generate(figures: CarFigures): { program: ForceProgram; tyre: WebAssembly.Module } {
  const key = JSON.stringify(figures);
  if (!programs.has(key)) {
    const parameters = new Parameters(figures, pool.layout.roomOf('vehicleParameters'));
    const step = new Step(pool.layout, parameters, TIME_STEP);
    addTyre(step, step.corners[0]);
    programs.set(key, {
      program: forceProgram(STAND, pool, parameters, TIME_STEP),
      tyre: emit(step.trace, [{ name: 'tyre', stores: step.takeStores() }], pool.constants),
    });
  }
  return programs.get(key)!;
}

export class Rig {
  readonly memory = pool.take();
  readonly fields = this.memory.fields;
  readonly motion: Motion = this.fields;
  readonly loads: Loads = this.fields;
  readonly mass: number;
  readonly inertia: number;
  readonly description: Description;
  readonly ruts: Ruts;
  figures: CarFigures;
  private ground!: Ground;
  private apply!: () => void;

  constructor({
    ground = LEVEL,
    tyre,
    mass = 25,
    inertia = 2,
    onSlide,
    side = 'left',
    mount = IDENTITY,
  }: RigOptions = {}) {
    this.mass = mass;
    this.inertia = inertia;
    const tensor = [UNIT_X, UNIT_Y, UNIT_Z].map((axis) => scale(axis, inertia));
    const body = { mass, com: ZERO, inertia: tensor } as unknown as MassProperties;
    const wheel = { centre: ZERO, axis: UNIT_Y, side, tyre: tyreWith(tyre) } as Wheel;
    const own = tyreOf({ ...wheel, radialSlide: onSlide ? 0 : undefined }, body, mount, TIME_STEP);
    this.description = {
      vehicle: { frame: IDENTITY, wheels: [wheel] },
      mechanism: { model: { links: [body] } },
    } as unknown as Description;
    this.figures = {
      frame: { axes: [UNIT_X, UNIT_Y] },
      wheels: [{ wheel: 0, body: 0, joint: 0, axle: 0, forward: 1, radius: own.radius, tyre: own }],
    } as unknown as CarFigures;
    this.ruts = rutsFor([wheel]);
    this.standOn(ground).place([0, 0, LOADED_RADIUS]);
  }

  standOn(ground: Ground): this {
    const { description, memory } = this;
    const figures = { ...this.figures, plane: planeOf(ground) };
    const { program, tyre } = generate(figures);
    const routines = memory.link<Routines<'tyre'>>(tyre);
    const search = new GroundSearch(ground, memory, program);
    const timeStep = TIME_STEP;
    const soil = new SoftGround({ description, figures, ground, memory, program, timeStep });
    this.figures = figures;
    this.ground = ground;
    this.apply = () => {
      if (!figures.plane?.isFirm) soil.find(search, this.ruts);
      routines.tyre(memory.base);
    };
    return this;
  }

  place(position: Vec3, rpy = ZERO): this {
    this.motion.position.set(position);
    this.motion.rotation.set(fromRpy(rpy));
    return this;
  }

  move(velocity: Vec3, angularVelocity = ZERO): this {
    this.motion.velocity.set(velocity);
    this.motion.angularVelocity.set(angularVelocity);
    return this;
  }

  /** Applies the tyre where the wheel is now. */
  measure(): TyreReport {
    this.apply();
    return this.report();
  }

  report(): TyreReport {
    return readWheel(this, this.ground, 0);
  }

  /** Carries the wheel on at its velocities, whatever the forces. */
  drive(steps = 1): TyreReport {
    const { position, rotation, velocity, angularVelocity } = this.motion;
    for (let step = 0; step < steps; step++) {
      for (let i = 0; i < 3; i++) position[i] += velocity[i] * TIME_STEP;
      const turn = fromRotationVector(scale(readVec3(angularVelocity, 0), TIME_STEP));
      rotation.set(multiply(turn, readQuat(rotation, 0)));
      this.apply();
    }
    return this.report();
  }

  /** One step as a free body under gravity, or as one that cannot turn. */
  fall(turning = true): TyreReport {
    const { velocity, angularVelocity } = this.motion;
    velocity[2] -= GRAVITY * TIME_STEP;
    for (let i = 0; i < 3; i++) {
      velocity[i] += (this.loads.force[i] / this.mass) * TIME_STEP;
      if (turning) angularVelocity[i] += (this.loads.torque[i] / this.inertia) * TIME_STEP;
    }
    return this.drive();
  }

  /** J, kinetic and gravitational. */
  energy(): number {
    const v = readVec3(this.motion.velocity, 0);
    const w = readVec3(this.motion.angularVelocity, 0);
    const kinetic = (this.mass * dot(v, v) + this.inertia * dot(w, w)) / 2;
    return kinetic + this.mass * GRAVITY * this.motion.position[2];
  }
}
