import { describeVehicle, type EngineName, type Model, type Vehicle } from '../src/index.ts';

/** The car under test. */
export interface Subject {
  /** What every prediction is made from. */
  readonly model: Model;
  /** What is simulated: `model`, unless a test is breaking the simulation alone. */
  readonly simulated: Model;
  readonly engine?: EngineName;
  /** True for the bundled buggy, whose design targets get a verdict too. */
  readonly bundled?: boolean;
  /** True if the lap is not on the bundled circuit, for which the buggy's lap time is stated. */
  readonly elsewhere?: boolean;
  /** Told what the test is doing, a few times a second at most. */
  readonly progress?: (stage: string) => void;
}

/** m, the wheelbase for which the tests' speeds and times are stated. */
const STANDARD_WHEELBASE = 2.6;

/**
 * What speeds and times are multiplied by for this car. Under the same gravity both go with the
 * square root of length. Two digits are enough, and keep the figures round for a full-size car.
 */
export function paceOf(vehicle: Vehicle): number {
  return Number(Math.sqrt(vehicle.wheelbase / STANDARD_WHEELBASE).toPrecision(2));
}

/**
 * The subject without the dry friction that its file gives to joints other than the wheels' axles.
 * Such friction holds a car anywhere within a band, so there is no one pose or motion to predict.
 */
export function withoutStiction(subject: Subject): Subject {
  const { model } = subject;
  if (model.joints.every(({ friction }) => friction === 0)) return subject;
  const axles = new Set(describeVehicle(model).wheels.map(({ joint }) => joint));
  const freed = (one: Model): Model => ({
    ...one,
    joints: one.joints.map((joint, i) =>
      axles.has(i)
        ? joint
        : { ...joint, friction: Math.max(0, joint.friction - model.joints[i].friction) },
    ),
  });
  return { ...subject, model: freed(model), simulated: freed(subject.simulated) };
}
