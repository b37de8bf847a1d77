// Every number that a car's forces are generated from, worked out from its description.

import { toInner } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { GRAVITY, sum } from '../math/scalar.ts';
import { tidy, UNIT_X, UNIT_Y } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import type { Mechanism } from '../model/weld.ts';
import { Plane } from '../world/flat.ts';
import type { Ground } from '../world/ground.ts';
import { assistsOf, type AssistFigures } from './assists/figures.ts';
import { locksOf } from './driveline/differentials.ts';
import { drivelineOf, type Driveline } from './driveline/driveline.ts';
import { airOf, type Air } from './elements/drag.ts';
import type { HubMotors } from './elements/drive.ts';
import type { Rubbing } from './elements/friction.ts';
import { findHub, handbrakeAxle, torqueShares } from './elements/hubs.ts';
import type { SkidFigures } from './elements/skid-steering.ts';
import { strongestDamping } from './elements/stability.ts';
import { steeringOf, type SteeringFigures } from './elements/steering.ts';
import { jointFigures, type JointFigures } from './joint-figures.ts';
import type { SuspensionParts } from './suspension/parts.ts';
import { surfaceFigures, type SurfaceFigures } from './tyre/patch.ts';
import { tyreOf, type Tyre } from './tyre/tyre.ts';
import type { Vehicle } from './vehicle.ts';

/** A model as a car. */
export interface Description {
  readonly model: Model;
  readonly vehicle: Vehicle;
  /** The model with its fixed and locked joints welded. */
  readonly mechanism: Mechanism;
  /** kg or kg·m² that each of the mechanism's joints meets. */
  readonly inertias: readonly number[];
  readonly parts: SuspensionParts;
}

export interface Conditions {
  /** s and kg/m³ */
  readonly timeStep: number;
  readonly airDensity: number;
  readonly ground: Ground;
  /** Whether the engine solves the dampers of ball joints. */
  readonly engineDampsBalls: boolean;
}

/** `friction` and `inertia` are its hub's. */
export interface WheelFigures extends Rubbing {
  /** Its place among the wheels, its body and hub in the mechanism, and its axle from 0 at the front. */
  readonly wheel: number;
  readonly body: number;
  readonly joint: number;
  readonly axle: number;
  readonly castor: boolean;
  readonly handbraked: boolean;
  /** 1 if the hub's coordinate grows as the car rolls forward, else -1. */
  readonly forward: number;
  /** m: unloaded, and under the mean load. */
  readonly radius: number;
  readonly loadedRadius: number;
  /** Its fraction of the drive, and that while the handbrake frees the rear axle. */
  readonly share: number;
  readonly freedShare: number;
  /** The parts of a hub motor's full torque that the hub's friction takes, and its damping for each m/s. */
  readonly lossAtRest: number;
  readonly lossBySpeed: number;
  /** For each differential that locks: its spin's part in the slip, and 1 if it has one. */
  readonly locks: readonly { readonly weight: number; readonly member: number }[];
  /** N·m at full pedal and at full lever, and the slip ratio that ABS allows. */
  readonly pedalTorque: number;
  readonly leverTorque: number;
  readonly brakingSlip: number;
  /** With skid steering, its tread's gain in speed at full left lock, as a part of the mean. */
  readonly spread: number;
  readonly tyre: Tyre;
}

export interface CarFigures extends JointFigures {
  /** The vehicle's x and y in the root body. */
  readonly frame: { readonly axes: readonly (readonly number[])[] };
  readonly air: Air;
  readonly wheels: readonly WheelFigures[];
  /** A mechanism without wheels has none of the rest. */
  readonly assists?: AssistFigures;
  readonly driveline?: Driveline;
  readonly hubMotors?: HubMotors;
  readonly steering?: SteeringFigures;
  readonly skid?: SkidFigures;
  /** If the ground is one. It is firm unless it is of soil, or takes the tyres' forces. */
  readonly plane?: {
    readonly normal: readonly number[];
    readonly surface: SurfaceFigures;
    readonly isFirm: boolean;
  };
}

function wheelFigures(
  { vehicle, mechanism, inertias }: Description,
  timeStep: number,
): Omit<WheelFigures, 'locks'>[] {
  const { wheels, drive, brakes, assists, skidSteering } = vehicle;
  const hubs = wheels.map((wheel) => findHub(mechanism, wheel));
  const handbraked = hubs.map(({ axle, castor }) => axle === handbrakeAxle(hubs) && !castor);
  const shares = torqueShares(hubs, drive.frontShare);
  const freed = shares.map((share, i) => (handbraked[i] ? 0 : share));
  const pedalShares = torqueShares(hubs, brakes.frontShare);
  const meanLoad = (vehicle.mass * GRAVITY) / wheels.length;
  return wheels.map((wheel, i) => {
    const { joint, forward, axle, radius, friction, damping, castor } = hubs[i];
    const body = mechanism.bodyOfLink[wheel.link];
    const fullTorque = shares[i] * drive.torque || Infinity;
    return {
      wheel: i,
      body,
      joint,
      axle,
      castor,
      handbraked: handbraked[i],
      forward,
      radius,
      loadedRadius: radius - meanLoad / wheel.tyre.radialStiffness,
      friction,
      inertia: inertias[joint],
      share: shares[i],
      freedShare: freed[i] && freed[i] / sum(freed),
      lossAtRest: friction / fullTorque,
      lossBySpeed: damping / radius / fullTorque,
      pedalTorque: pedalShares[i] * brakes.torque,
      leverTorque: handbraked[i] ? brakes.handbrakeTorque / sum(handbraked.map(Number)) : 0,
      brakingSlip: Math.min(assists.absSlip * wheel.tyre.peakSlipRatio, 0.9),
      spread: skidSteering?.spreads[i] ?? 0,
      tyre: tyreOf(wheel, mechanism.model.links[body], mechanism.linkInBody[wheel.link], timeStep),
    };
  });
}

export function planeOf(ground: Ground): CarFigures['plane'] {
  if (!(ground instanceof Plane)) return undefined;
  const { surface } = ground.origin;
  return {
    normal: ground.normal,
    surface: surfaceFigures(surface),
    isFirm: !surface.soil && !('press' in ground),
  };
}

export function carFigures(description: Description, conditions: Conditions): CarFigures {
  const { vehicle, mechanism, inertias } = description;
  const { timeStep } = conditions;
  const [root] = mechanism.model.links;
  const [rootX] = toInner(vehicle.frame, root.com);
  const common = {
    frame: { axes: [UNIT_X, UNIT_Y].map((axis) => tidy(rotate(vehicle.frame.quaternion, axis))) },
    air: airOf(vehicle, conditions.airDensity, rootX),
    ...jointFigures(description, conditions),
  };
  if (vehicle.wheels.length === 0) return { ...common, wheels: [] };

  const { drive, driveline, steering, skidSteering } = vehicle;
  const wheels = wheelFigures(description, timeStep);
  const shafts = wheels.map((wheel, i) => ({ left: vehicle.wheels[i].side === 'left', ...wheel }));
  const locks = driveline ? locksOf(driveline, shafts) : [];
  const bands = wheels.map(
    ({ share, radius, inertia }) =>
      (share * drive.torque * radius) / strongestDamping(inertia, timeStep),
  );
  const treadMasses = wheels.flatMap(({ castor, inertia, radius }) =>
    castor ? [] : inertia / (radius * radius),
  );
  const onJoint = (own: number): { joint: number; mostDamping: number } => {
    const joint = mechanism.jointIndex[own];
    return { joint, mostDamping: strongestDamping(inertias[joint], timeStep) };
  };
  return {
    wheels: wheels.map((wheel, i) => ({
      locks: locks.map(({ weights }) => ({ weight: weights[i], member: Number(weights[i] !== 0) })),
      ...wheel,
    })),
    ...common,
    assists: assistsOf(vehicle, wheels, root, rootX, timeStep),
    driveline:
      driveline &&
      drivelineOf(
        vehicle,
        wheels,
        locks.map(({ lock }) => lock),
        timeStep,
      ),
    hubMotors: driveline ? undefined : { narrowestBand: Math.max(...bands), ...drive },
    steering: steering && steeringOf(steering, onJoint),
    skid: skidSteering && { mass: Math.min(...treadMasses), force: skidSteering.force },
    plane: planeOf(conditions.ground),
  };
}
