import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../cli/screenshot/browser.ts';
import { distance } from '../math/vec3.ts';
import { ENGINE_NAMES } from '../sim/api.ts';
import { hostBuiltPage, NO_BROWSER, openPage, UNOPTIMISED } from './testing/browser.ts';

const QUICK = `grass=0&paused&engine=${ENGINE_NAMES.at(-1)}`;

describe.skipIf(NO_BROWSER)('the page, from a static host', () => {
  let browser;
  let host;
  beforeAll(async () => {
    browser = await launchBrowser(UNOPTIMISED);
    host = await hostBuiltPage();
  });
  afterAll(async () => {
    await browser?.close();
    host?.close();
  });

  async function open(query, options = {}) {
    const opened = await openPage(browser, `${host.address}?${query}`, options);
    onTestFinished(() => opened.page.close());
    return opened;
  }

  describe('on flat ground', () => {
    let page, complaints, simulate, hold, place, drawn;
    beforeAll(async () => {
      const opened = await openPage(browser, `${host.address}?world=flat&${QUICK}`, {
        blank: true,
      });
      ({ page, complaints, simulate, hold, place, drawn } = opened);
    });
    afterEach(() => expect(complaints).toEqual([]));
    afterAll(() => page?.close());

    const notice = (text) => page.locator('.notice', { hasText: text }).waitFor();
    const cameraMode = () => page.evaluate(() => wishbone.scene.rig.mode);
    async function eye() {
      await drawn();
      return page.evaluate(() => wishbone.scene.rig.camera.position.toArray());
    }

    it('accelerates, brakes, reverses, and brakes out of reverse', async () => {
      const fast = await hold(['ArrowUp'], 1);
      expect(fast.speed).toBeGreaterThan(2.5);
      const braked = await hold(['ArrowDown'], 0.3);
      expect(braked.speed).toBeGreaterThan(0);
      expect(braked.speed).toBeLessThan(fast.speed - 1);
      const backing = await hold(['s'], 1.3);
      expect(backing.speed).toBeLessThan(-1.5);
      expect((await hold(['w'], 0.3)).speed).toBeGreaterThan(backing.speed + 1);
    });

    it.each([
      ['ArrowLeft', 1],
      ['d', -1],
    ])('steers with %s', async (key, side) => {
      await place({ speed: 6 });
      expect(side * (await hold([key], 0.5)).angularVelocity[2]).toBeGreaterThan(0.3);
    });

    it('shifts by hand, shows gear and revs, and gives the choice back', async () => {
      await place({ speed: 5 });
      await page.keyboard.press('x');
      await page.keyboard.press('x');
      expect((await simulate(1)).driveline.gear).toBe(3);
      await page.keyboard.press('z');
      const { gear, rpm } = (await simulate(0.7)).driveline;
      await drawn();
      expect([gear, await page.textContent('[data-value=gear]')]).toEqual([2, '2']);
      expect(parseFloat(await page.textContent('[data-value=rpm]'))).toBeCloseTo(rpm, -1.1);
      await page.keyboard.press('g');
      expect((await hold(['s'], 0.8)).driveline.gear).toBeLessThan(2);
    });

    it('locks the rear wheels with the space bar', async () => {
      await place({ speed: 8 });
      const { wheels } = await hold(['Space'], 0.4);
      expect(Math.abs(wheels[2].spin)).toBeLessThan(0.5 * wheels[0].spin);
    });

    it('lets go of the keys when it loses the focus', async () => {
      await place();
      await page.keyboard.down('w');
      await page.evaluate(() => dispatchEvent(new Event('blur')));
      expect(Math.abs((await simulate(0.4)).speed)).toBeLessThan(0.05);
      await page.keyboard.up('w');
    });

    it('follows the trigger of a gamepad', async () => {
      const throttleAt = async (trigger) => {
        await place({ speed: 12 });
        await page.evaluate((value) => {
          const buttons = Object.assign([], { 7: { value } });
          navigator.getGamepads = () => [{ mapping: 'standard', axes: [], buttons }];
        }, trigger);
        await drawn();
        return (await simulate(0.4)).driveline.throttle;
      };
      for (const trigger of [0.25, 0.5, 0])
        expect(await throttleAt(trigger)).toBeCloseTo(trigger, 1);
    });

    it('drives with two thumbs', async () => {
      await place();
      const device = await page.context().newCDPSession(page);
      const touch = (type, touchPoints = []) =>
        device.send('Input.dispatchTouchEvent', { type, touchPoints });
      await touch('touchStart', [{ x: 200, y: 150 }]);
      await touch('touchEnd');
      const boxes = ['.touch-steer', '.touch-forward'].map((name) =>
        page.locator(name).boundingBox(),
      );
      const leftEnds = (await Promise.all(boxes)).map(({ x, y }) => ({ x: x + 20, y: y + 35 }));
      await touch('touchStart', leftEnds);
      const { speed, wheels } = await simulate(0.5);
      await touch('touchEnd');
      expect(speed).toBeGreaterThan(0.8);
      expect(wheels[0].steerAngle).toBeGreaterThan(0.3);
    });

    it('shows the telemetry on its panels', async () => {
      await place({ speed: 10 });
      const { speed, wheels } = await hold(['a'], 0.4);
      await drawn();
      const expectShown = async (name, value) => {
        const text = await page.textContent(`[data-value="${name}"]`);
        const lastDigit = 10 ** -(text.split('.')[1]?.length ?? 0);
        expect(Math.abs(Number(text) - value), name).toBeLessThanOrEqual(lastDigit / 2);
      };
      await expectShown('speed', 3.6 * speed);
      await expectShown('fl.steerAngle', (180 / Math.PI) * wheels[0].steerAngle);
      for (const [i, label] of ['fl', 'fr', 'rl', 'rr'].entries()) {
        const { load, deflection, camber, spring } = wheels[i];
        await expectShown(`${label}.load`, load);
        await expectShown(`${label}.deflection`, 1000 * deflection);
        await expectShown(`${label}.camber`, (180 / Math.PI) * camber);
        await expectShown(`${label}.travel`, 1000 * spring.travel);
        await expectShown(`${label}.springForce`, spring.springForce);
        await expectShown(`${label}.damperForce`, spring.damperForce);
      }
    });

    it('turns its springs from blue in the air to red on landing, and green at rest', async () => {
      /** The strongest of red, green and blue in the drawn coils and in the panel's bars. */
      async function colours() {
        await drawn();
        const all = await page.evaluate(() => [
          // The car's other parts are skinned or instanced.
          ...wishbone.scene.carView.object.children
            .filter((part) => part.type === 'Mesh')
            .map((coil) => coil.material.color.toArray()),
          ...[...document.querySelectorAll('[data-bar]')].map((bar) =>
            bar.style.backgroundColor.match(/[\d.]+/g).map(Number),
          ),
        ]);
        return all.map((rgb) => 'rgb'[rgb.indexOf(Math.max(...rgb))]).join('');
      }
      await place();
      expect(await colours()).toBe('gggggggg');
      await place({ height: 2 });
      await simulate(0.4);
      expect(await colours()).toBe('bbbbbbbb');
      // The bottom of the landing, where the body stops falling.
      await page.evaluate(async () => {
        const { physics } = wishbone;
        while (physics.snapshot.telemetry.velocity[2] < 0) await physics.call('advance', [20]);
      });
      expect(await colours()).toBe('rrrrrrrr');
    });

    it('changes camera, orbits and zooms', async () => {
      await place();
      const eyes = [await eye()];
      for (const mode of [1, 2, 3, 4]) {
        await page.keyboard.press('c');
        expect(await cameraMode()).toBe(mode);
        eyes.push(await eye());
      }
      expect(new Set(eyes.map(String)).size).toBe(5);
      for (const [key, mode] of [
        ['c', 0],
        ['v', 4],
        ['v', 0],
      ]) {
        await page.keyboard.press(key);
        expect(await cameraMode()).toBe(mode);
      }

      await page.mouse.move(250, 150);
      await page.mouse.down();
      await page.mouse.move(390, 150);
      await page.mouse.up();
      const turned = await eye();
      expect(distance(turned, eyes[0])).toBeGreaterThan(1);
      await page.mouse.wheel(0, 600);
      expect(Math.hypot(...(await eye()))).toBeGreaterThan(1.3 * Math.hypot(...turned));
    });

    it('takes single steps, opens its help, and starts at light quality without a card', async () => {
      const { time } = await simulate(0);
      await page.keyboard.press('.');
      expect((await simulate(0)).time).toBeCloseTo(time + 0.001, 9);
      await page.keyboard.press('h');
      await page.locator('dialog', { hasText: 'Handbrake' }).waitFor();
      await page.keyboard.press('Escape');
      await page.locator('dialog').waitFor({ state: 'hidden' });
      expect(await page.evaluate(() => wishbone.scene.level.quality)).toBe('light');
    });

    it('changes engine on the move', async () => {
      await place({ speed: 9 });
      for (const engine of ENGINE_NAMES) {
        await page.keyboard.press('e');
        expect((await simulate(0.01)).speed).toBeCloseTo(9, 0);
        expect(await page.evaluate(() => wishbone.physics.snapshot.engine)).toBe(engine);
      }
    });

    it('shows a divergence, and R recovers from it', async () => {
      await place({ height: 5, angularVelocity: [0, 0, 9000] });
      await simulate(0.1);
      await notice('diverged');
      await page.keyboard.press('r');
      expect(await simulate(0.1)).toMatchObject({ upright: true, speed: expect.closeTo(0, 1) });
      await notice('Paused');
    });

    it('says when time cannot keep up, and offers the exact engine', async () => {
      await page.evaluate(async () => {
        await wishbone.physics.call('setEngine', 'rapier');
        wishbone.game.timeScale = 1e4;
      });
      await page.keyboard.press('p');
      await notice('cannot keep up');
      await page.getByRole('button', { name: 'faster exact engine' }).dispatchEvent('click');
      await page.waitForFunction(() => wishbone.physics.snapshot.engine === 'exact');
      await page.keyboard.press('p');
      await page.evaluate(() => (wishbone.game.timeScale = 1));
    });

    it('stops time in a hidden tab, and needs no frames to run', async () => {
      const setHidden = (hidden) =>
        page.evaluate((value) => {
          Object.defineProperty(document, 'hidden', { value, configurable: true });
          document.dispatchEvent(new Event('visibilitychange'));
        }, hidden);
      await page.keyboard.press('p');
      await setHidden(true);
      const { time } = await simulate(0);
      await drawn();
      expect((await simulate(0)).time).toBe(time);

      // From here on no frame is drawn, and the physics runs all the same.
      await page.evaluate(() => (window.requestAnimationFrame = () => 0));
      await setHidden(false);
      const hasMovedOn = (from) => wishbone.physics.snapshot.telemetry.time > from + 0.5;
      await page.waitForFunction(hasMovedOn, time, { polling: 50 });
    });
  });

  it('keeps a fixed viewpoint, and turns light on a slow card unless told otherwise', async () => {
    const before = () => {
      const { getParameter } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        const answer = getParameter.call(this, name);
        return /swiftshader/i.test(answer) ? 'A card' : answer;
      };
      window.requestAnimationFrame = () => 0;
    };
    const viewport = { width: 96, height: 64 };
    const { page } = await open(`world=flat&view=-6,-4,2,90,0&${QUICK}`, {
      before,
      viewport,
      blank: true,
    });
    const [eye, back] = await page.evaluate(() => {
      const { position, matrixWorld } = wishbone.scene.rig.camera;
      return [position.toArray(), matrixWorld.elements.slice(8, 11)];
    });
    expect(distance(eye, [-6, -4, 2]) + distance(back, [0, -1, 0])).toBeLessThan(1e-9);

    const qualityAt = (framesASecond) =>
      page.evaluate((rate) => {
        const { game, scene } = wishbone;
        for (let i = 0; i < 5 * rate; i++) {
          game.redraw();
          game.draw(1 / rate);
        }
        return scene.level.quality;
      }, framesASecond);
    expect([await qualityAt(60), await qualityAt(15)]).toEqual(['full', 'light']);
    expect(await page.textContent('.notices')).toContain('now light');
    await page.keyboard.press('l');
    expect(await qualityAt(15)).toBe('full');
  });

  it('says what is wrong without WebGL, or with a bad address', async () => {
    const before = () => (HTMLCanvasElement.prototype.getContext = () => null);
    const blind = await open('world=flat&engine=exact', { before });
    expect(await blind.page.innerText('#cover')).toMatch(/cannot draw with WebGL/);
    const lost = await open('camera=9');
    expect(await lost.page.innerText('#cover')).toMatch(/"camera=9" in the address: give 0 or 1/);
  });
});
