// Braking in a straight line: the load that moves to the front, and a stop on locked wheels.

import { describeVehicle } from '../src/index.ts';
import { NotApplicable, TestAborted } from './aborted.ts';
import { withinFraction, type Check } from './check.ts';
import type { Car } from './reference/car.ts';
import { centreOfMass, GRAVITY, totalMass } from './reference/frames.ts';
import { rollingOf, slidingForce, total, wheelLoadsAt } from './reference/longitudinal.ts';
import { momentNeeded, momentumBetween } from './reference/momentum.ts';
import { footprintOf } from './reference/wheel.ts';
import { Runway, unlessInapplicable } from './runway.ts';
import { paceOf, type Subject } from './subject.ts';

const TOLERANCE = 0.01;
const STILL_AIR = { rollingResistance: 0, airDensity: 0 };
/** m/s at full size. */
const SPEED = 10;
/** g, of steady braking, and the most that is asked of what would tip the car on to its nose. */
const DECELERATION = 0.45;
const TIPPING_SHARE = 0.5;
/** s at full size: for the nose to dip or the wheels to lock, and to measure. */
const ENTRY_TIME = 0.6;
const WINDOW_TIME = 0.6;
/** A wheel is locked if its slip ratio is this close to -1. */
const LOCKED = 0.02;

/** g that the car can brake at with plenty of load left on every wheel. */
function safeDeceleration(car: Car): number {
  const resting = wheelLoadsAt(car, 0);
  const gains = wheelLoadsAt(car, 1).map((load, i) => load - resting[i]);
  const limits = gains.map((gain, i) => (gain < 0 ? resting[i] / -gain : Infinity));
  return Math.min(DECELERATION, TIPPING_SHARE * Math.min(...limits));
}

/** Means over the window: N that the front axle has gained, both ways, and m/s² of slowing. */
function measureTransfer(runway: Runway, car: Car): number[] {
  const { simulation } = runway;
  const { timeStep } = simulation;
  const { links } = car.model;
  const { wheels } = car.vehicle;
  const mass = totalMass(links);
  const advance = (): ReturnType<Runway['frames']> => {
    simulation.step();
    return runway.frames();
  };

  const first = runway.frames();
  let frames = advance();
  let before = momentumBetween(links, first, frames, timeStep);
  const means = [0, 0, 0];
  const steps = runway.stepsIn(WINDOW_TIME);
  for (let step = 0; step < steps; step++) {
    const next = advance();
    const after = momentumBetween(links, frames, next, timeStep);
    const centre = centreOfMass(links, frames);
    const [front, rear] = [0, 1].map((axle) => {
      const own = wheels.filter((wheel) => wheel.axle === axle);
      return total(own.map((wheel) => footprintOf(wheel, frames).point.x)) / own.length;
    });
    const force = after.linear.clone().sub(before.linear).divideScalar(timeStep);
    const standing = ((mass * GRAVITY + force.z) * (centre.x - rear)) / (front - rear);
    const reports = simulation.telemetry().wheels.filter((_, i) => wheels[i].axle === 0);
    const moment = -momentNeeded(before, after, centre.z, timeStep).y;

    // Under a window that fades in and out, the f32 noise of second differences cancels.
    const weight = (1 - Math.cos((2 * Math.PI * (step + 0.5)) / steps)) / steps;
    means[0] += weight * (total(reports.map((report) => report.load)) - standing);
    means[1] += (weight * moment) / (front - rear);
    means[2] -= (weight * force.x) / mass;
    frames = next;
    before = after;
  }
  return means;
}

async function checkTransfer(id: string, subject: Subject, car: Car): Promise<Check> {
  const { vehicle } = car;
  if (vehicle.wheels.at(-1)!.axle !== 1 || vehicle.wheels.some((wheel) => wheel.castor)) {
    throw new NotApplicable('the lever rule needs two axles, without castors');
  }
  const { mass, radius } = rollingOf(car);
  const wanted = mass * safeDeceleration(car) * GRAVITY - vehicle.hubLosses.friction;
  const brake = Math.min((wanted * radius) / vehicle.brakes.torque, 1);
  const conditions = { ...STILL_AIR, grip: 1, speed: SPEED * paceOf(vehicle) };
  const [measured, expected, slowing] = await Runway.use(subject, conditions, (runway) => {
    runway.simulation.setInput({ brake, clutch: 1 });
    runway.simulation.step(runway.stepsIn(ENTRY_TIME));
    return measureTransfer(runway, car);
  });
  const note = `${slowing.toFixed(1)} m/s² of braking`;
  if (slowing < 0.25 * safeDeceleration(car) * GRAVITY) {
    throw new TestAborted(`the car did not keep slowing down: ${note}`);
  }
  return withinFraction(id, { measured, expected, unit: 'N', note }, TOLERANCE);
}

/** g on locked wheels. The load that moves forward changes the grip, so it is found by iteration. */
function slidingDeceleration(car: Car, floorGrip: number): number {
  const weight = totalMass(car.model.links) * GRAVITY;
  let braking = 0;
  for (let pass = 0; pass < 10; pass++) {
    const loads = wheelLoadsAt(car, braking);
    const forces = car.vehicle.wheels.map((wheel, i) => slidingForce(wheel, loads[i]));
    braking = (floorGrip * total(forces)) / weight;
  }
  return braking;
}

async function checkStop(id: string, subject: Subject, car: Car): Promise<Check> {
  const { wheels } = car.vehicle;
  if (wheels.some(({ tyre }) => tyre.fit)) {
    throw new NotApplicable('the prediction is for tyres that are set by plain numbers');
  }
  if (wheels.some((wheel) => wheel.castor)) throw new NotApplicable('a castor has no brake');
  const grip = safeDeceleration(car) / Math.max(...wheels.map(({ tyre }) => tyre.grip));
  const deceleration = slidingDeceleration(car, grip) * GRAVITY;
  const conditions = { ...STILL_AIR, grip, speed: 0.8 * SPEED * paceOf(car.vehicle) };
  return Runway.use(subject, conditions, (runway) => {
    const { simulation } = runway;
    simulation.setInput({ brake: 1, clutch: 1 });
    simulation.step(runway.stepsIn(ENTRY_TIME));
    const start = runway.clock();
    if (simulation.telemetry().wheels.some((wheel) => Math.abs(wheel.slipRatio + 1) > LOCKED)) {
      throw new NotApplicable('the brakes do not lock every wheel');
    }
    const latest = start.time + (3 * start.speed) / deceleration;
    let end = runway.clock();
    while (end.speed > 0 && end.time < latest) end = runway.clock();
    const measured = end.place - start.place;
    const expected = start.speed ** 2 / (2 * deceleration);
    const note = `from ${start.speed.toFixed(1)} m/s, on a floor of grip ${grip.toFixed(2)}`;
    return withinFraction(id, { measured, expected, unit: 'm', note }, TOLERANCE);
  });
}

export async function checkBraking(subject: Subject): Promise<Check[]> {
  const car = { model: subject.model, vehicle: describeVehicle(subject.model) };
  if (car.vehicle.brakes.torque === 0) throw new NotApplicable('the car has no brakes');
  return [
    await unlessInapplicable('braking.load-transfer', subject, (id) =>
      checkTransfer(id, subject, car),
    ),
    await unlessInapplicable('braking.distance', subject, (id) => checkStop(id, subject, car)),
  ];
}
