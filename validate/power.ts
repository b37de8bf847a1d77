// Power and air: coasting down, top speed, and where the energy of a launch goes.

import { Vector3 } from 'three';
import { describeVehicle, type Telemetry } from '../src/index.ts';
import { NotApplicable } from './aborted.ts';
import { requireRoundWheels, requireSprings, requireUngoverned } from './applicability.ts';
import { withinFraction, type Check, type Reading } from './check.ts';
import type { Car } from './reference/car.ts';
import { GRAVITY, totalMass, type Frame } from './reference/frames.ts';
import {
  mechanicalEnergy,
  rollingOf,
  RPM,
  sourceTorque,
  total,
  turnBetween,
} from './reference/longitudinal.ts';
import { Runway, unlessInapplicable } from './runway.ts';
import { paceOf, type Subject } from './subject.ts';

const TOLERANCE = 0.01;
/** kg/m³ */
const AIR_DENSITY = 1.2;
/** m/s and s at full size. */
const COASTING_SPEED = 30;
const SETTLING_TIME = 0.5;
const COASTING_TIME = 1;
const LAUNCH_TIME = 2.5;
/** The closed forms have no tyre slip. Toe scrubs little on the first floor; treads slip little on the second. */
const SLICK = 0.2;
const STICKY = 6;
/** The run for top speed starts this far below the prediction, and lasts this many time constants. */
const SHORTFALL = 0.03;
const TIME_CONSTANTS = 3;

/** N·s²/m² for each kg/m³ of air: its drag, and the rolling resistance of its downforce. */
function airFactor(car: Car): number {
  const { dragArea, downforceArea } = car.vehicle.aero;
  return (dragArea + rollingOf(car).resistance * downforceArea) / 2;
}

/** N of all resistance but the air's, at `speed`. */
function groundResistance(car: Car, speed: number): number {
  const { friction, damping } = car.vehicle.hubLosses;
  const weight = totalMass(car.model.links) * GRAVITY;
  return rollingOf(car).resistance * weight + friction + damping * speed;
}

/** m/s that v′ = -a - b·v² takes off `speed` in `seconds`. */
function speedLost(a: number, b: number, speed: number, seconds: number): number {
  const rate = Math.sqrt(a * b);
  const span = rate > 0 ? Math.tan(rate * seconds) / rate : seconds;
  return ((a + b * speed * speed) * span) / (1 + b * speed * span);
}

async function checkCoasting(id: string, subject: Subject, car: Car): Promise<Check> {
  requireSprings(car);
  requireRoundWheels(car);
  const { mass } = rollingOf(car);
  const speed = COASTING_SPEED * paceOf(car.vehicle);
  const b = (AIR_DENSITY * airFactor(car)) / mass;
  const slowing = groundResistance(car, speed) / mass + b * speed * speed;
  if (!(slowing > 0 && slowing < (SLICK * GRAVITY) / 2 + b * speed * speed)) {
    throw new NotApplicable(slowing > 0 ? 'its hubs hold it back too hard' : 'nothing slows it');
  }
  const conditions = { grip: SLICK, rollingResistance: 1, airDensity: AIR_DENSITY, speed };
  const [start, end] = await Runway.use(subject, conditions, (runway) => {
    runway.simulation.setInput({ clutch: 1 });
    return [SETTLING_TIME, COASTING_TIME].map((seconds) => {
      runway.simulation.step(runway.stepsIn(seconds));
      return runway.clock();
    });
  });
  const seconds = end.time - start.time;
  const a = groundResistance(car, start.speed - (slowing * seconds) / 2) / mass;
  const expected = speedLost(a, b, start.speed, seconds);
  const note = `lost in ${seconds.toFixed(2)} s from ${start.speed.toFixed(1)} m/s, in neutral`;
  const reading = { measured: start.speed - end.speed, expected, unit: 'm/s', note };
  return withinFraction(id, reading, TOLERANCE);
}

async function checkTopSpeed(id: string, subject: Subject, car: Car): Promise<Check> {
  requireRoundWheels(car);
  requireUngoverned(car);
  const { vehicle } = car;
  const { driveline, drive } = vehicle;
  if (driveline?.centreDifferential.type === 'locked' && drive.frontShare % 1 !== 0) {
    throw new NotApplicable('a locked centre differential makes the tyres fight each other');
  }
  const { radius, mass } = rollingOf(car);
  const gear = Math.min(2, driveline?.gearbox.ratios.length ?? 1);
  const ratio = driveline ? driveline.gearbox.ratios[gear - 1] * driveline.gearbox.finalDrive : 1;
  const leverage = ratio / radius;
  const efficiency = driveline?.gearbox.efficiency ?? 1;
  const thrust = (speed: number): number =>
    efficiency * leverage * sourceTorque(vehicle, leverage * speed, 1) -
    groundResistance(car, speed);

  // The air is made so dense that drag meets thrust well inside the rev range, and soon.
  const engine = driveline?.engine;
  const expected = engine ? (0.9 * engine.limitRpm * RPM) / leverage : 0.6 * drive.topSpeed;
  const airDensity = thrust(expected) / (airFactor(car) * expected * expected);
  if (!(airDensity > 0 && Number.isFinite(airDensity))) {
    throw new NotApplicable('it has no drag, or no thrust to spare for it');
  }
  const speed = (1 - SHORTFALL) * expected;
  const surplus = thrust(speed) - airDensity * airFactor(car) * speed * speed;
  const rotor = (engine ?? driveline?.motor)?.inertia ?? 0;
  const timeConstant = ((mass + rotor * leverage * leverage) * (expected - speed)) / surplus;
  if (!(timeConstant > 0)) throw new NotApplicable('its thrust grows faster than its drag');

  const conditions = { grip: STICKY, rollingResistance: 1, airDensity, speed };
  const measured = await Runway.use(subject, conditions, (runway) => {
    const { simulation } = runway;
    simulation.setInput({ throttle: 1, gear });
    const steps = Math.ceil((TIME_CONSTANTS * timeConstant) / simulation.timeStep);
    simulation.step(Math.max(steps, runway.stepsIn(2 * SETTLING_TIME)));
    return runway.clock().speed;
  });
  const note = `${engine ? `in gear ${gear}, ` : ''}in air of ${airDensity.toPrecision(3)} kg/m³`;
  return withinFraction(id, { measured, expected, unit: 'm/s', note }, TOLERANCE);
}

/** J that the ground and the hubs' own friction took from the wheels in one step. */
function wheelLosses(
  car: Car,
  now: Telemetry,
  before: Frame[],
  after: Frame[],
  dt: number,
): number {
  const losses = car.vehicle.wheels.map(({ link, centre, joint }, i) => {
    const { force, moment, contactPoint, spin } = now.wheels[i];
    const hub = before[link].point(centre);
    const turn = turnBetween(before[link], after[link]);
    const swept = turn.clone().cross(new Vector3(...contactPoint).sub(hub));
    const slid = after[link].point(centre).sub(hub).add(swept);
    const { friction, damping } = car.model.joints[joint];
    const rubbed = (friction * Math.abs(spin) + damping * spin * spin) * dt;
    return rubbed - slid.dot(new Vector3(...force)) - turn.dot(new Vector3(...moment));
  });
  return total(losses);
}

/** rad/s of the engine or motor, or of a shaft that stands for the hubs' motors. */
function sourceSpeed({ vehicle }: Car, { driveline, wheels }: Telemetry): number {
  if (driveline) return driveline.rpm * RPM;
  const [front, rest] = [true, false].map((first) => {
    const spins = wheels.filter(
      (_, i) => !vehicle.wheels[i].castor && (vehicle.wheels[i].axle === 0) === first,
    );
    return total(spins.map((wheel) => wheel.spin)) / spins.length;
  });
  if (Number.isNaN(front + rest)) return Number.isNaN(front) ? rest : front;
  return vehicle.drive.frontShare * front + (1 - vehicle.drive.frontShare) * rest;
}

function measureLaunch(runway: Runway, car: Car): Omit<Reading, 'unit'> {
  const { simulation } = runway;
  const { timeStep } = simulation;
  const { drive, driveline, wheels } = car.vehicle;
  // Hub motors have no flywheel to keep a spinning wheel clear of the fade at top speed.
  const pedal = driveline ? 1 : 0.6;
  const fading = (now: Telemetry): boolean =>
    now.wheels.some((wheel, i) => wheel.spin * wheels[i].tyre.radius > 0.7 * drive.topSpeed);

  let before = runway.frames();
  let frames = before;
  let now = simulation.telemetry();
  const startSpeed = sourceSpeed(car, now);
  let measured = -mechanicalEnergy(car, frames, frames, timeStep);
  let work = 0;
  simulation.setInput({ throttle: pedal, gear: 'auto' });
  for (let left = runway.stepsIn(LAUNCH_TIME); left > 0 && !fading(now); left--) {
    const speed = sourceSpeed(car, now);
    simulation.step();
    [before, frames, now] = [frames, runway.frames(), simulation.telemetry()];
    const torque = sourceTorque(car.vehicle, speed, now.driveline?.throttle ?? pedal);
    work += (torque * (speed + sourceSpeed(car, now)) * timeStep) / 2;
    measured += wheelLosses(car, now, before, frames, timeStep);
  }
  measured += mechanicalEnergy(car, before, frames, timeStep);

  const reached = `from rest to ${now.speed.toFixed(1)} m/s`;
  if (!driveline || !now.driveline) return { measured, expected: work, note: reached };
  const { clutchHeat, differentialHeat, gear } = now.driveline;
  const { inertia } = driveline.engine ?? driveline.motor!;
  const flywheel = (inertia * (sourceSpeed(car, now) ** 2 - startSpeed ** 2)) / 2;
  const expected = driveline.gearbox.efficiency * (work - flywheel - clutchHeat) - differentialHeat;
  return { measured, expected, note: `${reached} and gear ${gear}` };
}

async function checkEnergy(id: string, subject: Subject, car: Car): Promise<Check> {
  requireSprings(car);
  requireUngoverned(car);
  const conditions = { grip: 1, rollingResistance: 1, airDensity: 0, speed: 0 };
  const reading = await Runway.use(subject, conditions, (runway) => measureLaunch(runway, car));
  return withinFraction(id, { ...reading, unit: 'J' }, TOLERANCE);
}

export async function checkPower(subject: Subject): Promise<Check[]> {
  const car = { model: subject.model, vehicle: describeVehicle(subject.model) };
  if (car.vehicle.drive.torque === 0) throw new NotApplicable('the car has no drive');
  return [
    await unlessInapplicable('power.coast-down', subject, (id) => checkCoasting(id, subject, car)),
    await unlessInapplicable('power.top-speed', subject, (id) => checkTopSpeed(id, subject, car)),
    await unlessInapplicable('power.energy', subject, (id) => checkEnergy(id, subject, car)),
  ];
}
