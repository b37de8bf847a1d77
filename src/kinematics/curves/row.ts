// The figures of one pose of an axle. Each key names its unit, as it does in files and reports.

import { atan, atan2, tan } from '../../math/elementary.ts';
import { DEGREE } from '../../math/scalar.ts';
import { add, addScaled, cross, dot, length, normalize, reject, sub } from '../../math/vec3.ts';
import { UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import type { AxleState, BenchAxle, WheelView } from './axle.ts';
import type { Line, Screw } from './corner.ts';

/** A figure that the model cannot give is absent. */
export type CurveRow = Readonly<Record<string, number | undefined>>;

const MM = 0.001;
/** Ackermann's percentage is 0/0 straight ahead. */
const LEAST_STEER = 0.05 * DEGREE;

function inUnits(value: number | undefined, unit: number): number | undefined {
  return value !== undefined && Number.isFinite(value) ? value / unit : undefined;
}

/** rad, positive with the top of the wheel leaning out. */
function camberTo(up: Vec3, { direction }: Line): number {
  return -atan2(dot(direction, up), length(reject(direction, up)));
}

function toeIn({ direction: [x, y] }: Line): number {
  return atan2(x, Math.abs(y));
}

/** The lowest point of the wheel's middle plane. */
function contactOf({ spindle, radius }: WheelView, up: Vec3): Vec3 | undefined {
  if (radius === undefined) return undefined;
  return addScaled(spindle.point, normalize(reject(up, spindle.direction)), -radius);
}

function velocityAt({ spin, velocity }: Screw, centre: Vec3, point: Vec3): Vec3 {
  return add(velocity, cross(spin, sub(point, centre)));
}

/** Where the normals to the two contact patches' paths meet, seen from the front. */
function rollCentre({ wheels, up }: AxleState): CurveRow {
  const [a, b] = wheels.map((wheel) => contactOf(wheel, up));
  if (!a || !b) return {};
  const u = velocityAt(wheels[0].rolling, wheels[0].spindle.point, a);
  const v = velocityAt(wheels[1].rolling, wheels[1].spindle.point, b);
  const span: Vec3 = [0, b[1] - a[1], b[2] - a[2]];
  const normal: Vec3 = [0, u[2], -u[1]];
  // Normals that lie along one line meet everywhere on it. The middle is the usual answer.
  const coincide = Math.abs(dot(normal, v)) < 1e-9 && Math.abs(dot(span, v)) < 1e-9;
  const reach = coincide ? span[1] / 2 / normal[1] : dot(span, v) / dot(normal, v);
  const fromMiddle = addScaled(addScaled([0, 0, 0], normal, reach), span, -0.5);
  return {
    roll_centre_height_mm: inUnits(dot(fromMiddle, up), MM),
    roll_centre_lateral_mm: inUnits(fromMiddle[1] * up[2] - fromMiddle[2] * up[1], MM),
  };
}

function trackOf({ wheels, up }: AxleState): number {
  const [a, b] = wheels.map((wheel) => contactOf(wheel, up) ?? wheel.spindle.point);
  return Math.abs(a[1] - b[1]);
}

function kingpinFigures(axle: BenchAxle, state: AxleState, kingpin?: Line): CurveRow {
  if (!kingpin) return {};
  const { up, wheels } = state;
  const [x, y, z] = kingpin.direction;
  const { side } = axle.corner.hub;
  const angles = {
    caster_deg: atan2(-x, z) / DEGREE,
    kingpin_deg: atan2(-side * y, z) / DEGREE,
  };
  const contact = contactOf(wheels[0], up);
  if (!contact) return angles;
  const drop = dot(sub(contact, kingpin.point), up) / dot(kingpin.direction, up);
  const lead = sub(addScaled(kingpin.point, kingpin.direction, drop), contact);
  const outboard = normalize(reject(wheels[0].spindle.direction, up));
  return {
    ...angles,
    scrub_radius_mm: -dot(lead, outboard) / MM,
    trail_mm: (side * dot(lead, cross(outboard, up))) / MM,
  };
}

/**
 * By virtual work, a force along the road holds up the body by the slope of the path on which it
 * acts. Brakes on the upright act at the contact patch, and a drive shaft at the wheel's centre.
 * A live axle takes the drive's torque itself, so there the drive too acts at the contact patch.
 */
function antiFigures({ subject, corner }: BenchAxle, state: AxleState): CurveRow {
  if (!corner.bench.sprung) return {};
  const [wheel] = state.wheels;
  const screw = corner.screw(state.stance, 1);
  const contact = contactOf(wheel, state.up);
  const slopeOf = ([x, , z]: Vec3): number => (subject.front ? x : -x) / z;
  const braking = contact ? slopeOf(velocityAt(screw, wheel.spindle.point, contact)) : NaN;
  const driving = corner.onBeam ? braking : slopeOf(screw.velocity);
  const { wheelbase = NaN, centreOfMassZ = NaN, brakeShare = NaN, driveShare = NaN } = subject;
  const leverage = wheelbase / (centreOfMassZ - (contact?.[2] ?? NaN));
  return {
    anti_dive_pct: inUnits(brakeShare * braking * leverage, 0.01),
    anti_squat_pct: inUnits(driveShare * driving * leverage, 0.01),
    anti_dive_deg: contact && atan(braking) / DEGREE,
    anti_squat_deg: inUnits(atan(driving), DEGREE),
  };
}

function springFigures({ corner }: BenchAxle, { stance }: AxleState): CurveRow {
  const springing = corner.springing(stance);
  const slides = corner.bench.model.joints[corner.hub.springJoint ?? -1]?.type === 'prismatic';
  return {
    shock_length_mm: inUnits(corner.shockLength(stance), MM),
    shock_travel_mm: slides ? inUnits(springing?.compression, MM) : undefined,
    motion_ratio: slides ? springing?.ratio : undefined,
    wheel_rate_n_per_mm: inUnits(springing?.wheelRate || undefined, 1 / MM),
  };
}

/** Ideally cot(outer) - cot(inner) is the distance between the kingpins over the wheelbase. */
function steerFigures(
  axle: BenchAxle,
  state: AxleState,
  straight: AxleState,
  kingpin?: Line,
): CurveRow {
  const { side } = axle.corner.hub;
  const [own, far] = [-side, side].map(
    (sign, i) => sign * (toeIn(state.wheels[i].spindle) - toeIn(straight.wheels[i].spindle)),
  );
  const angles = { steer_deg: own / DEGREE, opposite_steer_deg: far / DEGREE };
  const { wheelbase } = axle.subject;
  if (wheelbase === undefined || Math.abs(own) < LEAST_STEER || own * far <= 0) return angles;
  const [inner, outer] = (own * side > 0 ? [own, far] : [far, own]).map(Math.abs);
  const centre = state.wheels[0].spindle.point;
  const offset = kingpin ? length(reject(sub(centre, kingpin.point), kingpin.direction)) : 0;
  const ideal = atan(1 / (1 / tan(inner) + (axle.track - 2 * offset) / wheelbase));
  return { ...angles, ackermann_pct: (100 * (inner - outer)) / (inner - ideal) };
}

export const BALL_PREFIX = 'ball_';

function ballFigures({ corner }: BenchAxle, { stance }: AxleState): CurveRow {
  const tilts = corner.anatomy.balls.map((ball): [string, number] => [
    `${BALL_PREFIX}${ball.name}_deg`,
    corner.tilt(stance, ball) / DEGREE,
  ]);
  if (tilts.length === 0) return {};
  const worst = Math.max(...tilts.map(([, tilt]) => tilt));
  return { worst_ball_deg: worst, ...Object.fromEntries(tilts) };
}

/** `straight` is the same travel and roll without steering; `level` has none of the three. */
export function rowOf(
  axle: BenchAxle,
  state: AxleState,
  straight: AxleState,
  level: AxleState,
): CurveRow {
  const { travel, roll, steering } = state.attitude;
  const { spindle } = state.wheels[0];
  const input = axle.subject.steering;
  const kingpin = axle.corner.steeringAxis(state.stance);
  const wheelTravel = roll === 0 ? travel : state.stance.travels[0];
  // Rounded so that 35 mm, which is no exact number of metres, comes back as 35.
  const asked = (value: number, unit: number): number => Number((value / unit).toFixed(9)) + 0;
  return {
    travel_mm: asked(wheelTravel, MM),
    ...(input?.rack === false
      ? { steering_deg: asked(steering, DEGREE) }
      : { rack_mm: asked(steering, MM) }),
    roll_deg: asked(roll, DEGREE),
    camber_deg: camberTo(UNIT_Z, spindle) / DEGREE,
    camber_to_road_deg: camberTo(state.up, spindle) / DEGREE,
    toe_in_deg: toeIn(spindle) / DEGREE,
    ...kingpinFigures(axle, state, kingpin),
    ...(axle.corner.bench.sprung && rollCentre(state)),
    track_change_mm: (trackOf(state) - trackOf(level)) / MM,
    ...springFigures(axle, state),
    ...antiFigures(axle, state),
    ...(input && steerFigures(axle, state, straight, kingpin)),
    wheel_x_mm: spindle.point[0] / MM,
    wheel_y_mm: spindle.point[1] / MM,
    wheel_z_mm: spindle.point[2] / MM,
    ...ballFigures(axle, state),
  };
}
