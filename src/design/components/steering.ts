import type { Mesh } from '../../formats/mesh.ts';
import { fromAxisAngle } from '../../math/quat.ts';
import { DEGREE } from '../../math/scalar.ts';
import { add, addScaled, distance, sub, UNIT_Y, UNIT_Z, ZERO, type Vec3 } from '../../math/vec3.ts';
import { CHASSIS, meshVisual, paintedVisuals } from '../assembly.ts';
import type { Assembly, DesignPart, Mount, Visual } from '../assembly.ts';
import { ELBOW } from '../body/cockpit.ts';
import { RACK_HOUSING } from '../body/powertrain.ts';
import { facing, frameAlong, onSide } from '../frames.ts';
import { tubeMass } from '../inertia.ts';
import type { Pieces } from '../materials.ts';
import { block, ellipsoid } from '../mesh/forms.ts';
import { boss, lathe, placed, stepped, tube, type Point2 } from '../mesh/shapes.ts';
import type { DesignTable } from '../table.ts';
import { bellows } from './drive-shaft.ts';
import { freeRack, RACK, rackEndOf } from './rack.ts';

const STEERING_WHEEL = 'steering_wheel';

/** m */
const RIM_RADIUS = 0.16;
const GRIP_RADIUS = 0.015;
/** m along the rim, from the middle of a hand. */
const FINGERS = [-0.032, -0.011, 0.011, 0.032];
/** m. The rack's own limits lie this far past full lock, so that only one stop acts at a time. */
const RACK_OVERRUN = 0.002;

function wheelInHands(): Pieces {
  const grip = Array.from({ length: 11 }, (_, i): Point2 => {
    const angle = (Math.PI * i) / 5;
    return [RIM_RADIUS + GRIP_RADIUS * Math.cos(angle), GRIP_RADIUS * Math.sin(angle)];
  });
  // In these meshes, x points to the top of the wheel.
  const spoke = (angle: number): Mesh =>
    placed(block([RIM_RADIUS / 2, 0, -0.004], [RIM_RADIUS, 0.034, 0.007]), {
      position: ZERO,
      quaternion: fromAxisAngle(UNIT_Z, angle * DEGREE),
    });
  const column = stepped(-0.3, [
    [0.016, -0.04],
    [0.035, 0.012],
  ]);
  const gloves = [1, -1].flatMap((side) => [
    ellipsoid([-0.005, side * (RIM_RADIUS + 0.008), 0.024], [0.044, 0.026, 0.042]),
    ...FINGERS.map((x) => ellipsoid([x, side * RIM_RADIUS, -0.002], [0.012, 0.029, 0.027])),
    ellipsoid([0.03, side * (RIM_RADIUS - 0.022), 0.022], [0.026, 0.013, 0.013]),
  ]);
  return {
    rubber: [lathe(grip, 32), column],
    frame: [90, 180, 270].map(spoke),
    accent: [
      boss([RIM_RADIUS, 0, 0], UNIT_Y, 1.1 * GRIP_RADIUS, 0.025),
      boss([0, 0, 0.012], UNIT_Z, 0.02, 0.006),
    ],
    red: gloves,
  };
}

function steeringWheel(design: DesignTable, lock: number): DesignPart {
  const { wheelCentre, columnTiltDeg, wheelMass, effort } = design.steering;
  const tilt = columnTiltDeg * DEGREE;
  // Towards the driver, who then sees a positive angle as a turn to the left.
  const axis: Vec3 = [-Math.cos(tilt), 0, Math.sin(tilt)];
  const frame = frameAlong(wheelCentre, axis);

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
    draw: () => paintedVisuals(STEERING_WHEEL, facing(wheelCentre, axis, UNIT_Y), wheelInHands()),
  };
}

/**
 * The steering wheel, and the rack that follows it. `leftLock` is the rack's position (m, + to the
 * left) at full left lock: negative where the tie rods are behind the kingpins.
 */
export function steering(design: DesignTable, leftLock: number): Assembly {
  const { rackMass, pinionRadius } = design.steering;
  const limit = Math.abs(leftLock) + RACK_OVERRUN;
  const rack = freeRack(design.front.points.tieRodInner, rackMass);
  const mount: Mount = {
    ...rack.mount,
    limit: { lower: -limit, upper: limit, effort: 0 },
    mimic: { leader: STEERING_WHEEL, multiplier: Math.sign(leftLock) * pinionRadius },
  };
  const wheel = steeringWheel(design, Math.abs(leftLock) / pinionRadius);
  return { parts: [wheel, { ...rack, mount }], loops: [] };
}

/** What reaches from the chassis to the steering: the rack's gaiters and the driver's forearms. */
export function steeringSpans(design: DesignTable): Visual[] {
  const { wheelCentre } = design.steering;
  return [1, -1].flatMap((side): Visual[] => {
    const rackEnd = onSide(rackEndOf(design.front.points.tieRodInner), side);
    const [housing, collar] = [onSide(rackEnd, RACK_HOUSING), onSide(rackEnd, 0.93)];
    const gaiter = bellows(distance(housing, collar), 0.03, 0.024, 6);
    const elbow = add(wheelCentre, onSide(ELBOW, side));
    const hand = add(wheelCentre, [-0.02, side * RIM_RADIUS, 0]);
    const forearm = tube([ZERO, [0, 0, distance(elbow, hand)]], [0.045, 0.028]);
    return [
      {
        ...meshVisual('rack_gaiter', 'rubber', frameAlong(housing, sub(collar, housing)), [gaiter]),
        span: { part: RACK, point: collar },
      },
      {
        ...meshVisual('forearm', 'suit', frameAlong(elbow, sub(hand, elbow)), [forearm]),
        span: { part: STEERING_WHEEL, point: hand },
      },
    ];
  });
}
