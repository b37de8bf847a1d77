// Runs one model on both engines, side by side.

import { toOuter } from '../../math/pose.ts';
import { symmetricFrom, times } from '../../math/mat3.ts';
import { distance, scale, type Vec3 } from '../../math/vec3.ts';
import { DivergenceError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import type { EngineName, Simulation } from '../api.ts';
import { engineFor } from '../engine-for.ts';
import { createSimulation } from '../simulation.ts';

export interface Comparison {
  /** The engine that the model gets when none is named. */
  readonly chosen: EngineName;
  /** The furthest that Rapier has any link from its place, as a share of the model's size and travel. */
  readonly error: number;
  /** The engine that stopped the run early, if one did. The error is of the time before that. */
  readonly stopped?: EngineName;
}

const STEPS_BETWEEN_LOOKS = 10;

function centresOf(simulation: Simulation): Vec3[] {
  return simulation.linkPoses().map((pose, i) => toOuter(pose, simulation.model.links[i].com));
}

/** A car is dropped by a tyre's radius into a turn, at a speed that suits its size. */
function start(simulation: Simulation): void {
  const radius = simulation.vehicle.wheels[0]?.tyre.radius;
  if (radius === undefined) return;
  simulation.place({ height: radius, speed: 12 * Math.sqrt(radius) });
  simulation.setInput({ steer: 0.3, throttle: 0.1 });
}

function goesOn(simulation: Simulation): boolean {
  try {
    simulation.step(STEPS_BETWEEN_LOOKS);
    return true;
  } catch (error) {
    if (error instanceof DivergenceError) return false;
    throw error;
  }
}

export async function compareEngines(model: Model, seconds: number): Promise<Comparison> {
  const exact = await createSimulation(model, { engine: 'exact' });
  const rapier = await createSimulation(model, { engine: 'rapier' });
  const both = [exact, rapier];
  both.forEach(start);
  const centres = centresOf(exact);
  const size = 2 * Math.max(...centres.map((centre) => distance(centre, centres[0])));
  let error = 0;
  let stopped: Simulation | undefined;
  while (exact.time < seconds && !(stopped = both.find((each) => !goesOn(each)))) {
    const [right, seen] = both.map(centresOf);
    const reach = size + distance(right[0], centres[0]);
    error = Math.max(error, ...seen.map((centre, i) => distance(centre, right[i]) / reach));
  }
  for (const simulation of both) simulation.dispose();
  return { chosen: engineFor(model).engine, error, stopped: stopped?.engine };
}

/** The car with every link but its chassis and its wheels made lighter by `factor`. */
export function withLightLinkage(car: Model, factor: number): Model {
  const links = car.links.map((link, i) => {
    if (i === 0 || link.name.includes('wheel')) return link;
    const inertia = symmetricFrom((v) => scale(times(link.inertia, v), factor));
    return { ...link, mass: link.mass * factor, inertia };
  });
  return { ...car, links };
}
