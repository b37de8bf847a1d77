// What the page keeps across reloads and tabs. Laps and replays are driven at the page's own pace.

import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../cli/screenshot/browser.ts';
import { loadModel, loadWorld } from '../disk/files.ts';
import { scratchFile, wishbone as command } from '../cli/testing/wishbone.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { ringTrack } from '../vehicle/driving/testing/ring.ts';
import { encodeCircuit } from '../world/circuit-file.ts';
import { lapTime } from './panels/format.ts';
import { hostBuiltPage, NO_BROWSER, openPage } from './testing/browser.ts';

const BAJA = readFileSync(new URL('../../rsc/baja/baja.csv', import.meta.url), 'utf8');
const LIGHT = 'engine=exact&grass=0&quality=light';
const RING = ringTrack(12);
const LAP_KEY = `wishbone best lap ${JSON.stringify(['circuit', RING.points.length, loadModel().name])}`;

/** The circuit made level and bare, with a lap of a few seconds. */
function ringFile() {
  const circuit = loadWorld('circuit');
  const heights = { ...circuit.heights, values: circuit.heights.values.map(() => 0) };
  const bare = { stones: [], pads: [], features: [], solids: [], props: [] };
  const start = { x: 12, y: 0, heading: Math.PI / 2 };
  return encodeCircuit({ ...circuit, ...bare, heights, start, track: RING });
}

describe.skipIf(NO_BROWSER)('what the page keeps', () => {
  let browser, host;
  const tabs = [];
  const contextWith = (items = {}) => {
    const localStorage = Object.entries(items).map(([name, value]) => ({ name, value }));
    const storageState = { origins: [{ origin: new URL(host.address).origin, localStorage }] };
    return browser.newContext({ viewport: { width: 400, height: 300 }, storageState });
  };
  async function open(context, query) {
    const address = `${host.address}?${LIGHT}&${query}`;
    tabs.push(await openPage(context, address, { blank: true }));
    return tabs.at(-1);
  }
  beforeAll(async () => {
    browser = await launchBrowser();
    host = await hostBuiltPage();
  });
  afterEach(async () => {
    const complaints = tabs.splice(0).flatMap((tab) => tab.complaints);
    for (const context of browser.contexts()) await context.close();
    expect(complaints).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    host?.close();
  });

  it('undoes the workshop’s steps one by one, and keeps them until told otherwise', async () => {
    const tab = await open(await contextWith(), 'world=flat&paused');
    const { page, press, drop, saved, drawn } = tab;
    const cell = (name) => page.getByLabel(name, { exact: true });
    const cells = async () => {
      await page.locator('.points').waitFor();
      await drawn();
      return page.locator('.points input').evaluateAll((all) => all.map(({ value }) => value));
    };
    await page.keyboard.press('b');
    const opened = await cells();
    await cell('tie rod inner z').selectText();
    await page.keyboard.type('415,2');
    await page.keyboard.press('Tab');
    expect(await cell('tie rod inner z').inputValue()).toBe('415.2');
    await cell('tie rod inner z').fill('1,234');
    await page.keyboard.press('Enter');
    await page.getByText('type 1.234 or 1234').waitFor();
    const typed = await cells();
    expect(typed.filter((value, i) => value !== opened[i])).toEqual(['415.2']);

    await page.locator('[data-point=upperOuter]').first().hover();
    const { x, y } = await page.locator('[data-point=upperOuter]').first().boundingBox();
    await page.mouse.down();
    await page.mouse.move(x - 5, y - 5, { steps: 3 });
    await page.mouse.up();
    const dragged = await cells();
    expect(dragged).not.toEqual(typed);
    await page.keyboard.press('Control+z');
    expect(await cells()).toEqual(typed);

    await tab.reload();
    await page.keyboard.press('b');
    expect(await cells()).toEqual(typed);
    await page.keyboard.press('Control+Shift+z');
    expect(await cells()).toEqual(dragged);
    await cell('tie rod inner y').fill('0');
    await drawn();
    await press('Undo all');
    expect(await cells()).toEqual(opened);
    await press('Undo');
    expect(await cell('tie rod inner y').inputValue()).toBe('0');
    await press('Undo');

    await cell('tie rod inner z').fill('1200');
    const locked = await cells();
    const sheet = String(await saved('Save the sheet'));
    await drop({
      'baja.csv': `${BAJA}Rear anti-roll bar,"1,200",N m/rad\nRear toe in,"0,1",deg\n`,
    });
    await press('A point marks decimals');
    await press('Keep my changes');
    expect(await cells()).toEqual(locked);
    await drop({ 'locked.csv': sheet });
    expect(String(await saved('Save them, then replace'))).toBe(sheet);
    await page.getByText('What was read from locked.csv').waitFor();
    await page.getByText('Read in metres, with x forward and z up').waitFor();
    await page.locator('.bench .fault', { hasText: 'locks at' }).waitFor();
    await cell('tie rod inner z').fill('415');
    await page.locator('.tiles:not(.outdated) [data-figure=bump_steer_deg]').waitFor();
  });

  it('keeps the tuning through “Drive it” and a reload, and saves what the panel shows', async () => {
    const preferences = '{"version":1,"content":{"muted":true,"abs":false}}';
    const context = await contextWith({ 'wishbone preferences': preferences });
    const tab = await open(context, 'world=flat&paused');
    const { page, press, slide, saved, until } = tab;
    await page.keyboard.press('u');
    await slide('Rear springs', 101_400);
    await page.keyboard.press('b');
    await page.getByLabel('tie rod inner z').press('ArrowUp');
    const zip = unzipSync(await saved('Save the car'));
    await press('Drive it');
    await until(() => location.search.includes('car=workshop') && !wishbone.game.drawers.name);

    await tab.reload();
    expect(await page.evaluate(() => wishbone.source.designed)).toBe(true);
    await page.keyboard.press('u');
    await page
      .locator('.slider.changed', { hasText: 'Rear springs' })
      .getByText('101 N/mm')
      .waitFor();
    const urdf = String(await saved('Save as URDF'));
    expect(strFromU8(zip['offroad_buggy.urdf'])).toBe(urdf);
    const { joints, settings } = parseUrdf(urdf, 'tuned.urdf');
    expect(joints.filter(({ stiffness }) => stiffness === 101_000)).toHaveLength(2);
    expect(settings.power.assists).toMatchObject({ abs: false, tractionControl: true });

    await press('Back to the file’s');
    await press('Discard it');
    await until(() => !localStorage['wishbone tuning'].includes('springs'));
    await page.locator('.slider.changed').waitFor({ state: 'detached' });
  });

  it('keeps the work of two tabs, in the workshop and in the tuning', async () => {
    const context = await contextWith();
    const both = [
      await open(context, 'world=flat&paused'),
      await open(context, 'world=flat&paused'),
    ];
    const [first, second] = both;
    const cell = ({ page }, axis) => page.getByLabel(`tie rod inner ${axis}`);
    const shows = (tab, axis, text) =>
      expect.poll(() => cell(tab, axis).inputValue(), { timeout: 60_000 }).toMatch(text);
    for (const tab of both) {
      await tab.page.keyboard.press('b');
      await cell(tab, 'z').waitFor();
    }
    await cell(first, 'z').fill('401');
    await shows(second, 'z', /^401/);
    await cell(second, 'y').fill('302');
    await shows(first, 'y', /^302/);

    for (const { page } of both) {
      await page.evaluate(() => wishbone.game.drawers.toggle('tuning'));
    }
    await first.slide('Rear springs', 101_000);
    await second.page.locator('.slider.changed', { hasText: 'Rear springs' }).waitFor();
    await second.slide('Front springs', 50_000);
    await first.until(() => Object.keys(wishbone.game.page.tuning).length === 2);

    await second.page.close();
    await first.reload();
    expect(await first.page.evaluate(() => wishbone.game.page.tuning)).toEqual({
      'front springs': 50_000,
      'rear springs': 101_000,
    });
    await first.page.keyboard.press('b');
    await shows(first, 'z', /^401/);
    await shows(first, 'y', /^302/);
  });

  it('keeps a whole ghost, and the best time through a reload, another tab and a race', async () => {
    // As the first release left it: a good time, with only the end of its path.
    const path = [29.92, 12, -1, 0, 0, 0, 0, 1, 29.98, 12, 0, 0, 0, 0, 0, 1];
    const broken = JSON.stringify({ version: 1, content: { time: 30, path } });
    const context = await contextWith({ [LAP_KEY]: broken });
    const body = Buffer.from(ringFile());
    await context.route('**/circuit.bin', (route) => route.fulfill({ body }));
    const [first, second] = [await open(context, 'paused'), await open(context, 'paused')];
    const stored = async () =>
      JSON.parse(await first.page.evaluate((key) => localStorage[key], LAP_KEY)).content;
    const showsBest = ({ page }, time) => page.locator('.hud-best', { hasText: lapTime(time) });
    const lapsOf = ({ page }) => page.evaluate(() => wishbone.physics.snapshot.readout.lap);
    async function lapAtOnce(tab) {
      await tab.page.keyboard.press('o');
      while ((await lapsOf(tab)).completed === 0) await tab.simulate(1);
      return (await lapsOf(tab)).last;
    }
    await showsBest(first, 30).waitFor({ state: 'attached' });

    await first.place({ x: 12, y: -1, heading: Math.PI / 2, speed: 8 });
    for (const key of 'op') await first.page.keyboard.press(key);
    await first.until(() => wishbone.physics.snapshot.readout.lap.completed > 0);
    await first.page.keyboard.press('p');
    const best = await stored();
    expect(best.time).toBe((await lapsOf(first)).best);
    const times = [0, ...best.path.filter((_, i) => i % 8 === 0), best.time];
    expect(Math.max(...times.slice(1).map((time, i) => time - times[i]))).toBeLessThan(0.07);

    expect(await lapAtOnce(second)).toBeGreaterThan(best.time);
    await showsBest(second, best.time).waitFor({ state: 'attached' });
    await second.page.close();
    await first.reload();
    await showsBest(first, best.time).waitFor({ state: 'attached' });
    expect(await stored()).toEqual(best);

    await first.page.evaluate(([key, text]) => (localStorage[key] = text), [LAP_KEY, broken]);
    await first.reload(`${host.address}?${LIGHT}&paused&opponents=1`);
    expect(await lapAtOnce(first)).toBeLessThan(30);
    expect((await stored()).time).toBe(30);
    await first.page.keyboard.press('y');
    expect(
      String(await first.saved('CSV log'))
        .trim()
        .split('\n').length,
    ).toBeGreaterThan(5);
  });

  it('saves what the replay shows, whatever is pressed while it is open', async () => {
    const { page, saved, until, simulate } = await open(await contextWith(), 'world=flat&speed=5');
    await until(() => wishbone.physics.snapshot.telemetry.time > 1);
    await page.keyboard.press('y');
    // Without the last row, which shows a reset if that came at its very instant.
    const rows = async () =>
      String(await saved('CSV log'))
        .trim()
        .split('\n')
        .slice(1, -1);
    const log = await rows();
    const { time } = await simulate(0);
    expect(log.length + 1).toBe(Math.floor(100 * time + 1e-6));
    for (const key of 're') {
      await page.keyboard.press(key);
      expect(await rows()).toEqual(log);
    }

    await page.keyboard.press('Escape');
    await page.waitForFunction((from) => wishbone.game.reel.range[1] > from + 0.1, time);
    await page.keyboard.press('y');
    await page.getByLabel('Stint').selectOption({ index: 0 });
    const recording = scratchFile('first.rec', await saved('Recording'));
    const { status, stdout } = command(['replay', recording, '--json']);
    expect([status, JSON.parse(stdout).simulatedSeconds]).toEqual([0, expect.closeTo(time, 6)]);
  });

  it('says when storage is damaged, full or blocked, and goes on', async () => {
    const damaged = '{"version":1,"content":{"opened":{}}}';
    const context = await contextWith({ 'wishbone workshop': damaged });
    const { page, slide } = await open(context, 'world=flat&paused');
    await page.keyboard.press('b');
    await page.locator('.drawer .fault', { hasText: 'is damaged' }).waitFor();
    expect(await page.evaluate(() => localStorage['wishbone workshop (damaged)'])).toBe(damaged);
    await page.evaluate(() => {
      for (let size = 2 ** 22, i = 0; size >= 1; i++) {
        try {
          localStorage[i] = 'x'.repeat(size);
        } catch {
          size /= 2;
        }
      }
    });
    await page.getByLabel('tie rod inner z').fill('400');
    await page.locator('.kept', { hasText: 'storage is full' }).waitFor();
    for (const key of ['Escape', 'b']) await page.keyboard.press(key);
    expect(await page.getByLabel('tie rod inner z').inputValue()).toBe('400');

    await page.evaluate(() =>
      Object.defineProperty(globalThis, 'localStorage', {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      }),
    );
    await page.keyboard.press('u');
    await slide('Front springs', 50_000);
    await page.locator('.kept', { hasText: 'storage is blocked' }).waitFor();
    const asked = page.waitForEvent('dialog');
    await page.evaluate(() => void setTimeout(() => location.reload()));
    expect((await asked).type()).toBe('beforeunload');
    await (await asked).dismiss();
  });
});
