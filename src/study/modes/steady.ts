// Finds the steady state that modes are taken about. The full model is brought near it, and Newton's
// method does the rest, so that a state is found even if it is unstable.

import { StateEquations } from '../../linear/equations.ts';
import { driftOver, linearModelOf } from '../../linear/linearise.ts';
import type { LinearModel } from '../../linear/model.ts';
import { probeOf, type Probe } from '../../linear/probe.ts';
import { clamp } from '../../math/scalar.ts';
import type { Simulation } from '../../sim/api.ts';
import { carOf } from '../../sim/simulation.ts';

/** s between the things that are done to a run, and the longest that it takes to rest, or to gather pace. */
const PAUSE = 0.01;
const RESTING_TIME = 150;
const DRIVING_TIME = 12;

/** 1/s, the oil's drag. After `THICK_TIME` s it thins, since a slow motion would only creep through it. */
const DRAG = 3;
const THICK_TIME = 10;
/** m/s or rad/s that count as still. */
const STILL = 1e-3;

/** s. Newton's steps are implicit steps this long, which leave alone what no force restores. */
const HORIZON = 1e3;
const NEWTON_STEPS = 8;
/** In nudges: the step at which Newton's method has arrived. In m or rad: the longest that it takes. */
const ARRIVED = 0.1;
const LONGEST = 0.1;

/** Lets it sink to rest as if in oil. Tyres lose the strain of that, as they do on a car that is rolled. */
export function bringToRest(simulation: Simulation): void {
  const { fields, engine } = carOf(simulation);
  const speeds = [fields.rootVelocity, fields.rootSpin, fields.jointVelocity, fields.ballSpin];
  for (let time = 0, stillFor = 0; time < RESTING_TIME && stillFor < 0.2; time += PAUSE) {
    simulation.step(Math.ceil(PAUSE / simulation.timeStep));
    const kept = 1 - PAUSE * DRAG * Math.min(1, THICK_TIME / time);
    for (const field of [...speeds, fields.strain]) field.set(field.map((value) => kept * value));
    engine.resume();
    const isStill = speeds.every((field) => field.every((value) => Math.abs(value) < STILL));
    stillFor = isStill ? stillFor + PAUSE : 0;
  }
  for (const field of [...speeds, fields.strain]) field.fill(0);
  engine.resume();
}

/** Drives it along x under PI control of the throttle, held as if by a rail so that it cannot spin. */
export function bringToSpeed(simulation: Simulation, speed: number): void {
  const { fields, engine } = carOf(simulation);
  const { drive, mass, wheels } = simulation.vehicle;
  const authority = Math.min(drive.torque / wheels[0].tyre.radius, drive.power / speed) / mass || 1;
  simulation.place({ speed });
  for (let time = 0, held = 0; time < DRIVING_TIME; time += PAUSE) {
    const lack = (speed - simulation.feel().speed) / authority;
    held = clamp(held + lack * PAUSE, 0, 1);
    simulation.setInput({ throttle: clamp(held + 2 * lack, 0, 1) });
    simulation.step(Math.ceil(PAUSE / simulation.timeStep));
    fields.rootVelocity[1] = fields.rootSpin[2] = 0;
    engine.resume();
  }
}

/** A state that is held at a value, and the input that holds it there. */
export type Demand = readonly [state: string, value: number, input: string];

/** One step of Newton's method: the changes of the states, then of the inputs. */
function correction(linear: LinearModel, demands: readonly Demand[]): number[] {
  const { states, inputs, about, b } = linear;
  const a = linear.a.map((row) => [...row]);
  const drift = [...linear.drift];
  const swaps = demands
    .map(([state, value, input]) => ({
      at: states.indexOf(state),
      by: inputs.indexOf(input),
      value,
    }))
    .filter(({ at, by }) => at >= 0 && by >= 0);
  // The input takes the state's place among the unknowns.
  for (const { at, by, value } of swaps) {
    a.forEach((row, i) => {
      drift[i] += row[at] * (value - about.states[at]);
      row[at] = b[i][by];
    });
  }
  const changes = [...driftOver({ a, drift }, HORIZON), ...inputs.map(() => 0)];
  for (const { at, by, value } of swaps) {
    const input = about.inputs[by];
    changes[states.length + by] = clamp(input + changes[at], -1, 1) - input;
    changes[at] = value - about.states[at];
  }
  return changes;
}

function polish(probe: Probe, demands: readonly Demand[]): [StateEquations, LinearModel] {
  for (let step = 0; ; step++) {
    const equations = new StateEquations(probe);
    const linear = linearModelOf(equations);
    const { states } = equations;
    const changes = correction(linear, demands);
    const hasArrived = states.every(({ nudge }, i) => Math.abs(changes[i]) < ARRIVED * nudge);
    if (hasArrived || step === NEWTON_STEPS) return [equations, linear];
    const moves = states.map(({ kind }, i) => (kind === 'position' ? Math.abs(changes[i]) : 0));
    const share = LONGEST / Math.max(LONGEST, ...moves);
    equations.displace(changes.map((change) => share * change));
    // A step shuts the loops again.
    probe.car.advance(1);
  }
}

/** Hands `use` the equations about the steady state that is nearest to the simulation's. */
export function atSteadyState<T>(
  simulation: Simulation,
  demands: readonly Demand[],
  use: (equations: StateEquations, linear: LinearModel) => T,
): T {
  const probe = probeOf(carOf(simulation));
  try {
    return use(...polish(probe, demands));
  } finally {
    probe.car.dispose();
  }
}
