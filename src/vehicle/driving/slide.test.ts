import { expect, test } from 'vitest';
import { loadModel } from '../../disk/files.ts';
import { createAutopilot } from '../../sim/drivers.ts';
import { createSimulation } from '../../sim/simulation.ts';
import { flatWorld } from '../../world/flat.ts';
import { ringTrack } from './testing/ring.ts';

test('the autopilot holds its line when braking into a fast corner makes the tail slide', async () => {
  const world = { ...flatWorld(), track: ringTrack(100) };
  const simulation = await createSimulation(loadModel(), { engine: 'exact', world });
  simulation.place({ x: 100, y: 0, heading: Math.PI / 2, speed: 33 });
  const drive = createAutopilot(simulation);
  let [sideslip, stray] = [0, 0];
  while (simulation.time < 4) {
    drive();
    simulation.step();
    const { position, velocity, speed } = simulation.feel();
    sideslip = Math.max(sideslip, Math.acos(Math.min(1, speed / Math.hypot(...velocity))));
    stray = Math.max(stray, Math.abs(Math.hypot(position[0], position[1]) - 100));
  }
  simulation.dispose();
  expect(sideslip).toBeGreaterThan(0.1);
  expect(stray).toBeLessThan(2);
});
