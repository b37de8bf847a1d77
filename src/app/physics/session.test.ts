import { expect, it } from 'vitest';
import { loadModel, loadWorld } from '../../cli/files.ts';
import { distance } from '../../math/vec3.ts';
import { ENGINE_NAMES } from '../../sim/api.ts';
import { createSimulation } from '../../sim/simulation.ts';
import { NO_INTENT } from '../input/hand-driver.ts';
import { Session } from './session.ts';

const model = loadModel();

it.each(ENGINE_NAMES)('keeps place, speed and time on changing to %s', async (engine) => {
  const session = new Session(await createSimulation(model));
  session.place({ x: 30, y: -8, heading: 2, speed: 12 });
  session.step(50);
  const before = session.snapshot().telemetry;
  await session.setEngine(engine);
  const after = session.snapshot();
  expect(after.engine).toBe(engine);
  expect(after.telemetry.time).toBe(before.time);
  expect(distance(after.telemetry.pose.position, before.pose.position)).toBeLessThan(0.02);
  expect(distance(after.telemetry.velocity, before.velocity)).toBeLessThan(0.2);
});

it('stops at a divergence, keeps the last sound state, and recovers', async () => {
  const simulation = await createSimulation(model);
  const session = new Session(simulation);
  const sound = session.snapshot();
  simulation.push(0, [1e13, 0, 0], [0, 1, 1]);
  session.step(10);
  expect(session.snapshot()).toEqual({ ...sound, failure: expect.stringContaining('diverged') });
  await session.recover();
  session.step(10);
  expect(session.snapshot()).not.toHaveProperty('failure');
  expect(session.snapshot().telemetry.time).toBeGreaterThanOrEqual(0.01);
});

it('reports only the props that move, and hands over from the autopilot', async () => {
  const world = loadWorld('circuit');
  const session = new Session(await createSimulation(model, { world }));
  session.setAutopilot(true);
  session.setIntent(NO_INTENT);
  expect(session.snapshot()).toMatchObject({ autopilot: true, movedProps: [] });

  const bale = world.props.findIndex(({ kind }) => kind === 'bale');
  const [x, y] = world.props[bale].pose.position;
  session.setIntent({ ...NO_INTENT, forward: 1 });
  session.place({ x: x - 3, y, heading: 0, speed: 10 });
  session.step(300);
  const { autopilot, movedProps } = session.snapshot();
  expect(autopilot).toBe(false);
  expect(movedProps.map(([index]) => index)).toContain(bale);
  expect(movedProps.length).toBeLessThan(world.props.length / 4);
});
