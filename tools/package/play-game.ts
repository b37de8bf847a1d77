// Plays a production build of examples/game in Chromium, by its keys.
// Arguments: the build's folder, and optionally a folder for pictures.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { preview } from 'vite';
import { launchBrowser } from '../../src/cli/screenshot/browser.ts';
import type { Pose } from '../../src/math/pose.ts';
import { rotate } from '../../src/math/quat.ts';
import { DEGREE } from '../../src/math/scalar.ts';
import { distance, UNIT_Z, type Vec3 } from '../../src/math/vec3.ts';

const [build, pictures] = process.argv.slice(2);

const CRATES = 'game.crates.map(({ mesh }) => mesh.position.toArray())';
const GATE_COLOUR = 'game.gate.mesh.material.color.getHexString()';

function advance(page: Page, seconds: number): Promise<Pose> {
  return page.evaluate(`game.advance(${seconds})`);
}

/** Plays on until the car has passed `x`, m. */
async function reach(page: Page, x: number): Promise<Pose> {
  for (let tenths = 0; tenths < 100; tenths++) {
    const pose = await advance(page, 0.1);
    if (pose.position[0] > x) return pose;
  }
  throw new Error(`the car did not reach x = ${x} m`);
}

async function draw(page: Page, name: string): Promise<void> {
  await page.evaluate('game.draw(game.advance(0))');
  if (pictures) await page.screenshot({ path: join(pictures, `${name}.png`), timeout: 0 });
}

async function start(page: Page, address: string): Promise<Pose> {
  await page.goto(address);
  await page.waitForFunction('window.game', null, { polling: 100, timeout: 120_000 });
  const pose = await advance(page, 1);
  await page.keyboard.down('ArrowUp');
  return pose;
}

/** Returns the car's pose just past the sensor. */
async function driveCourse(page: Page, address: string): Promise<Pose> {
  const atRest = await start(page, address);
  const stacked = await page.evaluate<Vec3[]>(CRATES);
  const rise = (await reach(page, 15)).position[1] - atRest.position[1];
  assert.ok(Math.abs(rise - 0.15) < 0.06, `the kerb raised the car by ${rise} m`);

  await reach(page, 20);
  await draw(page, 'crates');
  const unlit = await page.evaluate(GATE_COLOUR);
  const pastGate = await reach(page, 35);
  assert.notEqual(await page.evaluate(GATE_COLOUR), unlit, 'the sensor did not see the car');
  const crates = await page.evaluate<Vec3[]>(CRATES);
  const scattered = crates.filter((crate, i) => distance(crate, stacked[i]) > 1).length;
  assert.ok(scattered >= 5, `only ${scattered} crates were scattered`);

  await reach(page, 48);
  await page.keyboard.up('ArrowUp');
  await page.keyboard.down('ArrowDown');
  const parked = await advance(page, 12);
  const creep = distance((await advance(page, 60)).position, parked.position);
  const tilt = Math.acos(rotate(parked.quaternion, UNIT_Z)[1]) / DEGREE;
  await draw(page, 'parked');
  await page.keyboard.up('ArrowDown');
  assert.ok(Math.abs(tilt - 20) < 4, `the car is parked at ${tilt}°`);
  assert.ok(creep < 1e-3, `the car crept ${creep} m`);
  console.log(
    `up ${rise.toFixed(2)} m on the kerb, ${scattered} crates scattered, ` +
      `${(1000 * creep).toFixed(3)} mm of creep in 60 s at ${tilt.toFixed(1)}°`,
  );
  return pastGate;
}

/** The same drive without the sensor, and in the buggy's own body. */
async function driveWithoutGate(page: Page, address: string): Promise<Pose> {
  await start(page, `${address}&buggy`);
  await page.evaluate('game.gate.collider.setEnabled(false)');
  await reach(page, 20);
  await draw(page, 'buggy');
  return reach(page, 35);
}

const server = await preview({
  configFile: false,
  build: { outDir: build },
  preview: { host: '127.0.0.1', port: 0 },
});
const browser = await launchBrowser();
try {
  const viewport = pictures ? { width: 1100, height: 620 } : { width: 320, height: 180 };
  const page = await browser.newPage({ viewport });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const address = `${server.resolvedUrls!.local[0]}?manual`;
  try {
    const withGate = await driveCourse(page, address);
    assert.deepEqual(await driveWithoutGate(page, address), withGate, 'the sensor was felt');
  } finally {
    assert.deepEqual(errors, []);
  }
} finally {
  await browser.close();
  await server.close();
}
