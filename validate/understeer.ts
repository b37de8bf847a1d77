// A gentle turn each way: the steer that it takes, against the single-track model.

import { MathUtils, Vector3 } from 'three';
import { describeVehicle, type Model, type Steering, type Vehicle } from '../src/index.ts';
import { NotApplicable, TestAborted } from './aborted.ts';
import { requireRoundWheels } from './applicability.ts';
import { withinFraction, type Check } from './check.ts';
import { findEquilibrium } from './reference/equilibrium.ts';
import { GRAVITY, UP } from './reference/frames.ts';
import { understeerGradient } from './reference/single-track.ts';
import { footprintOf } from './reference/wheel.ts';
import { Rig } from './rig.ts';
import { paceOf, type Subject } from './subject.ts';

const TOLERANCE = 0.05;
/** rad/(m/s²): 1° for each g. No fraction of a gradient nearer to zero can be measured. */
const LEAST_GRADIENT = MathUtils.DEG2RAD / GRAVITY;
/** m/s at full size, and the most that is asked of the top speed and of the critical speed. */
const SPEED = 12;
const SPEED_SHARE = 0.5;
/** Of the grip. Here the tyres are linear to 0.5 %. */
const GRIP_SHARE = 0.08;
/** s at full size, for each turn. */
const ENTRY_TIME = 1.3;
const WINDOW_TIME = 0.3;
/** Throttle for each part of the speed that is lost. */
const THROTTLE_GAIN = 3;
/** The turns must reach this fraction of their planned acceleration, or they have tested nothing. */
const LEAST_TURN = 0.3;

/** A differential that locks turns the car too, which the single-track model leaves out. */
function withOpenDifferentials(model: Model): Model {
  if (!describeVehicle(model).driveline) return model;
  const open = { type: 'open' } as const;
  const power = {
    ...model.settings.power,
    frontDifferential: open,
    centreDifferential: open,
    rearDifferential: open,
  };
  return { ...model, settings: { ...model.settings, power } };
}

/** With half the cornering stiffness at the front. */
function withSoftFrontTyres(model: Model): Model {
  const front = describeVehicle(model).wheels.filter((wheel) => wheel.axle === 0);
  const softer = front.map(({ link, tyre }) => ({
    ...tyre,
    wheel: link,
    source: model.source,
    corneringCoefficient: tyre.corneringCoefficient / 2,
    peakSlipAngle: Math.atan(2 * Math.tan(tyre.peakSlipAngle)),
    fit: tyre.fit && {
      ...tyre.fit,
      coefficients: { ...tyre.fit.coefficients, LKY: tyre.fit.coefficients.LKY / 2 },
    },
  }));
  return { ...model, settings: { ...model.settings, tyres: [...model.settings.tyres, ...softer] } };
}

function predict(model: Model): number {
  const car = { model, vehicle: describeVehicle(model) };
  return understeerGradient(car, findEquilibrium(car));
}

/** The input that gives this curvature without slip. */
function inputFor({ inputs, curvatures }: Steering, curvature: number): number {
  const beyond = curvatures.findIndex((value) => value > curvature);
  if (beyond < 1) throw new NotApplicable('the steering has too little lock for the turn');
  const part = MathUtils.inverseLerp(curvatures[beyond - 1], curvatures[beyond], curvature);
  return MathUtils.lerp(inputs[beyond - 1], inputs[beyond], part);
}

interface Turn {
  /** rad between the two axles' headings, beyond what the path's curve needs; and m/s². */
  steer: number;
  acceleration: number;
}

/** m and unit vector: the middle of an axle on the ground, and its wheels' mean heading. */
function axlesOf(rig: Rig, vehicle: Vehicle): { middle: Vector3; heading: Vector3 }[] {
  const frames = rig.frames();
  return [0, 1].map((axle) => {
    const prints = vehicle.wheels
      .filter((wheel) => wheel.axle === axle)
      .map((wheel) => footprintOf(wheel, frames));
    const middle = prints.reduce((total, { point }) => total.add(point), new Vector3());
    const heading = prints.reduce((total, { forward }) => total.add(forward), new Vector3());
    return { middle: middle.divideScalar(prints.length), heading: heading.normalize() };
  });
}

function holdTurn(rig: Rig, vehicle: Vehicle, speed: number, steer: number): Turn {
  const { simulation } = rig;
  const [entry, window] = [rig.stepsIn(ENTRY_TIME), rig.stepsIn(WINDOW_TIME)];
  const turn = { steer: 0, acceleration: 0 };
  for (let step = 0; step < entry + window; step++) {
    const throttle = MathUtils.clamp(THROTTLE_GAIN * (1 - simulation.feel().speed / speed), 0, 1);
    simulation.setInput({ steer, throttle });
    simulation.step();
    if (step < entry) continue;
    const { speed: now, angularVelocity } = simulation.telemetry();
    const [front, rear] = axlesOf(rig, vehicle);
    const wheelbase = front.middle.distanceTo(rear.middle);
    const between = Math.asin(rear.heading.cross(front.heading).dot(UP));
    turn.steer += (between - Math.atan((wheelbase * angularVelocity[2]) / now)) / window;
    turn.acceleration += (now * angularVelocity[2]) / window;
  }
  return turn;
}

export async function checkUndersteer(subject: Subject): Promise<Check[]> {
  const vehicle = describeVehicle(subject.model);
  const { steering, wheels, wheelbase } = vehicle;
  if (!steering) throw new NotApplicable('the car has no steering joint');
  if (wheels.at(-1)!.axle !== 1 || wheels.some((wheel) => wheel.castor)) {
    throw new NotApplicable('the single-track model is for two axles without castors');
  }
  requireRoundWheels({ model: subject.model, vehicle });
  const own = predict(subject.model);
  const isNeutral = Math.abs(own) < LEAST_GRADIENT;
  const expected = isNeutral ? predict(withSoftFrontTyres(subject.model)) : own;
  const simulated = withOpenDifferentials(
    isNeutral ? withSoftFrontTyres(subject.simulated) : subject.simulated,
  );

  const critical = expected < 0 ? Math.sqrt(-wheelbase / expected) : Infinity;
  const speed = Math.min(
    SPEED * paceOf(vehicle),
    SPEED_SHARE * Math.min(vehicle.drive.topSpeed, critical),
  );
  const planned = GRIP_SHARE * GRAVITY * Math.min(...wheels.map((wheel) => wheel.tyre.grip));
  const curvature = Math.min(planned * (1 / speed ** 2 + expected / wheelbase), 0.1 / wheelbase);

  subject.progress?.('turning each way');
  const [left, right] = await Rig.use({ ...subject, simulated }, (rig) => {
    rig.lockPlates();
    rig.simulation.place({ speed });
    return [1, -1].map((side) =>
      holdTurn(rig, vehicle, speed, inputFor(steering, side * curvature)),
    );
  });

  const acceleration = (left.acceleration - right.acceleration) / 2;
  const conditions = `${speed.toFixed(1)} m/s, ±${acceleration.toFixed(2)} m/s²`;
  if (!(acceleration > (LEAST_TURN * curvature) / (1 / speed ** 2 + expected / wheelbase))) {
    throw new TestAborted(`the car did not hold the turn: ${conditions}`);
  }
  const softened = `, front tyres half as stiff (its own give ${(own / LEAST_GRADIENT).toFixed(2)}°/g)`;
  const measured = (left.steer - right.steer) / (2 * acceleration);
  const reading = {
    measured,
    expected,
    unit: 'rad·s²/m',
    note: conditions + (isNeutral ? softened : ''),
  };
  return [withinFraction('understeer.gradient', reading, TOLERANCE)];
}
