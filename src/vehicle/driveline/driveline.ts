// Engine or motor → clutch → gearbox → differentials → half shafts.

import { add, dot, rotate, scale, sub, ZERO, type Vector } from '../../trace/algebra.ts';
import { abs, and, clamp, inverse, isPositive, less, max, min } from '../../trace/arithmetic.ts';
import { minus, negate, over, plus, product, select, square } from '../../trace/arithmetic.ts';
import { times, total } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Condition, Value } from '../../trace/trace.ts';
import { mean, sum } from '../../math/scalar.ts';
import { RPM } from '../../model/power-settings.ts';
import { freesRearAxle } from '../elements/brakes.ts';
import { strongestDamping } from '../elements/stability.ts';
import type { Commands } from '../input.ts';
import { ROOT, type Corner, type Step } from '../step.ts';
import type { Vehicle } from '../vehicle.ts';
import { couple } from './coupling.ts';
import { BITE } from './describe.ts';
import { lockDifferentials, type Lock } from './differentials.ts';
import { engineOf, runEngine, type CombustionEngine } from './engine.ts';
import { ratioIn, shift, startGearbox, type Gearbox, type Speeds } from './gearbox.ts';
import { motorOf, runMotor, type ElectricMotor } from './motor.ts';

/** rad/s of the wheels, below which the gears' friction fades to nothing. */
const FRICTION_FADE = 0.1;
/** In a shift the throttle is wide open while the engine lags by this fraction of its limit. */
const MATCHING_BAND = 0.05;
/** A half shaft's joint bent beyond about 120° is taken to be at that angle, which keeps its gearing finite. */
const LEAST_ALIGNMENT = 0.5;

export interface Driveline {
  /** It has one of the two. */
  readonly engine?: CombustionEngine;
  readonly motor?: ElectricMotor;
  /** kg·m², of that one. */
  readonly inertia: number;
  /** N·m; rad/s at which it starts to bite; and its closing for each rad/s more. */
  readonly clutch: Readonly<Record<'torque' | 'biteSpeed' | 'biteGain', number>>;
  readonly gearbox: Gearbox;
  readonly efficiency: number;
  /** 1/(kg·m²): the acceleration of the gearbox's output for each N·m, and that with the handbrake on. */
  readonly mobility: number;
  readonly freedMobility: number;
  readonly locks: readonly Lock[];
  /** m, the mean of the tyres'. */
  readonly radius: number;
}

export function drivelineOf(
  { driveline, drive }: Vehicle,
  shafts: readonly Record<'share' | 'freedShare' | 'inertia' | 'radius', number>[],
  locks: readonly Lock[],
  timeStep: number,
): Driveline {
  const { engine, motor, clutch, gearbox } = driveline!;
  const { inertia, limitRpm } = engine ?? motor!;
  // The clutch and the engine each get half of the damping that a step allows on the crank.
  const damping = strongestDamping(inertia, timeStep) / 2;
  const biteSpeed = BITE * ((engine?.idleRpm ?? 0) * RPM);
  const biteGain = Math.min(1 / (clutch.launchRpm * RPM - biteSpeed), damping / clutch.torque);
  const mobilityBy = (share: 'share' | 'freedShare'): number =>
    sum(shafts.map((shaft) => (shaft[share] * shaft[share]) / shaft.inertia));
  return {
    engine: engine && engineOf(engine, damping),
    motor: motor && motorOf(motor, drive.reverseSpeed / drive.topSpeed, damping),
    inertia,
    clutch: { torque: clutch.torque, biteSpeed, biteGain },
    gearbox: {
      ratios: gearbox.ratios.map((ratio) => ratio * gearbox.finalDrive),
      reverseRatio: (engine ? -gearbox.reverseRatio : gearbox.ratios[0]) * gearbox.finalDrive,
      shiftTime: gearbox.shiftTime,
      manual: Number(gearbox.manual),
      limitSpeed: limitRpm * RPM,
      fixed: !engine,
    },
    efficiency: gearbox.efficiency,
    mobility: mobilityBy('share'),
    freedMobility: mobilityBy('freedShare'),
    locks,
    radius: mean(shafts.map(({ radius }) => radius)),
  };
}

/**
 * A half shaft from a differential in the root body to a wheel, as one constant-velocity joint. Its
 * torque acts between those two bodies and none of it twists the upright, so the tyre's thrust
 * reaches the linkage at the wheel's centre. `line` bisects the axes of its two ends, and has a part of
 * 1 along each; `spin` is in rad/s at the differential, positive when rolling forward.
 */
function halfShaft({ chassis }: Step, { motion, tyre }: Corner): { line: Vector; spin: Value } {
  const axis = rotate(motion.rotation, tyre.axis);
  const alignment = max(plus(1, dot(axis, chassis.left)), LEAST_ALIGNMENT);
  const line = scale(add(axis, chassis.left), inverse(alignment));
  return { line, spin: dot(sub(motion.angularVelocity, chassis.angularVelocity), line) };
}

function speedsOf(step: Step, { radius }: Given<Driveline>, shares: readonly Value[]): Speeds {
  const wheels = total(step.corners, (corner, i) => times(shares[i], halfShaft(step, corner).spin));
  return { wheels, road: over(step.chassis.speed, radius) };
}

function matchedRevs({ engine }: Given<Driveline>, geared: Value): Value {
  return engine ? max(geared, engine.idleSpeed) : geared;
}

/** A car that is put down at speed is in a suitable gear, with its clutch not slipping. */
export function startDriveline(step: Step, figures: Driveline): void {
  const { car, corners } = step;
  const driveline = step.read(figures);
  const shares = corners.map(({ share }) => share);
  const speeds = speedsOf(step, driveline, shares);
  startGearbox(driveline.gearbox, car, speeds);
  const geared = times(ratioIn(driveline.gearbox, car.gear), speeds.wheels);
  car.crankSpeed = matchedRevs(driveline, geared);
}

/** The throttle matches the revs in the gap of a shift, and then waits for the clutch to pull them down. */
function blendShift(
  { gearbox, clutch }: Given<Driveline>,
  { shifting, engagement }: { shifting: Condition; engagement: Value },
  geared: Value,
  speed: Value,
  pedal: Value,
): Value {
  const lag = over(minus(geared, speed), times(MATCHING_BAND, gearbox.limitSpeed));
  const closing = and(less(engagement, 1), less(clutch.biteSpeed, geared));
  return select(shifting, lag, select(closing, min(pedal, plus(1, lag)), pedal));
}

/** N·m out of the gearbox. The gears' friction is in proportion to their load, and opposes their turning. */
function afterLosses(
  ideal: Value,
  efficiency: Value,
  speed: Value,
  mobility: Value,
  timeStep: number,
): Value {
  const driving = isPositive(times(ideal, speed));
  const lostShare = select(driving, minus(1, efficiency), minus(inverse(efficiency), 1));
  const friction = times(lostShare, abs(ideal));
  // The fade widens under a great load, so that one step never reverses the spin.
  const fade = max(FRICTION_FADE, product(4 * timeStep, mobility, friction));
  return minus(ideal, times(friction, over(speed, max(abs(speed), fade))));
}

/** `regeneration` is the share of a motor's that the wheels can take without locking. */
export function addDriveline(
  step: Step,
  figures: Driveline,
  commands: Commands,
  regeneration: Value,
): void {
  const { car, corners, timeStep } = step;
  const driveline = step.read(figures);
  const { engine, motor, clutch, gearbox } = driveline;
  const freed = freesRearAxle(commands);
  const shares = corners.map(({ share, freedShare }) => select(freed, freedShare, share));
  const mobility = select(freed, driveline.freedMobility, driveline.mobility);
  const speeds = speedsOf(step, driveline, shares);

  const fresh = isPositive(car.freshGear);
  const change = shift(gearbox, car, commands, speeds, timeStep);
  const ratio = ratioIn(gearbox, car.gear);
  const geared = times(ratio, speeds.wheels);
  const speed = select(fresh, matchedRevs(driveline, geared), car.crankSpeed);
  const pedal = blendShift(driveline, change, geared, speed, commands.throttle);
  const output = engine
    ? runEngine(engine, speed, pedal)
    : runMotor(motor!, speed, pedal, commands.reverse, regeneration);

  // Without a driven wheel left, the handbrake opens the clutch.
  const closed = select(isPositive(mobility), times(change.engagement, minus(1, commands.clutch)));
  const bite = times(minus(max(speed, geared), clutch.biteSpeed), clutch.biteGain);
  const capacity = product(closed, engine ? clamp(bite, 0, 1) : 1, clutch.torque);
  const slip = minus(speed, geared);
  const inertia = inverse(plus(inverse(driveline.inertia), times(square(ratio), mobility)));
  const plates = { slip, capacity, inertia, windUp: car.clutchWindUp };
  const { torque, windUp } = couple(plates, timeStep);
  const surplus = minus(output.torque, torque);
  car.crankSpeed = plus(speed, times(surplus, over(timeStep, driveline.inertia)));
  car.clutchWindUp = windUp;

  const shafts = corners.map((corner) => halfShaft(step, corner));
  const ideal = times(ratio, torque);
  const out = afterLosses(ideal, driveline.efficiency, speeds.wheels, mobility, timeStep);
  const spins = shafts.map(({ spin }) => spin);
  const torques = lockDifferentials(step, driveline.locks, commands, spins, scale(shares, out));
  const moments = shafts.map(({ line }, i) => scale(line, torques[i]));
  corners.forEach(({ body, state }, i) => {
    state.driveTorque = torques[i];
    step.addTorque(body, moments[i]);
  });
  const reaction = ZERO.map((_, axis) => negate(total(corners, (__, i) => moments[i][axis])));
  step.addTorque(ROOT, reaction);

  car.crankThrottle = output.throttle;
  car.crankTorque = output.torque;
  car.clutchTorque = torque;
  car.clutchSlip = slip;
  car.energySupplied = plus(car.energySupplied, times(output.supply, timeStep));
  car.clutchHeat = plus(car.clutchHeat, product(torque, slip, timeStep));
}
