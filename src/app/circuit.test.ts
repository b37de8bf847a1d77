import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../cli/browser.ts';
import { loadModel, loadWorld } from '../cli/files.ts';
import { distance } from '../math/vec3.ts';
import { ENGINE_NAMES } from '../sim/api.ts';
import { createAutopilot } from '../sim/drivers.ts';
import { startCar } from '../sim/testing/buggy.ts';
import { spotAlong } from './physics/track-spot.ts';
import { hostBuiltPage, NO_BROWSER, openPage } from './testing/browser.ts';

const world = loadWorld('circuit');

/** Runs in the page. A watched drive keeps its own pace at first, and has frames drawn. */
async function driveInPage({ engine, placement, watched, leastSteps }) {
  const { physics, scene } = wishbone;
  const { render } = scene;
  let frames = 0;
  scene.render = (frame) => {
    // Three frames are enough to disturb the timing, and each is dear without a card.
    if (watched && frames++ < 3) render(frame);
  };
  await physics.call('setAutopilot', false);
  await physics.call('setEngine', engine);
  await physics.call('place', placement);
  await physics.call('setAutopilot', true);
  const start = physics.snapshot.telemetry.time;
  const stepsTaken = () => Math.round(1000 * (physics.snapshot.telemetry.time - start));
  if (watched) {
    await physics.call('setRate', 1);
    while (stepsTaken() < 100) await new Promise(requestAnimationFrame);
    await physics.call('setRate', 0);
  }
  await physics.call('advance', [Math.max(0, leastSteps - stepsTaken())]);
  const hash = await physics.call('stateHash');
  scene.render = render;
  return { steps: stepsTaken(), hash, frames };
}

describe.skipIf(NO_BROWSER)('the page, on the circuit', () => {
  let browser, host, opened;
  beforeAll(async () => {
    browser = await launchBrowser();
    host = await hostBuiltPage();
    const viewport = { width: 160, height: 90 };
    opened = await openPage(browser, `${host.address}?grass=0&paused&engine=exact`, { viewport });
  });
  afterEach(() => expect(opened.complaints).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    host?.close();
  });

  it('puts the car back on the circuit, where the autopilot takes it on', async () => {
    const { page, simulate, place, drawn } = opened;
    const { points } = world.track;
    const [x, y] = points[Math.floor(points.length / 3)].position;
    const gapTo = ({ pose }) =>
      Math.min(...points.map(({ position }) => distance(position, pose.position)));
    await place({ x: x + 9, y: y + 9, roll: Math.PI, height: 3 });
    const lost = await simulate(0);
    await page.keyboard.press('r');
    const found = await simulate(0);
    expect([lost.upright, found.upright]).toEqual([false, true]);
    expect(gapTo(found)).toBeLessThan(0.3);
    expect(distance(lost.pose.position, found.pose.position)).toBeLessThan(gapTo(lost) + 1);

    await page.keyboard.press('o');
    expect((await simulate(1)).speed).toBeGreaterThan(1);
    await drawn();
    expect(await page.evaluate(() => wishbone.scene.carView.warnings)).toEqual([]);
  });

  it.each(ENGINE_NAMES)(
    'reaches the state that Node does with %s, drawn or not',
    async (engine) => {
      const placement = { ...spotAlong(world.track, 110), speed: 15 };
      const drive = (watched, leastSteps) =>
        opened.page.evaluate(driveInPage, { engine, placement, watched, leastSteps });
      const { steps, hash, frames } = await drive(true, 1200);
      expect(frames).toBeGreaterThan(0);
      expect(await drive(false, steps)).toEqual({ steps, hash, frames: 0 });

      const car = await startCar({ engine, world }, loadModel());
      car.place(placement);
      const autopilot = createAutopilot(car);
      for (let step = 0; step < steps; step++) {
        autopilot();
        car.step();
      }
      expect(car.stateHash()).toBe(hash);
      car.step();
      expect(car.stateHash()).not.toBe(hash);
    },
  );
});
