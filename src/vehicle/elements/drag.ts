import type { Loads, Motion } from '../../engine/engine.ts';
import type { AeroParameters } from '../../model/settings.ts';

/** Still air's drag, ½·ρ·CdA·v² against the velocity, at the root body's centre of mass. */
export class Drag {
  /** N·s²/m² */
  private readonly coefficient: number;

  constructor(aero: AeroParameters, airDensity: number) {
    this.coefficient = 0.5 * airDensity * aero.dragArea;
  }

  apply({ velocity }: Motion, { force }: Loads): void {
    const x = velocity[0];
    const y = velocity[1];
    const z = velocity[2];
    const damping = this.coefficient * Math.sqrt(x * x + y * y + z * z);
    force[0] -= damping * x;
    force[1] -= damping * y;
    force[2] -= damping * z;
  }
}
