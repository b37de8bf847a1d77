// Ground that is a plane of its own under each wheel, and that can be raised, moved and tilted there.

import { dot, normalize, sub, type Vec3 } from '../math/vec3.ts';
import { createGroundSample, type Ground, type GroundSample } from '../world/ground.ts';

export class WheelPad {
  /** m, m/s upwards, and m of rise for each m along `Road.ahead`: what is added to the real ground. */
  height = 0;
  rate = 0;
  slope = 0;
  /** The real ground, and the point of it that `slope` tilts about. */
  readonly ground: GroundSample = createGroundSample();
  readonly point: Vec3;
  readonly normal: Vec3;

  /** The tangent plane of the ground under `place`. */
  constructor(ground: Ground, [x, y, z]: Vec3) {
    ground.sample(x, y, z, this.ground);
    const { height, normalX, normalY, normalZ } = this.ground;
    this.point = [x, y, height];
    this.normal = [normalX, normalY, normalZ];
  }
}

export class PaddedRoad implements Ground {
  pads: readonly WheelPad[] = [];
  /** A level unit vector. */
  ahead: Vec3 = [1, 0, 0];

  height(x: number, y: number): number {
    const pad = this.padAt(x, y);
    if (!pad) return -1e6;
    const [gx, gy] = this.gradientOf(pad);
    return pad.point[2] + gx * (x - pad.point[0]) + gy * (y - pad.point[1]) + pad.height;
  }

  sample(x: number, y: number, _z: number, out: GroundSample): void {
    const pad = this.padAt(x, y);
    const [gx, gy] = pad ? this.gradientOf(pad) : [0, 0];
    Object.assign(out, pad?.ground ?? createGroundSample());
    [out.normalX, out.normalY, out.normalZ] = normalize([-gx, -gy, 1]);
    out.height = this.height(x, y);
    out.velocityZ += pad?.rate ?? 0;
  }

  private gradientOf({ normal, slope }: WheelPad): number[] {
    return [0, 1].map((axis) => slope * this.ahead[axis] - normal[axis] / normal[2]);
  }

  private padAt(x: number, y: number): WheelPad | undefined {
    const far = ({ point }: WheelPad): number => {
      const gap = sub(point, [x, y, point[2]]);
      return dot(gap, gap);
    };
    return this.pads.reduce((best, pad) => (far(pad) < far(best) ? pad : best), this.pads[0]);
  }
}
