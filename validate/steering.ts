// The steering on slip plates: wheel angles against the linkage, Ackermann, and the rack's gearing.

import { MathUtils } from 'three';
import { describeVehicle, type Steering } from '../src/index.ts';
import { NotApplicable, TestAborted } from './aborted.ts';
import { reportedOnly, within, withinFraction, withoutResult, type Check } from './check.ts';
import { RackGauge } from './rack-gauge.ts';
import { ackermannOuterAngle, steeredPair } from './reference/ackermann.ts';
import type { Car } from './reference/car.ts';
import { findEquilibrium, steeringHold } from './reference/equilibrium.ts';
import { Frame } from './reference/frames.ts';
import type { Posture } from './reference/posture.ts';
import { wheelAngles } from './reference/wheel.ts';
import { Rig } from './rig.ts';
import type { Subject } from './subject.ts';

/** rad */
const ANGLE_TOLERANCE = MathUtils.degToRad(0.05);
const STEADY_ANGLE = ANGLE_TOLERANCE / 20;
const INNER_ANGLE = MathUtils.degToRad(22);
const ACKERMANN_TOLERANCE = 0.02;
/** m */
const RACK_TOLERANCE = 50e-6;
/** The furthest steering input: short of the joints' limits, which the reference leaves out. */
const NEAR_LOCK = 0.95;
/** The fraction of the way to its target by which the steering joint may fall short. */
const MOST_SHORTFALL = 0.25;
/** s at full size. */
const LOADED_SWEEP_TIME = 0.7;

/** The car at rest with its steering turned. Angles are as `anglesOf` lists them. */
interface Stance {
  readonly measured: number[];
  readonly expected: number[];
  readonly reference: Posture;
}

/** rad in the vehicle frame: each wheel's steer angle, then each wheel's lean. */
function anglesOf(car: Car, frames: Frame[]): number[] {
  const body = frames[0].carry(Frame.of(car.vehicle.frame));
  const angles = car.vehicle.wheels.map((wheel) => wheelAngles(wheel, frames, body));
  return [...angles.map(({ steer }) => steer), ...angles.map(({ lean }) => lean)];
}

function targetOf(steering: Steering, input: number): number {
  const lock = input > 0 ? steering.left : steering.right;
  return MathUtils.lerp(steering.centre, lock, Math.abs(input));
}

/** The input that turns the left wheel `inner` by 22°, or as far as it goes. */
function inputForInnerAngle(car: Car, steering: Steering, inner: number): number {
  let input = NEAR_LOCK / 2;
  let posture: Posture | undefined;
  // The angle is nearly in proportion to the input, so each pass gains about a digit.
  for (let pass = 0; pass < 4; pass++) {
    posture = findEquilibrium(car, steeringHold(car, targetOf(steering, input)), posture);
    const angle = Math.abs(anglesOf(car, posture.frames)[inner]);
    input = Math.min(NEAR_LOCK, (input * INNER_ANGLE) / angle);
  }
  return input;
}

/** The reference is given the steering joint's angle, from poses, and nothing else. */
function takeStance(
  rig: Rig,
  car: Car,
  steering: Steering,
  gauge: RackGauge,
  input: number,
): Stance {
  rig.simulation.setInput({ steer: input });
  const target = targetOf(steering, input);
  const travel = target - steering.centre;
  const [reached, ...measured] = rig.settle(() => {
    const frames = rig.frames();
    gauge.read(frames);
    return [
      (gauge.coordinate(steering.joint) - steering.centre) / travel,
      ...anglesOf(car, frames),
    ];
  }, STEADY_ANGLE);
  if (Math.abs(reached - 1) > MOST_SHORTFALL) {
    const percent = Math.round(100 * reached);
    throw new TestAborted(`the steering joint went ${percent} % of the way to where it was sent`);
  }
  const reference = findEquilibrium(car, steeringHold(car, steering.centre + reached * travel));
  return { measured, expected: anglesOf(car, reference.frames), reference };
}

function checkLinkage(car: Car, stances: Stance[]): Check {
  const { wheels } = car.vehicle;
  const readings = stances.flatMap((stance) =>
    stance.measured.map((measured, i) => {
      const angle = i < wheels.length ? 'steer' : 'camber';
      const note = `the worst angle: ${angle} of wheel ${wheels[i % wheels.length].label}`;
      return { measured, expected: stance.expected[i], unit: 'rad', note };
    }),
  );
  const errors = readings.map(({ measured, expected }) => Math.abs(measured - expected));
  const worst = errors.reduce((best, error, i) => (error > errors[best] ? i : best), 0);
  return within('steering.linkage', readings[worst], ANGLE_TOLERANCE);
}

function checkAckermann(car: Car, stance: Stance): Check {
  const id = 'steering.ackermann';
  const pair = steeredPair(car.vehicle);
  if (!pair) return withoutResult(id, 'skipped', 'it needs a steered axle and a fixed one');
  const inner = stance.measured[pair.left];
  const reading = {
    measured: stance.measured[pair.right],
    expected: ackermannOuterAngle(car, stance.reference, pair, inner),
    unit: 'rad',
    note: `at ${MathUtils.radToDeg(inner).toFixed(1)}° inner`,
  };
  return withinFraction(id, reading, ACKERMANN_TOLERANCE);
}

function checkRack(gauge: RackGauge): Check {
  const id = 'steering.rack';
  if (gauge.worstError === undefined) return withoutResult(id, 'skipped', 'no slide is geared');
  return within(id, { measured: gauge.worstError, expected: 0, unit: 'm' }, RACK_TOLERANCE);
}

export async function checkSteering(subject: Subject): Promise<Check[]> {
  const car = { model: subject.model, vehicle: describeVehicle(subject.model) };
  const { steering } = car.vehicle;
  if (!steering) throw new NotApplicable('the car has no steering joint');
  const pair = steeredPair(car.vehicle);
  const partLock = pair ? inputForInnerAngle(car, steering, pair.left) : NEAR_LOCK / 2;

  return Rig.use(subject, (rig) => {
    const gauge = new RackGauge(car.model, steering.joint);
    const stances = [partLock, NEAR_LOCK, -NEAR_LOCK].map((input) => {
      subject.progress?.(`at ${(100 * input).toFixed(0)} % of full lock`);
      return takeStance(rig, car, steering, gauge, input);
    });

    // Slip plates hardly load the rack, so it is also watched while it turns gripping tyres.
    rig.lockPlates();
    rig.simulation.setInput({ steer: NEAR_LOCK });
    for (let left = rig.stepsIn(LOADED_SWEEP_TIME); left > 0; left--) {
      rig.simulation.step();
      gauge.read(rig.frames());
    }

    const ackermann = checkAckermann(car, stances[0]);
    return [
      checkLinkage(car, stances),
      subject.bundled ? ackermann : reportedOnly(ackermann),
      checkRack(gauge),
    ];
  });
}
