// What the force elements remember between steps, and the room in which they work. Each table gives
// the doubles of its fields for one car, wheel or joint. Stored states go by these names. Vectors are
// in the world frame.

import { sizesFor, type Fields } from '../trace/layout.ts';
import { ASSIST_NAMES } from '../model/power-settings.ts';
import { CONTROL_NAMES } from './input.ts';
import { STRIP_SIZE } from './soil/strip.ts';

export const CAR = {
  /** In the order of `CONTROL_NAMES`. */
  controls: CONTROL_NAMES.length,
  /** Steps since the start. m since the car was placed; its widest loop gap now, and since then. */
  steps: 1,
  distance: 1,
  loopError: 1,
  maxLoopError: 1,
  /** 1 if the last step left speeds or gaps that make no sense. */
  wild: 1,
  /** How many joints are held. */
  holds: 1,
  /** The coordinate that the steering joint is pulled to, or the input as skid steering has it. */
  steerTarget: 1,
  /** For each of `ASSIST_NAMES`: 0 if off, 1 if ready and 2 if acting. */
  assists: ASSIST_NAMES.length,
  /** The throttle that traction control's integral action takes off. */
  throttleRelief: 1,
  /** s that the car has lain overturned, and s left of the attempt to right it. */
  overturnedFor: 1,
  rightingFor: 1,
  /** From 1, or -1 for reverse; and s since the last shift began. */
  gear: 1,
  sinceShift: 1,
  /** 0 to 1: how hard the car has lately been driven. */
  eagerness: 1,
  /** 1 until the first step, in which any gear is taken without a shift. */
  freshGear: 1,
  /** rad/s of the engine or motor, and N·m in the wound-up shaft behind the clutch. */
  crankSpeed: 1,
  clutchWindUp: 1,
  // The rest are only reported, as `PowerTelemetry` describes them.
  crankThrottle: 1,
  crankTorque: 1,
  clutchTorque: 1,
  clutchSlip: 1,
  energySupplied: 1,
  clutchHeat: 1,
  differentialHeat: 1,
  drag: 1,
  downforce: 1,
} as const;

export const WHEEL = {
  /** The carcass's deflection times the root of its stiffness, so that ½·strain² is its energy. */
  strain: 3,
  /** m rolled since the last of the places at which the ground is measured, and that ground's m/s. */
  stationPhase: 1,
  groundDrift: 2,
  /** 1 if soil gave its forces. */
  inSoil: 1,
  /** N·m that ABS's integral action takes off its brake. */
  brakeRelief: 1,
  /** m that its tread is ahead of the gearing of skid steering. */
  treadLead: 1,
  // The rest are as `WheelTelemetry` and `PowerTelemetry` describe them.
  tyreForce: 3,
  tyreMoment: 3,
  contactPoint: 3,
  tyreLoad: 1,
  deflection: 1,
  slipRatio: 1,
  slipTangent: 1,
  slip: 1,
  /** The sine of the inclination. */
  lean: 1,
  longitudinalForce: 1,
  lateralForce: 1,
  aligningMoment: 1,
  driveTorque: 1,
  brakeTorque: 1,
} as const;

export const JOINT = {
  /** The coordinate that dry friction ties it to. */
  anchor: 1,
  /** 1 while it is held: at a goal, by way of a moving target, with what a steady load adds. */
  held: 1,
  holdGoal: 1,
  holdTarget: 1,
  holdTrim: 1,
} as const;

/** N·m in the wound-up shafts of a differential that is not open. */
export const LOCK = { lockWindUp: 1 } as const;

/** For each wheel: the ground's push before friction, where it is not worked out on the spot. */
export const PATCH = {
  patchLoad: 1,
  patchNormal: 3,
  patchArm: 3,
  patchMoment: 3,
  patchDeflection: 1,
  /** m/s, and the surface's grip, peak slip, fall-off and rolling resistance. */
  groundVelocity: 3,
  surface: 4,
  /** 1 if soil gives the friction too, and then N, its whole force. */
  soilBears: 1,
  soilForce: 3,
} as const;

/** The circles side by side that make up a tread, and the places along each that span the diameter. */
export const SLICES = 3;
export const STATIONS = 9;
export const NEAR_STATIONS = 5;
/** The most nodes of a terrain along each side of what is copied for one tyre. */
export const WINDOW = 11;

/** For each wheel: what the generated code asks of uneven ground, and the answers. */
export const QUERY = {
  /** x, y and reach of the area about the tyre, m; and the steepest slope in it. */
  area: 3,
  steepest: 1,
  /** Three points under the tyre, and the height that their ground must pass for it to be looked at. */
  probes: 10,
  /** x, y, z of each slice at each station. The ground's height replaces z. */
  nearStations: 3 * SLICES * NEAR_STATIONS,
  outerStations: 3 * SLICES * (STATIONS - NEAR_STATIONS),
  /** A terrain's nodes, row by row; and its nodes a metre, its middle, and where the copy begins. */
  window: WINDOW * WINDOW,
  windowPlace: 3,
  /** For each slice, a point and the height and normal of the ground under it. */
  planePoints: 3 * SLICES,
  planes: 4 * SLICES,
  /** 1 if the stations did not reach far enough, and 1 if the planes are needed. */
  needsStations: 1,
  needsPlanes: 1,
  /** Where the surface is to be looked up. */
  touchPoint: 3,
  /** m, m/s and N: for soil, which asks what the tyre pushes with at a deflection and its rate. */
  radialTrial: 3,
} as const;

// oxlint-disable-next-line typescript/explicit-function-return-type -- `VehicleField` is read off it
export function vehicleFields(wheels: number, joints: number, parameters: number) {
  const state = {
    ...CAR,
    ...sizesFor(LOCK, wheels),
    ...sizesFor(WHEEL, wheels),
    ...sizesFor(JOINT, joints),
    strips: STRIP_SIZE * wheels,
  };
  const scratch = {
    ...sizesFor({ ...PATCH, ...QUERY, contactKept: 1024 }, wheels),
    vehicleParameters: parameters,
  };
  return { state, scratch };
}

type Sizes = ReturnType<typeof vehicleFields>;
export type VehicleField = keyof Sizes['state'] | keyof Sizes['scratch'];
export type VehicleFields = Fields<VehicleField>;
