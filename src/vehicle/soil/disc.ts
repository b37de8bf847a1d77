import type { Motion } from '../../engine/engine.ts';
import { Triple } from '../../math/triple.ts';

/** Where a tyre is and how it moves, in the world frame. */
export class Disc {
  /** m, the middle of the tyre, and that less its body's centre of mass. */
  readonly centre = new Triple();
  readonly fromMassCentre = new Triple();
  /** The unit spin axis. */
  readonly axis = new Triple();
  /** m/s of the centre, and rad/s. */
  readonly velocity = new Triple();
  readonly spin = new Triple();

  private readonly motion: Motion;
  private readonly body: number;
  private readonly centreInBody = new Triple();
  private readonly axisInBody = new Triple();

  /** `centre` (m, from the centre of mass) and `axis` are in the body's axes. */
  constructor(motion: Motion, body: number, centre: readonly number[], axis: readonly number[]) {
    this.motion = motion;
    this.body = body;
    this.centreInBody.read(centre, 0);
    this.axisInBody.read(axis, 0);
  }

  follow(): void {
    const { position, rotation, velocity, angularVelocity } = this.motion;
    const { body, centre, fromMassCentre: arm, spin } = this;
    this.axis.rotate(this.axisInBody, rotation, body);
    arm.rotate(this.centreInBody, rotation, body);
    spin.read(angularVelocity, body);
    const at = 3 * body;
    centre.x = position[at] + arm.x;
    centre.y = position[at + 1] + arm.y;
    centre.z = position[at + 2] + arm.z;
    this.velocity.x = velocity[at] + spin.y * arm.z - spin.z * arm.y;
    this.velocity.y = velocity[at + 1] + spin.z * arm.x - spin.x * arm.z;
    this.velocity.z = velocity[at + 2] + spin.x * arm.y - spin.y * arm.x;
  }
}
