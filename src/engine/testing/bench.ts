// An engine on its own, with no force elements, and the conserved quantities of its motion.

import { onTestFinished } from 'vitest';
import { rotateTensor, times } from '../../math/mat3.ts';
import { readQuat } from '../../math/quat.ts';
import { GRAVITY, sum } from '../../math/scalar.ts';
import { add, cross, dot, readVec3, scale, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import { flatWorld } from '../../world/flat.ts';
import type { World } from '../../world/world.ts';
import { TIME_STEP } from '../engine.ts';
import type { Engine, EngineName, EngineOptions, Launch, Motion } from '../engine.ts';
import { createEngine } from '../engines.ts';
import { loadRapier } from '../rapier/library.ts';

export type Setup = Partial<EngineOptions & Launch> & { world?: World };

export async function startEngine(name: EngineName, model: Model, setup: Setup = {}) {
  const { world = flatWorld(), tyredBodies = [], implicitDampers = [] } = setup;
  const { velocity = ZERO, angularVelocity = ZERO, jointVelocity = [] } = setup;
  const { timeStep = TIME_STEP, watchedBodies } = setup;
  const options = { timeStep, tyredBodies, implicitDampers, watchedBodies };
  const engine = createEngine(await loadRapier(), name, model, world, options);
  onTestFinished(() => engine.dispose());
  const rates = model.joints.map((_, joint) => jointVelocity[joint] ?? 0);
  engine.place(model.nominal, { velocity, angularVelocity, jointVelocity: rates });
  return engine;
}

/** Each step's loads are nothing but what `before` writes. */
export function run(engine: Engine, steps: number, before?: () => void) {
  for (let step = 0; step < steps; step++) {
    for (const array of Object.values(engine.loads)) array.fill(0);
    before?.();
    engine.step();
  }
}

function bodiesOf(model: Model, motion: Motion) {
  return model.links.map(({ mass, inertia }, i) => {
    const spin = readVec3(motion.angularVelocity, 3 * i);
    return {
      mass,
      position: readVec3(motion.position, 3 * i),
      velocity: readVec3(motion.velocity, 3 * i),
      spin,
      momentum: times(rotateTensor(readQuat(motion.rotation, 4 * i), inertia), spin),
    };
  });
}

/** J, kinetic and gravitational. */
export function energyOf(model: Model, motion: Motion) {
  const energies = bodiesOf(model, motion).map(
    ({ mass, position, velocity, spin, momentum }) =>
      (mass * dot(velocity, velocity) + dot(spin, momentum)) / 2 + mass * GRAVITY * position[2],
  );
  return sum(energies);
}

/** kg·m²/s, about the whole mechanism's centre of mass. */
export function angularMomentumOf(model: Model, motion: Motion): Vec3 {
  const bodies = bodiesOf(model, motion);
  const total = sum(bodies.map(({ mass }) => mass));
  const centre = bodies.map(({ mass, position }) => scale(position, mass / total)).reduce(add);
  return bodies
    .map(({ mass, position, velocity, momentum }) =>
      add(momentum, cross(sub(position, centre), scale(velocity, mass))),
    )
    .reduce(add);
}
