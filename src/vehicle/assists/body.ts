import type { Motion } from '../../engine/engine.ts';
import { rotate } from '../../math/quat.ts';
import { Triple } from '../../math/triple.ts';
import { UNIT_X, UNIT_Y } from '../../math/vec3.ts';
import type { Vehicle } from '../vehicle.ts';

/** The root body's motion in the vehicle's terms, worked out once a step. */
export class Body {
  /** The vehicle's axes, in the world frame. */
  readonly forward = new Triple();
  readonly left = new Triple();
  readonly up = new Triple();
  /** m/s of its centre of mass along `forward` and `left`, and rad/s about `up`. */
  speed = 0;
  sideSpeed = 0;
  yawRate = 0;
  private readonly forwardInBody = new Triple();
  private readonly leftInBody = new Triple();

  constructor({ frame }: Pick<Vehicle, 'frame'>) {
    this.forwardInBody.read(rotate(frame.quaternion, UNIT_X), 0);
    this.leftInBody.read(rotate(frame.quaternion, UNIT_Y), 0);
  }

  follow({ rotation, velocity, angularVelocity: spin }: Motion): void {
    const { forward, left, up } = this;
    forward.rotate(this.forwardInBody, rotation, 0);
    left.rotate(this.leftInBody, rotation, 0);
    up.x = forward.y * left.z - forward.z * left.y;
    up.y = forward.z * left.x - forward.x * left.z;
    up.z = forward.x * left.y - forward.y * left.x;
    this.speed = velocity[0] * forward.x + velocity[1] * forward.y + velocity[2] * forward.z;
    this.sideSpeed = velocity[0] * left.x + velocity[1] * left.y + velocity[2] * left.z;
    this.yawRate = spin[0] * up.x + spin[1] * up.y + spin[2] * up.z;
  }
}
