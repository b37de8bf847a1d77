import { DEGREE } from '../../math/scalar.ts';
import { addScaled, UNIT_Y, type Vec3 } from '../../math/vec3.ts';
import { CHASSIS, cylinder, meshVisual, type Assembly, type Part } from '../assembly.ts';
import { frameAlong, frameAt, onSide } from '../frames.ts';
import { tubeMass } from '../inertia.ts';
import { extrusion, lathe, stepped, type Point2 } from '../mesh/shapes.ts';
import type { Design } from '../table.ts';

export const RACK = 'rack';
const STEERING_WHEEL = 'steering_wheel';

/** m */
const RIM_RADIUS = 0.16;
const GRIP_RADIUS = 0.015;
/** m. The rack's own limits lie this far past full lock, so that only one stop acts at a time. */
const RACK_OVERRUN = 0.002;

function steeringWheel(design: Design, lock: number): Part {
  const { wheelCentre, columnTiltDeg, wheelMass, effort } = design.steering;
  const tilt = columnTiltDeg * DEGREE;
  // Towards the driver, who then sees a positive angle as a turn to the left.
  const axis: Vec3 = [-Math.cos(tilt), 0, Math.sin(tilt)];
  const frame = frameAlong(wheelCentre, axis);

  const grip = Array.from({ length: 7 }, (_, i): Point2 => {
    const angle = (Math.PI * i) / 3;
    return [RIM_RADIUS + GRIP_RADIUS * Math.cos(angle), GRIP_RADIUS * Math.sin(angle)];
  });
  const spokes: Point2[] = [
    [-RIM_RADIUS, 0],
    [0, -0.035],
    [RIM_RADIUS, 0],
    [0, 0.035],
  ];
  const column = stepped(-0.3, [
    [0.012, -0.04],
    [0.035, 0.012],
  ]);
  const pieces = [lathe(grip, 24), extrusion(spokes, 0.008), column];
  return {
    name: STEERING_WHEEL,
    frame,
    mount: {
      parent: CHASSIS,
      type: 'revolute',
      axis,
      limit: { lower: -lock, upper: lock, effort },
    },
    mass: tubeMass(
      wheelMass,
      addScaled(wheelCentre, axis, -0.03),
      addScaled(wheelCentre, axis, 0.03),
      0.8 * RIM_RADIUS,
    ),
    visuals: [meshVisual(STEERING_WHEEL, 'rubber', frame, pieces)],
  };
}

/**
 * The steering wheel, and the rack that follows it. `leftLock` is the rack's position (m, + to the
 * left) at full left lock: negative where the tie rods are behind the kingpins.
 */
export function steering(design: Design, leftLock: number): Assembly {
  const { rackMass, pinionRadius } = design.steering;
  const left = design.front.points.tieRodInner;
  const right = onSide(left, -1);
  const limit = Math.abs(leftLock) + RACK_OVERRUN;
  const rack: Part = {
    name: RACK,
    frame: frameAt(onSide(left, 0)),
    mount: {
      parent: CHASSIS,
      type: 'prismatic',
      axis: UNIT_Y,
      limit: { lower: -limit, upper: limit, effort: 0 },
      mimic: { leader: STEERING_WHEEL, multiplier: Math.sign(leftLock) * pinionRadius },
    },
    mass: tubeMass(rackMass, right, left, 0.02),
    visuals: [{ ...cylinder(right, left, 0.014), material: 'chrome' }],
  };
  return { parts: [steeringWheel(design, Math.abs(leftLock) / pinionRadius), rack], loops: [] };
}
