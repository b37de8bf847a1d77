// What a ray-cast car needs of a full one, measured by pressing the full one down on a slippery floor.

import { toInner, toOuter, type Pose } from '../math/pose.ts';
import { GRAVITY } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import { designOf } from '../sim/design.ts';
import { createSimulation } from '../sim/simulation.ts';
import { flatWorld } from '../world/flat.ts';

interface LightWheel {
  /** m: its centre in the vehicle frame, and that centre's height, with the car at rest. */
  readonly centre: Vec3;
  readonly radius: number;
  /** N at rest. */
  readonly load: number;
  /** N/m and N·s/m between the body and the ground, tyre included. */
  readonly rate: number;
  readonly damping: number;
}

export interface LightParameters {
  readonly wheels: readonly LightWheel[];
  /** The vehicle frame over level ground, and each link in the world, at rest. */
  readonly stance: Pose;
  readonly links: readonly Pose[];
}

const SETTLING_STEPS = 4000;

/** The push, as a share of the weight. */
const PUSH = 0.05;

/** Tyres that gripped would resist the scrub of the suspension, which rolling ones do not. */
const SLIPPERY = { name: 'slippery', grip: 1e-3, rollingResistance: 1 };

async function measure(model: Model): Promise<LightParameters> {
  const world = flatWorld({ surface: SLIPPERY });
  const car = await createSimulation(model, { engine: 'exact', world });
  const { wheels, mass, com } = car.vehicle;
  try {
    car.step(SETTLING_STEPS);
    const [rest, links] = [car.telemetry(), car.linkPoses()];
    const hubs = wheels.map(({ link, centre }) => toOuter(links[link], centre));
    const centres = hubs.map((hub) => toInner(rest.pose, hub));

    // F = k·x + c·ẋ at each wheel, so once it is at rest again, ∫F = k·∫x + c·x.
    const sums = wheels.map(() => ({ force: 0, sink: 0, impulse: 0, area: 0 }));
    for (let step = 0; step < SETTLING_STEPS; step++) {
      const now = car.telemetry();
      sums.forEach((sum, i) => {
        sum.force = now.wheels[i].load - rest.wheels[i].load;
        sum.sink = hubs[i][2] - toOuter(now.pose, centres[i])[2];
        sum.impulse += sum.force * car.timeStep;
        sum.area += sum.sink * car.timeStep;
      });
      car.push(0, [0, 0, -PUSH * mass * GRAVITY], toOuter(now.pose, com));
      car.step();
    }

    // A ray-cast car carries its wheels' mass in its body. Stiffer springs keep its frequency.
    const bodyMass = designOf(model).mechanism.model.links[0].mass;
    const gain = bodyMass > mass / 2 ? mass / bodyMass : 1;
    const measured = sums.map(({ force, sink, impulse, area }, i): LightWheel => {
      const rate = force / sink;
      return {
        centre: centres[i],
        radius: hubs[i][2],
        load: rest.wheels[i].load,
        rate: gain * rate,
        damping: (gain * (impulse - rate * area)) / sink,
      };
    });
    return { wheels: measured, stance: rest.pose, links };
  } finally {
    car.dispose();
  }
}

const known = new WeakMap<Model, Promise<LightParameters>>();

export function lightParametersOf(model: Model): Promise<LightParameters> {
  if (!known.has(model)) known.set(model, measure(model));
  return known.get(model)!;
}
