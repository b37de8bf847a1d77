import { TIME_STEP } from '../../engine/engine.ts';
import { Triple } from '../../math/triple.ts';

/** One direction of the carcass. */
export class Carcass {
  /** Unit vector in the world frame, in the ground's plane. */
  readonly direction = new Triple();
  /** m/s, of the wheel's material at the contact, over the ground. */
  slipSpeed = 0;
  /** N, on the tyre, and what it would be if the tread did not slide. */
  force = 0;
  stuckForce = 0;
  /** m/s per N */
  mobility = 0;
  /** N·s/m: the carcass's resistance to a speed held for one step. */
  readonly impedance: number;
  readonly rootStiffness: number;
  /** The strain that one step adds, for each N by which the force exceeds the spring's. */
  readonly strainPerForce: number;

  constructor(stiffness: number, damping: number) {
    this.rootStiffness = Math.sqrt(stiffness);
    this.impedance = stiffness * TIME_STEP + damping;
    this.strainPerForce = (this.rootStiffness * TIME_STEP) / this.impedance;
  }

  /** Implicit, and so stable however fast the tread slides. */
  solve(): void {
    this.force = this.stuckForce / (1 + this.impedance * this.mobility);
  }
}
