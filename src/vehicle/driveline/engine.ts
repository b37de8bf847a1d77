import { RPM, type EngineParameters } from '../../model/power-settings.ts';
import { strongestDamping } from '../elements/stability.ts';
import { LIMITER_BAND, type Source } from './source.ts';

/** The governor opens the throttle fully by this fraction below the idling speed. */
const GOVERNOR_BAND = 0.3;

/** The throttle blends the torque from the engine's own drag to its curve. */
export class CombustionEngine implements Source {
  speed = 0;
  pedal = 0;
  reverse = false;
  regeneration = 0;
  throttle = 0;
  torque = 0;
  supply = 0;
  readonly inertia: number;
  readonly idleSpeed: number;
  readonly limitSpeed: number;
  /** rad/s and N·m */
  private readonly speeds: Float64Array;
  private readonly torques: Float64Array;
  /** N·m·s/rad */
  private readonly drag: number;
  /** Throttle for each rad/s. */
  private readonly governorGain: number;
  private readonly limiterGain: number;

  constructor(parameters: EngineParameters) {
    this.inertia = parameters.inertia;
    this.idleSpeed = parameters.idleRpm * RPM;
    this.limitSpeed = parameters.limitRpm * RPM;
    this.speeds = Float64Array.from(parameters.curveRpm, (rpm) => rpm * RPM);
    this.torques = Float64Array.from(parameters.curveTorque);
    // Each acts as a damper on the crank, and the clutch needs its share of what a step allows.
    const damping = strongestDamping(this.inertia) / 2;
    const steepest = damping / (Math.max(...this.torques) + parameters.brakingTorque);
    this.drag = Math.min(parameters.brakingTorque / this.limitSpeed, damping);
    this.governorGain = Math.min(1 / (GOVERNOR_BAND * this.idleSpeed), steepest);
    this.limiterGain = Math.min(1 / (LIMITER_BAND * this.limitSpeed), steepest);
  }

  run(): void {
    const { speed, speeds, torques } = this;
    let above = 1;
    while (above < speeds.length - 1 && speeds[above] < speed) above++;
    const below = above - 1;
    const free = (speed - speeds[below]) / (speeds[above] - speeds[below]);
    const fraction = Math.max(0, Math.min(free, 1));
    const drag = this.drag * speed;
    const range = torques[below] + fraction * (torques[above] - torques[below]) + Math.abs(drag);

    const governor = drag / range + (this.idleSpeed - speed) * this.governorGain;
    const limiter = (this.limitSpeed - speed) * this.limiterGain;
    this.throttle = Math.max(0, Math.min(Math.max(this.pedal, governor), limiter, 1));
    this.torque = this.throttle * range - drag;
    this.supply = this.throttle * range * speed;
  }
}
