import { fromAxisAngle } from '../../math/quat.ts';
import { addScaled, scale, UNIT_X } from '../../math/vec3.ts';
import { cylinder, type Part, type Solid } from '../assembly.ts';
import { uprightName, wheelName, type Corner } from '../corner.ts';
import { bodyMass } from '../inertia.ts';
import type { Design } from '../table.ts';

/** A wheel whose y axis is its axle, pointing left on both sides: positive spin rolls forward. */
export function wheel(design: Design, corner: Corner): Part {
  const { radius, width } = design.tyre;
  const { mass, spinInertia, tiltInertia, rimRadius } = design.wheel;
  const centre = corner.points.wheelCentre;
  const axis = scale(corner.outward, Math.sign(corner.outward[1]));
  const frame = { position: centre, quaternion: fromAxisAngle(UNIT_X, Math.asin(axis[2])) };
  const disc = (size: number, inner: number, outer: number): Solid =>
    cylinder(
      addScaled(centre, corner.outward, inner),
      addScaled(centre, corner.outward, outer),
      size,
    );
  const tyre = disc(radius, -width / 2, width / 2);
  return {
    name: wheelName(corner.name),
    frame,
    mount: { parent: uprightName(corner.name), type: 'continuous', axis },
    mass: bodyMass(mass, frame, [tiltInertia, spinInertia, tiltInertia]),
    visuals: [
      { ...tyre, material: 'rubber' },
      { ...disc(rimRadius, 0, width / 2 + 0.005), material: 'alloy' },
    ],
    collisions: [tyre],
  };
}
