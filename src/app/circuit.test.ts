import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../cli/screenshot/browser.ts';
import { loadModel, loadWorld } from '../disk/files.ts';
import { distance } from '../math/vec3.ts';
import { ENGINE_NAMES } from '../sim/api.ts';
import { createAutopilot } from '../sim/drivers.ts';
import { startCar } from '../sim/testing/buggy.ts';
import { spotAlong } from '../race/track-spot.ts';
import { hostBuiltPage, NO_BROWSER, openPage } from './testing/browser.ts';

const world = loadWorld('circuit');

/** Runs in the page. A watched drive keeps its own pace at first, and has frames drawn. */
async function driveInPage({ engine, placement, watched, leastSteps }) {
  const { physics, scene } = wishbone;
  const { render, reallyRender } = scene;
  let frames = 0;
  scene.render = (frame) => {
    // One frame is enough to disturb the timing, and each is dear without a card.
    if (watched && frames++ < 1) reallyRender(frame);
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
    const content = { time: 60, path: [0, 500, 0, 0, 0, 0, 0, 1, 60, 560, 0, 0, 0, 0, 0, 1] };
    const name = `wishbone best lap ${JSON.stringify([world.name, world.track.points.length, loadModel().name])}`;
    const localStorage = [{ name, value: JSON.stringify({ version: 1, content }) }];
    const storageState = { origins: [{ origin: new URL(host.address).origin, localStorage }] };
    const viewport = { width: 160, height: 90 };
    opened = await openPage(browser, `${host.address}?grass=0&paused&engine=exact`, {
      viewport,
      storageState,
    });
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

  it('shows the ghost of a stored lap, until J hides it', async () => {
    const { page, simulate, place, drawn } = opened;
    const ghostPlace = async () => {
      await drawn();
      return page.evaluate(() => {
        const { visible, position } = wishbone.game.ghost.view.object;
        return visible ? position.toArray() : null;
      });
    };
    await place({ ...spotAlong(world.track, -3), speed: 10 });
    await simulate(0.6);
    const lapTime = await page.evaluate(() => wishbone.physics.snapshot.readout.lap.current);
    expect((await ghostPlace())[0]).toBeCloseTo(500 + lapTime, 6);
    await page.keyboard.press('j');
    expect(await ghostPlace()).toBeNull();
  });

  it.each(ENGINE_NAMES)(
    'reaches the state that Node does with %s, drawn or not',
    async (engine) => {
      const placement = { ...spotAlong(world.track, 110), speed: 15 };
      const drive = (watched, leastSteps) =>
        opened.page.evaluate(driveInPage, { engine, placement, watched, leastSteps });
      const { steps, hash, frames } = await drive(true, 700);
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
