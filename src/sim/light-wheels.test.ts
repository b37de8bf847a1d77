import { expect, it } from 'vitest';
import { symmetricFrom, times } from '../math/mat3.ts';
import { scale } from '../math/vec3.ts';
import { bundledBuggy, startCar } from './testing/buggy.ts';

/** The buggy after 1.5 s of throttle, with its wheels' inertia scaled. */
async function launch(factor: number, engine: 'exact' | 'rapier', timeStep = 0.001) {
  const buggy = bundledBuggy();
  const links = buggy.links.map((link) =>
    /^[fr][lr]_wheel$/.test(link.name)
      ? { ...link, inertia: symmetricFrom((v) => scale(times(link.inertia, v), factor)) }
      : link,
  );
  const car = await startCar({ engine, timeStep }, { ...buggy, links });
  car.setInput({ throttle: 0.3 });
  car.step(Math.round(1.5 / timeStep));
  return { speed: car.telemetry().speed, warnings: car.vehicle.warnings };
}

it('a wheel with next to no inertia drives the car as a light one does in fine steps', async () => {
  const light = await launch(0.1, 'exact', 0.0002);
  expect(light.warnings).toEqual([]);
  for (const engine of ['exact', 'rapier'] as const) {
    const { speed, warnings } = await launch(0.001, engine);
    expect(Math.abs(speed / light.speed - 1)).toBeLessThan(0.01);
    expect(warnings).toEqual(Array(4).fill(expect.stringContaining('spin inertia is raised')));
  }
});
