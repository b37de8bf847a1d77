// Drive, brakes and drag: the file's where it gives them, and otherwise scaled to the vehicle.

import { clamp, GRAVITY, mean, sum } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import { USUAL_ASSISTS } from '../assists/describe.ts';
import { describeDriveline } from '../driveline/describe.ts';
import type { Vehicle, Wheel } from '../vehicle.ts';
import type { WheelLayout } from './layout.ts';
import { REFERENCE_RADIUS } from './tyres.ts';

/** g, from rest. */
const LAUNCH = 0.8;
/** Of the acceleration that would lift the front wheels. */
const TIPPING_MARGIN = 0.7;
/** W/kg and m/s, on tyres of the reference radius. They go with the square root of size. */
const SPECIFIC_POWER = 120;
const TOP_SPEED = 40;
const REVERSE_SPEED = 8;
/** Brake torque over what the tyres can take, so that the wheels can lock. */
const BRAKE_RESERVE = 1.5;
/** Added to the front's share of the brakes so that it locks first, which is the stable way. */
const BRAKE_BIAS = 0.05;
/** The body is taken to be as wide as the track and three tyre radii high. */
const DRAG_COEFFICIENT = 0.7;

/** Summed over the driven wheels, except the speed. */
interface HubRatings {
  /** N·m and m/s, the limits. */
  readonly torque: number;
  readonly speed: number;
  /** At the treads: N, and N for each m/s. */
  readonly friction: number;
  readonly damping: number;
}

/** What the joints of the driven wheels allow and take. Exporters write zero for no limit. */
function hubRatings(model: Model, wheels: readonly Wheel[]): HubRatings {
  const driven = wheels.filter((wheel) => !wheel.castor);
  const joints = driven.map((wheel) => model.joints[wheel.joint]);
  const radii = driven.map((wheel) => wheel.tyre.radius);
  return {
    torque: sum(joints.map((joint) => joint.effortLimit || Infinity)),
    speed: Math.min(...joints.map((joint, i) => (joint.velocityLimit || Infinity) * radii[i])),
    friction: sum(joints.map((joint, i) => joint.friction / radii[i])),
    damping: sum(joints.map((joint, i) => joint.damping / radii[i] / radii[i])),
  };
}

export function describePerformance(
  model: Model,
  layout: Pick<WheelLayout, 'axles' | 'wheelbase' | 'track'>,
  wheels: readonly Wheel[],
  mass: number,
  com: Vec3,
): Pick<Vehicle, 'drive' | 'driveline' | 'assists' | 'brakes' | 'aero' | 'hubLosses'> {
  const { axles, wheelbase, track } = layout;
  const radius = wheels.length > 0 ? mean(wheels.map(({ tyre }) => tyre.radius)) : 0;
  const grip = Math.max(0, ...wheels.map(({ tyre }) => tyre.grip));
  const pace = Math.sqrt(radius / REFERENCE_RADIUS);
  const weightTorque = mass * GRAVITY * radius;

  /** The part of the weight on the front axle at a forward acceleration in g, by the lever rule. */
  const frontLoad = (acceleration: number): number =>
    wheelbase > 0 ? (com[0] - axles[axles.length - 1] - acceleration * com[2]) / wheelbase : 0.5;
  /** Middle axles take their part from both ends. */
  const share = (load: number): number => (clamp(load, 0.2, 0.8) * 2) / Math.max(axles.length, 2);
  // A short, tall vehicle would rear up. One with a lone axle leans on its skid.
  const rearing = axles.length > 1 ? Math.abs(com[0] - axles[axles.length - 1]) / com[2] : Infinity;
  const launch = rearing > 0 ? Math.min(LAUNCH, TIPPING_MARGIN * rearing) : LAUNCH;
  const lockingTorque = BRAKE_RESERVE * grip * weightTorque;

  const { drive, brakes, aero } = model.settings;
  const hubs = hubRatings(model, wheels);
  const topSpeed = drive.topSpeed ?? Math.min(TOP_SPEED * pace, hubs.speed);
  // The drive makes up for the hubs' own friction and damping, as far as a brisk pace.
  const losses = hubs.friction + hubs.damping * Math.min(topSpeed, REVERSE_SPEED * pace);
  const wanted = {
    torque: drive.torque ?? Math.min(launch * weightTorque + losses * radius, hubs.torque),
    power: drive.power ?? SPECIFIC_POWER * pace * mass,
    frontShare: drive.frontShare ?? share(frontLoad(launch / 2)),
    topSpeed,
    reverseSpeed: drive.reverseSpeed ?? Math.min(REVERSE_SPEED * pace, hubs.speed),
  };
  return {
    assists: { ...USUAL_ASSISTS, ...model.settings.power?.assists },
    ...describeDriveline(model.settings.power, wanted, wheels),
    brakes: {
      torque: brakes.torque ?? lockingTorque,
      frontShare: brakes.frontShare ?? share(frontLoad(-grip) + BRAKE_BIAS),
      handbrakeTorque: brakes.handbrakeTorque ?? lockingTorque * share(1 - frontLoad(0)),
    },
    hubLosses: { friction: hubs.friction, damping: hubs.damping },
    aero: { dragArea: DRAG_COEFFICIENT * track * 3 * radius, downforceArea: 0, ...aero },
  };
}
