// The modes of a car or a mechanism, at rest or at a steady speed.

import type { LinearModel } from '../../linear/model.ts';
import type { Pose } from '../../math/pose.ts';
import { InputError, located } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import type { Simulation } from '../../sim/api.ts';
import type { CarDesign } from '../../sim/design.ts';
import { createSimulation } from '../../sim/simulation.ts';
import { eigenpairs } from './eigen.ts';
import { nameCarModes, nameMechanismMode, type Named } from './names.ts';
import { bodiesOf, energiesOf, type ModeShape } from './shapes.ts';
import { atSteadyState, bringToRest, bringToSpeed, type Demand } from './steady.ts';

/** 1/s. An eigenvalue that is smaller is zero: nothing brings that motion back. */
const NEUTRAL = 2e-3;

/** A damping ratio that is no further below zero is zero, within the error of the differences. */
const UNDAMPED = 1e-6;

export interface NaturalMode extends Named {
  /** Hz, undamped: the eigenvalue's size over 2π. */
  readonly frequency: number;
  /** Negative if the mode grows. It is 1 or -1 for one that does not swing. */
  readonly dampingRatio: number;
  /** 1/s, the eigenvalue. One mode stands for a complex pair. */
  readonly real: number;
  readonly imaginary: number;
  readonly shape: ModeShape;
}

export interface ModalAnalysis {
  readonly description: CarDesign;
  /** m/s */
  readonly speed: number;
  readonly linear: LinearModel;
  /** From the slowest to the fastest. */
  readonly modes: readonly NaturalMode[];
  /** False if a mode grows. */
  readonly stable: boolean;
  /** Of the mechanism's bodies. */
  readonly poses: readonly Pose[];
  readonly warnings: readonly string[];
}

/** The model does not come to the steady state that was asked for. */
export class NoSteadyState extends Error {}

function approach(simulation: Simulation, speed: number): Demand[] {
  const { model, vehicle } = simulation;
  if (speed === 0) {
    bringToRest(simulation);
    return [];
  }
  if (vehicle.wheels.length === 0 || !model.floating) {
    const cause =
      model.floating || vehicle.wheels.length === 0 ? 'is not a vehicle' : 'is tied to the world';
    throw new InputError(`it ${cause}, so it has modes only at rest`, model.source);
  }
  bringToSpeed(simulation, speed);
  const reached = simulation.feel().speed;
  if (Math.abs(reached - speed) > 0.02 * speed) {
    const text = `it cannot hold ${speed} m/s, and has come to ${reached.toPrecision(3)} m/s`;
    throw new NoSteadyState(located(model.source, text));
  }
  return [
    ['speed', speed, 'throttle'],
    ['yaw rate', 0, 'steer'],
  ];
}

/** On level ground, straight ahead. Joints lose their dry friction, which would lock them in any small motion. */
export async function findModes(given: Model, speed: number): Promise<ModalAnalysis> {
  const rubs = given.joints.some(({ friction }) => friction > 0);
  const joints = given.joints.map((joint) => ({ ...joint, friction: 0 }));
  const model = rubs ? { ...given, joints } : given;
  const simulation = await createSimulation(model, { engine: 'exact' });
  try {
    return atSteadyState(simulation, approach(simulation, speed), (equations, linear) => {
      if (!linear.steady) {
        throw new NoSteadyState(located(given.source, `it does not settle. ${linear.warnings[0]}`));
      }
      const { description } = equations.probe.car;
      const { poses, shapeOf } = bodiesOf(equations);
      const pairs = eigenpairs(linear.a)
        .filter(({ value }) => Math.hypot(...value) > NEUTRAL)
        .map((pair) => ({ ...pair, shape: shapeOf(pair.vector) }));
      const energies = pairs.map(({ shape }) =>
        energiesOf(description.mechanism.model, poses, shape),
      );
      const names =
        description.vehicle.wheels.length > 0
          ? nameCarModes(description, equations.states, pairs, energies, speed)
          : energies.map((own) => nameMechanismMode(description.mechanism.model, own));
      const modes = pairs.map(({ value, shape }, i): NaturalMode => {
        const size = Math.hypot(...value);
        const real = Math.abs(value[0]) < UNDAMPED * size ? 0 : value[0];
        const frequency = size / (2 * Math.PI);
        return {
          ...names[i],
          frequency,
          dampingRatio: 0 - real / size,
          real,
          imaginary: value[1],
          shape,
        };
      });
      const warnings = [
        ...simulation.vehicle.warnings,
        ...(rubs ? ["The joints' dry friction is left out, since it would lock them."] : []),
        ...linear.warnings,
      ];
      const stable = modes.every(({ real }) => real <= 0);
      return { description, speed, linear, modes, stable, poses, warnings };
    });
  } finally {
    simulation.dispose();
  }
}
