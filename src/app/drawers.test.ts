import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../cli/screenshot/browser.ts';
import { prepareSite } from '../cli/serve/serve.ts';
import { startServer } from '../cli/serve/server.ts';
import { watchSite } from '../cli/serve/site-watch.ts';
import { scratchFile, wishbone as command } from '../cli/testing/wishbone.ts';
import { urdfPath } from '../disk/paths.ts';
import { readSheet } from '../sheets/read-sheet.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { NO_BROWSER, openPage, UNOPTIMISED } from './testing/browser.ts';

const PENDULUM = {
  'top.urdf.xacro': `<robot name="pendulum" xmlns:xacro="http://www.ros.org/wiki/xacro">
    <xacro:include filename="arm.xacro"/><link name="world"/><xacro:arm length="0.5"/></robot>`,
  'arm.xacro': `<robot xmlns:xacro="http://www.ros.org/wiki/xacro"><xacro:macro name="arm" params="length">
    <joint name="&lt;b&gt;" type="continuous"><parent link="world"/><child link="arm"/><axis xyz="0 1 0"/></joint>
    <link name="arm"><collision><geometry><mesh filename="package://pendulum/meshes/arm.obj"/></geometry></collision>
      <inertial><origin xyz="\${length} 0 0"/><mass value="1"/>
        <inertia ixx="0.01" iyy="0.01" izz="0.01" ixy="0" ixz="0" iyz="0"/></inertial></link>
    </xacro:macro></robot>`,
  'meshes/arm.obj': 'v 0 0 0\nv 1 0 0\nv 0 0.1 0\nv 0 0 0.1\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n',
};

describe.skipIf(NO_BROWSER)('the page’s tools, on a car that is served from its file', () => {
  let folder, urdf, browser, server, page, opened, press, until, slide, saved, drop;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'wishbone-'));
    cpSync(dirname(urdfPath()), folder, { recursive: true });
    urdf = join(folder, 'buggy.urdf');
    const options = { urdf, engine: 'exact', world: 'flat' };
    server = await startServer(
      watchSite((...given) => prepareSite(options, ...given)),
      0,
    );
    browser = await launchBrowser(UNOPTIMISED);
    opened = await openPage(browser, `${server.address}?paused&camera=2`);
    ({ page, press, until, slide, saved, drop } = opened);
  });
  afterEach(() => expect(opened.complaints).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    server?.close();
    rmSync(folder, { recursive: true });
  });

  it('follows the file, and keeps the car while the file is broken', async () => {
    const text = readFileSync(urdf, 'utf8');
    writeFileSync(urdf, text.replace('</robot>', ''));
    await page.locator('.notice', { hasText: /buggy.urdf:\d+/ }).waitFor();
    expect((await opened.hold(['w'], 0.5)).speed).toBeGreaterThan(0.5);
    writeFileSync(urdf, text.replace(/drag_area="[^"]*"/, 'drag_area="2.5"'));
    await until(() => wishbone.vehicle.aero.dragArea === 2.5 && !wishbone.game.refusal);
  });

  it('colours the links by their loads', async () => {
    await opened.simulate(0.3);
    const painted = await opened.picture();
    await page.keyboard.press('k');
    await opened.simulate(0);
    const [loads, weight] = await page.evaluate(() => {
      const { vehicle, physics } = wishbone;
      return [
        vehicle.wheels.map(({ link }) => physics.snapshot.linkLoads[link]),
        9.81 * vehicle.mass,
      ];
    });
    // The hubs carry all but the wheels themselves.
    expect(loads.reduce((a, b) => a + b) / weight).toBeCloseTo(0.9, 1);
    const changed = (await opened.picture()).filter((part, i) => Math.abs(part - painted[i]) > 40);
    expect(changed.length).toBeGreaterThan(0.02 * painted.length);
    await page.keyboard.press('k');
  });

  it('tunes the car as it drives, saves it, and remembers an assist', async () => {
    await page.keyboard.press('u');
    await page.getByLabel('Traction control').dispatchEvent('click');
    const before = await opened.hold(['w'], 0.6);
    expect(before.assists.tractionControl).toBe('off');
    await slide('Front springs', 60_000);
    const tuned = parseUrdf(String(await saved('Save as URDF')), 'tuned.urdf');
    expect(tuned.joints.filter(({ stiffness }) => stiffness === 60_000)).toHaveLength(2);
    const after = await opened.simulate(0.01);
    expect(after.speed).toBeCloseTo(before.speed, 0);
    expect(after.assists.tractionControl).toBe('off');
    expect(JSON.parse(await page.evaluate(() => localStorage['wishbone preferences']))).toEqual({
      version: 1,
      content: { tractionControl: false },
    });
  });

  it('scrubs a replay, and saves a recording and logs that the command agrees with', async () => {
    await opened.place({ speed: 10 });
    const passed = await opened.simulate(0.2);
    await opened.hold(['w', 'a'], 0.3);
    await page.keyboard.press('y');
    await slide('Time', passed.time - 0.004);
    const shown = await page.evaluate(() => wishbone.game.replayed.frame.telemetry.pose);
    expect(shown.position[0]).toBeCloseTo(passed.pose.position[0], 1);

    const recording = scratchFile('drive.rec', await saved('Recording'));
    const { status, stderr } = command(['replay', recording, '--log', `${recording}.csv`]);
    expect(status, stderr).toBe(0);
    expect(String(await saved('CSV log'))).toBe(readFileSync(`${recording}.csv`, 'utf8'));
    expect((await saved('MCAP log')).toString('latin1', 1, 5)).toBe('MCAP');
    await page.keyboard.press('Escape');
    expect(await page.evaluate(() => wishbone.game.replayed)).toBeUndefined();
  });

  it('moves a hardpoint in the workshop, then saves and drives the result', async () => {
    const bumpSteer = async () => {
      await opened.drawn();
      return Number(await page.textContent('[data-figure=bump_steer_deg]'));
    };
    const field = page.getByLabel('tie rod inner z');
    await page.keyboard.press('b');
    const height = Number(await field.inputValue());
    const first = await bumpSteer();
    await field.fill(String(height + 10));
    expect(await bumpSteer()).toBeGreaterThan(first + 0.5);
    await field.fill('1200');
    await page.locator('.bench .fault', { hasText: 'locks at' }).waitFor();
    await field.fill(String(height + 10));

    const { values } = readSheet(await saved('Save the sheet'), 'saved.csv');
    expect(values['front.points.tieRodInner'][2]).toBeCloseTo(height / 1000 + 0.01, 9);
    await press('Drive it');
    await page.locator('.drawer').waitFor({ state: 'detached' });
    await opened.place({ height: 2 });
    // At full droop, the wheels now toe in or out.
    expect(Math.abs((await opened.simulate(0.4)).wheels[0].steerAngle)).toBeGreaterThan(0.005);
    expect(await page.evaluate(() => wishbone.scene.carView.warnings)).toEqual([]);
  });

  it('takes a dropped folder of xacro, and holds a mechanism by a slider', async () => {
    await drop({ 'bad.urdf': '<robot name="r"><link></robot>' });
    await page.locator('.notice', { hasText: 'bad.urdf:1' }).waitFor();
    const robot = join(folder, 'pendulum');
    mkdirSync(join(robot, 'meshes'), { recursive: true });
    for (const [name, text] of Object.entries(PENDULUM)) writeFileSync(join(robot, name), text);
    const device = await page.context().newCDPSession(page);
    const data = { items: [], files: [robot], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await device.send('Input.dispatchDragEvent', { type, x: 200, y: 150, data });
    }
    await page.locator('.drawer-joints').waitFor();
    const arm = await page.evaluate(() => wishbone.model.links[1]);
    expect(arm.collisions[0].geometry.hull).toHaveLength(4);
    const angleAfter = async (seconds) => {
      await opened.simulate(seconds);
      return page.evaluate(() => wishbone.physics.snapshot.joints[0]);
    };
    const falling = (9.81 * 0.5) / (0.01 + 0.5 ** 2);
    expect(await angleAfter(0.1)).toBeCloseTo(0.5 * falling * 0.1 ** 2, 2);
    await slide('<b>', -1);
    expect(await angleAfter(2)).toBeCloseTo(-1, 1);
    await opened.picture();
  });
});
