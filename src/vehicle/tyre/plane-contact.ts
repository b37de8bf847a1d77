// A tread on a plane, in closed form: the whole contact on flat ground, and the stand-in on other
// ground for a wheel that leans far over or is buried.

import { createVector, type Vector } from '../../math/packed.ts';
import type { GroundSample } from '../../world/ground.ts';
import type { Disc } from './disc.ts';
import type { Patch } from './patch.ts';
import type { RadialSpring } from './radial.ts';
import type { Tread } from './tread.ts';

const ORIGIN = createVector();

export class PlaneContact {
  /** Results of `measure`. The sine of the camber, towards the axis. */
  sinCamber = 0;
  /** m along the normal: of the centre above the plane, and of a middle slice into it. */
  height = 0;
  depth = 0;
  /** m along the axis, from a slice to the point of the axis that lies over its contact. */
  overhang = 0;

  private readonly tread: Tread;
  private readonly disc: Disc;
  private readonly spring: RadialSpring;

  constructor(tread: Tread, disc: Disc, spring: RadialSpring) {
    this.tread = tread;
    this.disc = disc;
    this.spring = spring;
  }

  /** Against the plane that has the height and normal of the sample at the x and y of `point`. */
  measure({ height, normalX, normalY, normalZ }: GroundSample, point: Vector): void {
    const { centre, axis } = this.disc;
    const { radius, rounding } = this.tread;
    const sinCamber = normalX * axis.x + normalY * axis.y + normalZ * axis.z;
    const cosSquared = Math.max(1 - sinCamber * sinCamber, 0);
    // A parabola takes the corner off cos(camber), or a flat wheel would rattle like a coin.
    const widestSquared = Math.max(cosSquared, rounding * rounding);
    const reach = radius / Math.sqrt(widestSquared);
    this.sinCamber = sinCamber;
    this.height =
      (centre.x - point[0]) * normalX +
      (centre.y - point[1]) * normalY +
      (centre.z - height) * normalZ;
    this.depth = 0.5 * (cosSquared + widestSquared) * reach - this.height;
    this.overhang = reach * sinCamber;
  }

  /** Fills in `patch` on ground that is all one plane, at rest. `plane` is its sample at the origin. */
  find(plane: GroundSample, patch: Patch): void {
    this.measure(plane, ORIGIN);
    const { spring, sinCamber, height } = this;
    const { axis, velocity, spin } = this.disc;
    const { offsets } = this.tread;
    const { normalX, normalY, normalZ } = plane;
    // m/s at which the centre leaves the plane, and the more for each metre along the axis.
    const rising = velocity.x * normalX + velocity.y * normalY + velocity.z * normalZ;
    const tilting =
      spin.x * (axis.y * normalZ - axis.z * normalY) +
      spin.y * (axis.z * normalX - axis.x * normalZ) +
      spin.z * (axis.x * normalY - axis.y * normalX);

    let depths = 0;
    let pushes = 0;
    let leverage = 0;
    for (let slice = 0; slice < offsets.length; slice++) {
      const depth = this.depth - offsets[slice] * sinCamber;
      if (depth <= 0) continue;
      const along = offsets[slice] + this.overhang;
      spring.depth = depth;
      spring.rate = -rising - along * tilting;
      spring.evaluate();
      depths += depth;
      pushes += spring.force;
      leverage += spring.force * along;
    }

    const share = 1 / offsets.length;
    patch.deflection = depths * share;
    patch.load = pushes * share;
    if (pushes === 0) return;
    const along = leverage / pushes;
    const drop = height + along * sinCamber;
    const { arm, normal } = patch;
    arm.x = along * axis.x - drop * normalX;
    arm.y = along * axis.y - drop * normalY;
    arm.z = along * axis.z - drop * normalZ;
    normal.x = normalX;
    normal.y = normalY;
    normal.z = normalZ;
    patch.moment.clear();
    patch.ground = plane;
  }
}
