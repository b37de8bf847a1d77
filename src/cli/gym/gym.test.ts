// The built program, spoken to as a client in any language would.

import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../math/random.ts';
import { encodeJson, frame, HEADER_BYTES, REPLY, REQUEST } from '../../training/protocol.ts';
import { loadModel } from '../../disk/files.ts';
import { loadRecording, watchingSettings } from '../common/recording.ts';
import { MAIN, scratchFile, wishbone } from '../testing/wishbone.ts';

const STEPS = 5;

async function startWorker(cars: number, options = {}) {
  const child = spawn(process.execPath, [MAIN, 'gym']);
  onTestFinished(() => void child.kill());
  const chunks = child.stdout[Symbol.asyncIterator]();
  const ask = async (kind: number, body: ArrayBufferView) => {
    child.stdin.write(frame(kind, body));
    let reply = Buffer.alloc(0);
    while (reply.length < HEADER_BYTES || reply.length < HEADER_BYTES + reply.readUInt32LE(0)) {
      reply = Buffer.concat([reply, (await chunks.next()).value]);
    }
    if (reply[4] === REPLY.refused) throw new Error(String(reply.subarray(HEADER_BYTES)));
    return reply.subarray(HEADER_BYTES);
  };
  await ask(REQUEST.open, encodeJson({ version: 1, cars, ...options }));

  /** A hash of each episode's rewards, observations and last state, under seeded actions. */
  const run = async (seeds: number[]) => {
    const randoms = seeds.map((seed) => createRandom(seed, 'actions'));
    const hashes = seeds.map(() => createHash('sha256'));
    await ask(REQUEST.step, Float64Array.from(seeds));
    for (let step = 0; step < STEPS; step++) {
      const actions = randoms.flatMap((random) => [random(), 2 * random() - 1]);
      const reply = await ask(REQUEST.step, Float64Array.of(...seeds.map(() => -1), ...actions));
      const size = reply.length / cars - 9;
      hashes.forEach((hash, car) => {
        hash.update(reply.subarray(8 * car, 8 * car + 8));
        hash.update(reply.subarray(8 * cars + size * car).subarray(0, size));
      });
    }
    for (const [car, hash] of hashes.entries()) {
      hash.update(await ask(REQUEST.describe, encodeJson({ car })));
    }
    return hashes.map((hash) => hash.digest('hex'));
  };
  const runAll = async (seeds: number[]) => {
    const hashes: string[] = [];
    for (let i = 0; i < seeds.length; i += cars)
      hashes.push(...(await run(seeds.slice(i, i + cars))));
    return hashes;
  };
  return { child, ask, runAll };
}

test('200 seeded episodes hash the same on one worker and on two', async () => {
  const seeds = Array.from({ length: 200 }, (_, seed) => seed);
  const [first, second] = await Promise.all([startWorker(10), startWorker(4)]);
  const alone = await first.runAll(seeds);
  // In another order, so that each episode follows a different one, on a different car.
  const backwards = seeds.toReversed();
  const halves = await Promise.all([
    first.runAll(backwards.slice(0, 100)),
    second.runAll(backwards.slice(100)),
  ]);
  expect(halves.flat().toReversed()).toEqual(alone);
  expect(new Set(alone).size).toBe(200);

  await expect(first.ask(REQUEST.step, Float64Array.of(1))).rejects.toThrow('80 or 240 bytes');
  await expect(first.ask(9, encodeJson({}))).rejects.toThrow('no request of kind 9');
  first.child.stdin.end();
  expect(await once(first.child, 'exit')).toEqual([0, null]);
});

test("an episode's recording needs nothing else to be replayed, or watched", async () => {
  const { ask, runAll } = await startWorker(1, { record: true });
  await runAll([7]);
  const file = scratchFile('episode.rec', '');
  writeFileSync(file, await ask(REQUEST.recording, encodeJson({ car: 0 })));
  expect(wishbone(['replay', file]).stdout).toMatch(/training field 7[^]*recorded +yes/);

  const [recording, buggy] = [loadRecording(file), loadModel()];
  expect(watchingSettings(recording, buggy)).toEqual({ engine: 'exact', world: 'flat' });
  expect(() => watchingSettings(recording, { ...buggy, closures: [] })).toThrow('with --urdf');
});

test.each([
  ['hello there', 'this is no request'],
  [frame(REQUEST.open, encodeJson({})).subarray(0, -1), 'left in the middle of a request'],
])('ends with the cause on input that it cannot follow', (input, message) => {
  const { status, stderr } = wishbone(['gym'], { input });
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
