// Drives a car at random, and watches for numbers that are not finite and energy from nowhere.

import { createSimulation, flatWorld, type EngineName, type Model } from '../../src/index.ts';
import type { Input, Simulation, Surface, Telemetry } from '../../src/index.ts';
import { below, between, createRandom, type Random } from '../../src/math/random.ts';
import { Frame, GRAVITY } from '../../validate/reference/frames.ts';
import { mechanicalEnergy, RPM, total } from '../../validate/reference/longitudinal.ts';

export interface Soak {
  readonly model: Model;
  readonly engine: EngineName;
  readonly surface: Surface;
  readonly seconds: number;
  readonly seed: number;
  /** Called after each look at the car, for a test that wants to put a fault in. */
  readonly meddle?: (simulation: Simulation) => void;
}

export interface SoakResult {
  /** J: the most by which the car's energy, less all that was supplied, ever rose again. */
  readonly rise: number;
  readonly allowed: number;
  /** m, and m/s. */
  readonly distance: number;
  readonly fastest: number;
  readonly fault?: string;
}

/** Steps between looks, and the chance at each that the driver does something else. */
const LOOK_STEPS = 50;
const RESTLESSNESS = 0.08;
/** The car is put down afresh this often, in looks, and then also if it has overturned. */
const SPELL_LOOKS = 400;
/**
 * Of the weight times the wheelbase. What stops, bars and the tyres' carcasses store is not counted,
 * nor is the steering's work, so this much may come back from them.
 */
const UNCOUNTED = 0.05;

function randomInput(random: Random): Input {
  const pedal = (chance: number): number => (random() < chance ? Math.min(2 * random(), 1) : 0);
  const toss = (): boolean => random() < 0.5;
  return {
    throttle: pedal(0.7),
    brake: pedal(0.2),
    handbrake: pedal(0.1),
    clutch: pedal(0.1),
    steer: random() < 0.05 ? null : between(random, -1, 1) * random(),
    reverse: random() < 0.1,
    gear: random() < 0.7 ? 'auto' : 1 + below(random, 6),
    assisted: toss(),
    // Self-righting does put in energy from nowhere.
    assists: { abs: toss(), tractionControl: toss(), selfRighting: false },
  };
}

function isFiniteThroughout(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || Object.values(value ?? {}).every(isFiniteThroughout);
}

/** J in the flywheel, the joints' springs and the tyres. */
function storedEnergy(simulation: Simulation, now: Telemetry): number {
  const { model, vehicle } = simulation;
  const rotor = (vehicle.driveline?.engine ?? vehicle.driveline?.motor)?.inertia ?? 0;
  const positions = simulation.jointPositions();
  const springs = model.joints.map(({ stiffness, springRest }, i) =>
    typeof springRest === 'number' ? stiffness * (positions[i] - springRest) ** 2 : 0,
  );
  const tyres = vehicle.wheels.map(({ tyre, radialSlide }, i) =>
    radialSlide === undefined ? tyre.radialStiffness * now.wheels[i].deflection ** 2 : 0,
  );
  return (rotor * ((now.driveline?.rpm ?? 0) * RPM) ** 2 + total(springs) + total(tyres)) / 2;
}

/** Steps to the next look. `balance` is the car's energy less all that it was supplied with, J. */
function look(simulation: Simulation): { now: Telemetry; balance: number } {
  const frames = (): Frame[] => simulation.linkPoses().map((pose) => Frame.of(pose));
  simulation.step(LOOK_STEPS - 1);
  const before = frames();
  simulation.step();
  const now = simulation.telemetry();
  const moving = mechanicalEnergy(simulation, before, frames(), simulation.timeStep);
  return { now, balance: moving + storedEnergy(simulation, now) - now.energySupplied };
}

function run(simulation: Simulation, { seconds, seed, surface, meddle }: Soak): SoakResult {
  const { mass, wheelbase, drive } = simulation.vehicle;
  const random = createRandom(seed, surface.name);
  const allowed = UNCOUNTED * mass * GRAVITY * wheelbase;
  const result = { rise: 0, allowed, distance: 0, fastest: 0 };
  let lowest = Infinity;
  let upright = true;
  for (let looks = 0; simulation.time < seconds; looks++) {
    if (looks % SPELL_LOOKS === 0 || (!upright && random() < RESTLESSNESS)) {
      result.distance += simulation.telemetry().distance;
      simulation.place({
        speed: 0.7 * drive.topSpeed * random(),
        height: 0.2 * wheelbase * random(),
      });
      lowest = Infinity;
    }
    if (looks === 0 || random() < RESTLESSNESS) simulation.setInput(randomInput(random));
    const { now, balance } = look(simulation);
    const when = `at ${now.time.toFixed(2)} s`;
    if (!isFiniteThroughout(now)) return { ...result, fault: `a number is not finite ${when}` };
    lowest = Math.min(lowest, balance);
    result.rise = Math.max(result.rise, balance - lowest);
    result.fastest = Math.max(result.fastest, Math.abs(now.speed));
    if (result.rise > allowed) return { ...result, fault: `energy came from nowhere ${when}` };
    upright = now.upright;
    meddle?.(simulation);
  }
  return { ...result, distance: result.distance + simulation.telemetry().distance };
}

/** Throws a `DivergenceError` if the run diverges. */
export async function soak(options: Soak): Promise<SoakResult> {
  const world = flatWorld({ surface: options.surface });
  const simulation = await createSimulation(options.model, { world, engine: options.engine });
  try {
    return run(simulation, options);
  } finally {
    simulation.dispose();
  }
}
