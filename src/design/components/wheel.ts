import type { Pose } from '../../math/pose.ts';
import { fromAxisAngle } from '../../math/quat.ts';
import { addScaled, scale, UNIT_X, type Vec3 } from '../../math/vec3.ts';
import { cylinder, paintedVisuals, type Part, type Visual } from '../assembly.ts';
import { uprightName, wheelName, type Corner } from '../corner.ts';
import { facing } from '../frames.ts';
import { bodyMass } from '../inertia.ts';
import { block } from '../mesh/forms.ts';
import type { Design } from '../table.ts';
import { brakeDisc, wheelPieces, type WheelSize } from './wheel-meshes.ts';

function sizeOf({ tyre, wheel: { rimRadius } }: Design): WheelSize {
  return { radius: tyre.radius, width: tyre.width, rimRadius };
}

/** z points away from the car and x forward, on both sides. */
function hubFrame(corner: Corner): Pose {
  return facing(corner.points.wheelCentre, corner.outward, [0, 0, -corner.outward[1]]);
}

export function wheelVisuals(design: Design, corner: Corner): Visual[] {
  return paintedVisuals('wheel', hubFrame(corner), wheelPieces(sizeOf(design), design.body.label));
}

/** The brake caliper, which goes on the upright behind the axle. */
export function caliper(design: Design, corner: Corner): Visual[] {
  const { radius, offset } = brakeDisc(sizeOf(design));
  const jaws = block([-0.92 * radius, 0, offset], [0.42 * radius, radius, 0.06], 0.25);
  const lug = block([-0.55 * radius, 0, offset - 0.06], [0.9 * radius, 0.4 * radius, 0.07]);
  return paintedVisuals('caliper', hubFrame(corner), { red: [jaws], frame: [lug] });
}

/** A wheel whose y axis is its axle, pointing left on both sides: positive spin rolls forward. */
export function wheel(design: Design, corner: Corner): Part {
  const { radius, width } = design.tyre;
  const { mass, spinInertia, tiltInertia } = design.wheel;
  const centre = corner.points.wheelCentre;
  const axis = scale(corner.outward, Math.sign(corner.outward[1]));
  const frame = { position: centre, quaternion: fromAxisAngle(UNIT_X, Math.asin(axis[2])) };
  const face = (side: number): Vec3 => addScaled(centre, corner.outward, (side * width) / 2);
  return {
    name: wheelName(corner.name),
    frame,
    mount: { parent: uprightName(corner.name), type: 'continuous', axis },
    mass: bodyMass(mass, frame, [tiltInertia, spinInertia, tiltInertia]),
    visuals: [],
    collisions: [cylinder(face(-1), face(1), radius)],
  };
}
