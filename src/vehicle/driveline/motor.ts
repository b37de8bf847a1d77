import { RPM, type MotorParameters } from '../../model/power-settings.ts';
import { strongestDamping } from '../elements/stability.ts';
import { LIMITER_BAND, type Source } from './source.ts';

/** Regeneration fades to nothing below this fraction of the rev limit. */
const REGENERATION_FADE = 0.02;

/** The throttle blends the torque from regeneration to the least of its torque and power limits. */
export class ElectricMotor implements Source {
  speed = 0;
  pedal = 0;
  reverse = false;
  regeneration = 0;
  throttle = 0;
  torque = 0;
  supply = 0;
  readonly inertia: number;
  readonly idleSpeed = 0;
  readonly limitSpeed: number;
  private readonly parameters: MotorParameters;
  /** rad/s: the limit backwards. */
  private readonly reverseSpeed: number;
  /** Throttle, and N·m of regeneration, for each rad/s. */
  private readonly limiterGain: number;
  private readonly fadeGain: number;

  /** `reverseShare` is the fraction of its rev limit that it may reach backwards. */
  constructor(parameters: MotorParameters, reverseShare: number) {
    const { inertia, torque, regenerationTorque } = parameters;
    this.parameters = parameters;
    this.inertia = inertia;
    this.limitSpeed = parameters.limitRpm * RPM;
    this.reverseSpeed = reverseShare * this.limitSpeed;
    const damping = strongestDamping(inertia) / 2;
    const steepest = damping / (torque + regenerationTorque);
    this.limiterGain = Math.min(1 / (LIMITER_BAND * this.limitSpeed), steepest);
    this.fadeGain = Math.min(regenerationTorque / (REGENERATION_FADE * this.limitSpeed), damping);
  }

  run(): void {
    const { speed, parameters } = this;
    const pace = Math.abs(speed);
    const byPower = parameters.power / Math.max(pace, 1e-9);
    const headroom = this.reverse ? this.reverseSpeed + speed : this.limitSpeed - speed;
    this.throttle = Math.max(0, Math.min(this.pedal, headroom * this.limiterGain));
    const driving = (this.reverse ? -1 : 1) * Math.min(parameters.torque, byPower);
    const most = Math.min(parameters.regenerationTorque, byPower, pace * this.fadeGain);
    const braking = Math.sign(speed) * most * this.regeneration;
    this.torque = this.throttle * driving - (1 - this.throttle) * braking;
    const work = this.torque * speed;
    this.supply = Math.max(work / parameters.efficiency, work * parameters.efficiency);
  }
}
