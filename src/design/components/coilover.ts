import { compose } from '../../math/pose.ts';
import {
  cross,
  distance,
  lerp,
  normalize,
  perpendicular,
  sub,
  UNIT_X,
  ZERO,
  type Vec3,
} from '../../math/vec3.ts';
import { CHASSIS, meshVisual, paintedVisuals, type Assembly, type Part } from '../assembly.ts';
import { damperRodName, type Corner } from '../corner.ts';
import { frameAlong, frameAt } from '../frames.ts';
import { tubeMass } from '../inertia.ts';
import { boss, helix, stepped, tube } from '../mesh/shapes.ts';

interface Coilover {
  /** The eyes on the chassis and on the arm. Their line is at right angles to `hinge`. */
  readonly top: Vec3;
  readonly bottom: Vec3;
  /** The part that drives it, and the unit axis about which that part turns. */
  readonly arm: string;
  readonly hinge: Vec3;
  /** kg, each with half of the coil. */
  readonly bodyMass: number;
  readonly rodMass: number;
}

/** m, from each eye to its spring seat. */
const TOP_SEAT = 0.11;
const BOTTOM_SEAT = 0.075;
/** The damper body's share of the length between the eyes. */
const BODY_SHARE = 0.55;
const COIL_RADIUS = 0.052;
const WIRE_RADIUS = 0.0095;
const RESERVOIR_OFFSET = 0.094;
const COIL_TURNS = 9;
const SEAT_RADIUS = COIL_RADIUS + 1.5 * WIRE_RADIUS;

/** m between the eyes, below which the seats and the coil do not fit. */
export const SHORTEST_COILOVER = TOP_SEAT + BOTTOM_SEAT + 2 * WIRE_RADIUS * (COIL_TURNS + 1);

function damperBody(corner: Corner, { top, bottom, hinge, bodyMass }: Coilover): Part {
  const frame = frameAlong(top, sub(bottom, top));
  const span = distance(top, bottom);
  const barrel = stepped(0.012, [
    [0.016, 0.03],
    [0.033, 0.07],
    [0.029, TOP_SEAT - 0.014],
    [SEAT_RADIUS, TOP_SEAT],
    [0.029, BODY_SHARE * span - 0.015],
    [0.032, BODY_SHARE * span],
  ]);
  const length = span - TOP_SEAT - BOTTOM_SEAT;
  const coil = { radius: COIL_RADIUS, wireRadius: WIRE_RADIUS, length, turns: COIL_TURNS };
  const wire = helix(COIL_RADIUS, WIRE_RADIUS, length, COIL_TURNS);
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
  const seat = compose(frame, frameAt([0, 0, TOP_SEAT]));
  const eye = boss(ZERO, UNIT_X, 0.022, 0.036);
  return {
    name: `${corner.name}_damper_body`,
    frame,
    mount: { parent: CHASSIS, type: 'continuous', axis: hinge },
    mass: tubeMass(bodyMass, top, lerp(top, bottom, BODY_SHARE), 0.035),
    visuals: [
      ...paintedVisuals(`${corner.axle}_damper`, frame, {
        frame: [barrel, eye],
        bronze: [reservoir],
      }),
      { ...meshVisual(`${corner.axle}_coil`, 'coil', seat, [wire]), coil },
    ],
  };
}

function damperRod(corner: Corner, { top, bottom, rodMass }: Coilover, body: string): Part {
  const { stiffness, rest, damping, lower, upper } = corner.spring;
  const axis = normalize(sub(bottom, top));
  const frame = frameAlong(bottom, axis);
  // Long enough to stay in the body at full droop.
  const reach = (1 - BODY_SHARE) * distance(top, bottom) + upper + 0.03;
  const shaft = tube([[0, 0, -reach], ZERO], 0.01);
  const seat = stepped(-BOTTOM_SEAT - 0.035, [
    [0.022, -BOTTOM_SEAT],
    [SEAT_RADIUS, -BOTTOM_SEAT + 0.01],
    [0.018, -0.012],
  ]);
  const eye = boss(ZERO, UNIT_X, 0.022, 0.036);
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
    mass: tubeMass(rodMass, lerp(top, bottom, BODY_SHARE), bottom, 0.035),
    visuals: [meshVisual(`${corner.axle}_damper_rod`, 'chrome', frame, [shaft, seat, eye])],
  };
}

/**
 * A hinged body and a sliding rod. The body's hinge is parallel to the arm's, so both eyes move in
 * one plane and closing the loop in that plane's two directions is exact.
 */
export function coilover(corner: Corner, layout: Coilover): Assembly {
  const body = damperBody(corner, layout);
  const rod = damperRod(corner, layout, body.name);
  const across = perpendicular(layout.hinge);
  const axes = [across, cross(layout.hinge, across)];
  return {
    parts: [body, rod],
    loops: [{ part1: layout.arm, part2: rod.name, point: layout.bottom, axes }],
  };
}
