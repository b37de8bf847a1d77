import type { Motion } from '../../engine/engine.ts';
import { addFrom, copyFrom, createVector, dotVectors, rotateInto } from '../../math/packed.ts';
import type { Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { UNIT_X, type Vec3 } from '../../math/vec3.ts';
import { RESISTANCE, STRIP_SIZE } from '../soil/strip.ts';
import type { VehicleFields } from '../state.ts';
import type { Vehicle } from '../vehicle.ts';

/** The part of the telemetry that a driver feels. Vectors are in the world frame. */
export interface SensedMotion {
  /** m, the vehicle frame's origin, and the unit vector along its x. */
  readonly position: Float64Array;
  readonly nose: Float64Array;
  /** m/s and rad/s, of the root body at its centre of mass. */
  readonly velocity: Float64Array;
  readonly angularVelocity: Float64Array;
  /** m/s along the vehicle's x. */
  readonly speed: number;
  /** In the order of `Vehicle.wheels`. */
  readonly slipRatios: Float64Array;
  /** N backwards on each wheel, from compacting soil. */
  readonly soilResistances: Float64Array;
}

/** A `SensedMotion` that is overwritten in place. */
export class Senses implements SensedMotion {
  readonly position = createVector();
  readonly nose = createVector();
  readonly velocity = createVector();
  readonly angularVelocity = createVector();
  speed = 0;
  readonly slipRatios: Float64Array;
  readonly soilResistances: Float64Array;
  private readonly originInBody = createVector();
  private readonly noseInBody: Float64Array;

  constructor({ frame, wheels }: Vehicle) {
    this.slipRatios = new Float64Array(wheels.length);
    this.soilResistances = new Float64Array(wheels.length);
    this.noseInBody = Float64Array.from(rotate(frame.quaternion, UNIT_X));
  }

  /** `frame` is the vehicle's, and `com` the root body's centre of mass, both in the root link. */
  follow(fields: Motion & VehicleFields, frame: Pose, com: Vec3): void {
    for (let i = 0; i < 3; i++) this.originInBody[i] = frame.position[i] - com[i];
    for (let i = 0; i < this.slipRatios.length; i++) {
      this.slipRatios[i] = fields.slipRatio[i];
      this.soilResistances[i] =
        fields.inSoil[i] > 0 ? fields.strips[i * STRIP_SIZE + RESISTANCE] : 0;
    }
    rotateInto(this.position, fields.rotation, 0, this.originInBody);
    addFrom(this.position, fields.position, 0, 1);
    rotateInto(this.nose, fields.rotation, 0, this.noseInBody);
    copyFrom(this.velocity, fields.velocity, 0);
    copyFrom(this.angularVelocity, fields.angularVelocity, 0);
    this.speed = dotVectors(this.velocity, this.nose);
  }
}
