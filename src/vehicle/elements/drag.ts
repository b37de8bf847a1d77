import type { Loads, Motion } from '../../engine/engine.ts';
import type { AeroParameters } from '../../model/settings.ts';
import type { Body } from '../assists/body.ts';

/**
 * Still air's drag, ½·ρ·CdA·v² against the velocity at the root body's centre of mass, and its
 * downforce, ½·ρ·ClA·v² of the forward speed, along the vehicle's -z.
 */
export class Air {
  /** N of drag and of downforce in the last step. They are only reported. */
  readonly state = new Float64Array(2);
  /** N·s²/m² */
  private readonly dragFactor: number;
  private readonly downforceFactor: number;
  private readonly lead: number;

  /** The downforce acts `lead` metres ahead of the root body's centre of mass. */
  constructor(
    aero: Pick<AeroParameters, 'dragArea' | 'downforceArea'>,
    airDensity: number,
    lead: number,
  ) {
    this.dragFactor = 0.5 * airDensity * aero.dragArea;
    this.downforceFactor = 0.5 * airDensity * aero.downforceArea;
    this.lead = lead;
  }

  apply({ velocity }: Motion, { speed, up, left }: Body, { force, torque }: Loads): void {
    const x = velocity[0];
    const y = velocity[1];
    const z = velocity[2];
    const airspeed = Math.sqrt(x * x + y * y + z * z);
    const damping = this.dragFactor * airspeed;
    const ahead = Math.max(speed, 0);
    const downforce = this.downforceFactor * ahead * ahead;
    force[0] -= damping * x + downforce * up.x;
    force[1] -= damping * y + downforce * up.y;
    force[2] -= damping * z + downforce * up.z;
    const pitching = downforce * this.lead;
    torque[0] += pitching * left.x;
    torque[1] += pitching * left.y;
    torque[2] += pitching * left.z;
    this.state[0] = damping * airspeed;
    this.state[1] = downforce;
  }
}
