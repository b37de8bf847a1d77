import type { Loads, Motion } from '../../engine/engine.ts';
import type { AeroParameters } from '../../model/settings.ts';

/** Still air's drag, ½·ρ·CdA·v² against the velocity, at the root body's centre of mass. */
export class Drag {
  /** N·s²/m² */
  private readonly coefficient: number;

  constructor(aero: AeroParameters, airDensity: number) {
    this.coefficient = 0.5 * airDensity * aero.dragArea;
  }

  apply(motion: Motion, loads: Loads): void {
    const v = motion.velocity;
    const speed = Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    for (let axis = 0; axis < 3; axis++) loads.force[axis] -= this.coefficient * speed * v[axis];
  }
}
