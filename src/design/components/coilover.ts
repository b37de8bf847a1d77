import type { Mesh } from '../../formats/mesh.ts';
import { compose, type Pose } from '../../math/pose.ts';
import {
  cross,
  distance,
  dot,
  lerp,
  normalize,
  perpendicular,
  sub,
  UNIT_X,
  ZERO,
  type Vec3,
} from '../../math/vec3.ts';
import { CHASSIS, meshVisual, paintedVisuals } from '../assembly.ts';
import type { Assembly, DesignPart, Mount, Visual } from '../assembly.ts';
import { damperRodName, type DesignCorner } from '../corner.ts';
import { frameAlong, frameAt } from '../frames.ts';
import { tubeMass } from '../inertia.ts';
import { mapPieces } from '../materials.ts';
import { scaled } from '../mesh/forms.ts';
import { boss, helix, stepped, tube } from '../mesh/shapes.ts';
import { ballMount } from './rod.ts';

interface Coilover {
  /** The eyes on the chassis and on the part that drives it. */
  readonly top: Vec3;
  readonly bottom: Vec3;
  /** That part, and the unit axis about which it turns if it is hinged on the chassis. */
  readonly arm: string;
  readonly hinge?: Vec3;
  /** kg, each with half of the coil. */
  readonly bodyMass: number;
  readonly rodMass: number;
}

// m, on a coilover at least `FULL_LENGTH` long on a full-size car. Others are scaled down.
const FULL_LENGTH = 0.5;
/** From each eye to its spring seat. */
const TOP_SEAT = 0.11;
const BOTTOM_SEAT = 0.075;
const COIL_RADIUS = 0.052;
const WIRE_RADIUS = 0.0095;
const RESERVOIR_OFFSET = 0.094;
const SEAT_RADIUS = COIL_RADIUS + 1.5 * WIRE_RADIUS;
/** The damper body's share of the length between the eyes. */
const BODY_SHARE = 0.55;
const COIL_TURNS = 9;
/** m by which the eyes may miss one plane of the arm's motion, for the body to be hinged. */
const IN_PLANE = 1e-7;

function sizeOf(corner: DesignCorner, { top, bottom }: Coilover): number {
  return Math.min(corner.size, distance(top, bottom) / FULL_LENGTH);
}

/** `span` is the length between the eyes, before scaling by `size`. */
function drawBody(axle: string, frame: Pose, span: number, size: number): Visual[] {
  const barrel = stepped(0.012, [
    [0.016, 0.03],
    [0.033, 0.07],
    [0.029, TOP_SEAT - 0.014],
    [SEAT_RADIUS, TOP_SEAT],
    [0.029, BODY_SHARE * span - 0.015],
    [0.032, BODY_SHARE * span],
  ]);
  const length = (span - TOP_SEAT - BOTTOM_SEAT) * size;
  const [radius, wireRadius] = [COIL_RADIUS * size, WIRE_RADIUS * size];
  const coil = { radius, wireRadius, length, turns: COIL_TURNS };
  const wire = helix(radius, wireRadius, length, COIL_TURNS);
  const reservoir = [
    ...tube(
      [
        [0, 0, 0.045],
        [RESERVOIR_OFFSET, 0, 0.045],
      ],
      0.012,
    ),
    ...boss([RESERVOIR_OFFSET, 0, 0.115], [0, 0, 1], 0.026, 0.18),
  ];
  const seat = compose(frame, frameAt([0, 0, TOP_SEAT * size]));
  const eye = boss(ZERO, UNIT_X, 0.022, 0.036);
  const pieces = { frame: [barrel, eye], bronze: [reservoir] };
  return [
    ...paintedVisuals(
      `${axle}_damper`,
      frame,
      mapPieces(pieces, (mesh) => scaled(mesh, size)),
    ),
    { ...meshVisual(`${axle}_coil`, 'coil', seat, [wire]), coil },
  ];
}

function damperBody(corner: DesignCorner, layout: Coilover, mount: Mount): DesignPart {
  const { top, bottom, bodyMass } = layout;
  const frame = frameAlong(top, sub(bottom, top));
  const size = sizeOf(corner, layout);
  return {
    name: `${corner.name}_damper_body`,
    frame,
    mount,
    mass: tubeMass(bodyMass, top, lerp(top, bottom, BODY_SHARE), 0.035 * size),
    draw: () => drawBody(corner.axle, frame, distance(top, bottom) / size, size),
  };
}

/** `reach` is the shaft's length, before scaling by `size`. */
function drawRod(reach: number, size: number): Mesh[] {
  const shaft = tube([[0, 0, -reach], ZERO], 0.01);
  const seat = stepped(-BOTTOM_SEAT - 0.035, [
    [0.022, -BOTTOM_SEAT],
    [SEAT_RADIUS, -BOTTOM_SEAT + 0.01],
    [0.018, -0.012],
  ]);
  return [shaft, seat, boss(ZERO, UNIT_X, 0.022, 0.036)].map((mesh) => scaled(mesh, size));
}

function damperRod(corner: DesignCorner, layout: Coilover, body: string): DesignPart {
  const { top, bottom, rodMass } = layout;
  const { stiffness, rest, damping, lower, upper } = corner.spring;
  const axis = normalize(sub(bottom, top));
  const frame = frameAlong(bottom, axis);
  const size = sizeOf(corner, layout);
  // Long enough to stay in the body at full droop.
  const reach = ((1 - BODY_SHARE) * distance(top, bottom) + upper) / size + 0.03;
  return {
    name: damperRodName(corner.name),
    frame,
    mount: {
      parent: body,
      type: 'prismatic',
      axis,
      limit: { lower, upper, effort: 0 },
      spring: { stiffness, rest },
      damping,
    },
    mass: tubeMass(rodMass, lerp(top, bottom, BODY_SHARE), bottom, 0.035 * size),
    draw: () => [meshVisual(`${corner.axle}_damper_rod`, 'chrome', frame, drawRod(reach, size))],
  };
}

/**
 * A body and a sliding rod. If both eyes move in one plane, the body is hinged parallel to the arm
 * and the loop is closed in that plane's two directions, which is exact and the least work. Any
 * other coilover has a ball at each end.
 */
export function coilover(corner: DesignCorner, layout: Coilover): Assembly {
  const { top, bottom, arm, hinge } = layout;
  const hinged = hinge && Math.abs(dot(sub(top, bottom), hinge)) < IN_PLANE;
  const mount: Mount = hinged
    ? { parent: CHASSIS, type: 'continuous', axis: hinge }
    : ballMount(corner, CHASSIS);
  const body = damperBody(corner, layout, mount);
  const rod = damperRod(corner, layout, body.name);
  const parts = [body, rod];
  // In the rod's own frame, the eye stays exactly on its line however the file rounds it.
  if (!hinged) return { parts, loops: [{ part1: rod.name, part2: arm, point: bottom }] };
  const across = perpendicular(hinge);
  const axes = [across, cross(hinge, across)];
  return { parts, loops: [{ part1: arm, part2: rod.name, point: bottom, axes }] };
}
