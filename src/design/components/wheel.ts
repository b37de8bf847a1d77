import type { Pose } from '../../math/pose.ts';
import { fromAxisAngle, multiply } from '../../math/quat.ts';
import { addScaled, scale, UNIT_X, UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import { cylinder, paintedVisuals, type DesignPart, type Visual } from '../assembly.ts';
import { wheelName, type DesignCorner } from '../corner.ts';
import { facing } from '../frames.ts';
import { bodyMass } from '../inertia.ts';
import { block } from '../mesh/forms.ts';
import type { DesignTable } from '../table.ts';
import { brakeDisc, wheelPieces, type WheelSize } from './wheel-meshes.ts';

type TyreSize = Pick<DesignTable['tyre'], 'radius' | 'width'>;

function sizeOf({ tyre, wheel: { rimRadius } }: DesignTable): WheelSize {
  return { radius: tyre.radius, width: tyre.width, rimRadius };
}

/** z points away from the car and x forward, on both sides. */
function hubFrame(corner: DesignCorner): Pose {
  return facing(corner.points.wheelCentre, corner.outward, [0, 0, -corner.outward[1]]);
}

export function wheelVisuals(design: DesignTable, corner: DesignCorner): Visual[] {
  const { label, style } = design.body;
  const pieces = wheelPieces(sizeOf(design), label, style !== 'formula');
  return paintedVisuals('wheel', hubFrame(corner), pieces);
}

/** The brake caliper, which goes on the upright behind the axle. */
export function caliper(design: DesignTable, corner: DesignCorner): Visual[] {
  const { radius, offset } = brakeDisc(sizeOf(design));
  const jaws = block([-0.92 * radius, 0, offset], [0.42 * radius, radius, 0.06], 0.25);
  const lug = block([-0.55 * radius, 0, offset - 0.06], [0.9 * radius, 0.4 * radius, 0.07]);
  return paintedVisuals('caliper', hubFrame(corner), { red: [jaws], frame: [lug] });
}

/** A wheel whose y axis is its axle, pointing left on both sides: positive spin rolls forward. */
export function wheel(
  design: Pick<DesignTable, 'wheel'> & { tyre: TyreSize },
  corner: DesignCorner,
): DesignPart {
  const { radius, width } = design.tyre;
  const { mass, spinInertia, tiltInertia } = design.wheel;
  const centre = corner.points.wheelCentre;
  const axis = scale(corner.outward, Math.sign(corner.outward[1]));
  const toe = fromAxisAngle(UNIT_Z, Math.atan2(-axis[0], axis[1]));
  const camber = fromAxisAngle(UNIT_X, Math.asin(axis[2]));
  const frame = { position: centre, quaternion: multiply(toe, camber) };
  const face = (side: number): Vec3 => addScaled(centre, corner.outward, (side * width) / 2);
  return {
    name: wheelName(corner.name),
    frame,
    mount: { parent: corner.carrier, type: 'continuous', axis },
    mass: bodyMass(mass, frame, [tiltInertia, spinInertia, tiltInertia]),
    draw: () => [],
    collisions: [cylinder(face(-1), face(1), radius)],
  };
}
