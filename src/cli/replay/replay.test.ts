import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { McapIndexedReader, TempBuffer } from '@mcap/core';
import { expect, it, onTestFinished } from 'vitest';
import { MAIN, ROOT, scratchFile, wishbone } from '../testing/wishbone.ts';

const TETRAHEDRON = 'v 0 0 0\nv 0.2 0 0\nv 0 0.2 0\nv 0 0 -3\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n';

/** A single body, which starts far sooner than a car does. */
function block(geometry = '<box size="1 1 1"/>') {
  const inertia = '<inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/>';
  return scratchFile(
    'block.urdf',
    `<robot name="block"><link name="block">
    <inertial><mass value="10"/>${inertia}</inertial>
    <collision><geometry>${geometry}</geometry></collision></link></robot>`,
  );
}

/** Starts an endless run, and sends it a signal once its log has grown. */
async function interrupt(signal: NodeJS.Signals, log: string, more: string[] = []) {
  const args = ['run', 'drop', '--seconds', '1e6', '--engine', 'exact', '--urdf', block()];
  args.push('--log', log, '--log-rate', '1000', ...more);
  const child = spawn(process.execPath, [MAIN, ...args], { stdio: 'ignore' });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exit = once(child, 'exit');
  await expect.poll(() => statSync(log).size, { timeout: 120_000 }).toBeGreaterThan(20_000);
  child.kill(signal);
  return (await exit)[0];
}

it("replays a run once the car's files are gone", () => {
  const mesh = scratchFile('spike.obj', TETRAHEDRON);
  const [urdf, file] = [block(`<mesh filename="${mesh}"/>`), scratchFile('drop.rec', '')];
  const options = ['--urdf', urdf, '--engine', 'exact', '--seconds', '0.1', '--json'];
  const run = JSON.parse(wishbone(['run', 'drop', ...options, '--record', file]).stdout);
  for (const gone of [mesh, urdf]) rmSync(gone);

  const replay = wishbone(['replay', file, '--json']);
  expect(replay.status).toBe(0);
  expect(JSON.parse(replay.stdout)).toMatchObject({ ...run, wallSeconds: expect.any(Number) });
  const withoutSpike = wishbone(['replay', file, '--urdf', block()]);
  expect(withoutSpike).toMatchObject({ status: 1, stdout: expect.stringMatching(/recorded +no/) });

  writeFileSync(file, readFileSync(file).subarray(0, -9));
  const stderr = `error: ${file}: this recording is damaged or cut short\n`;
  expect(wishbone(['replay', file])).toMatchObject({ status: 2, stderr });
});

it('follows the recorded path in a release with other physics, and says so', () => {
  /** Runs the command with one piece of its own code replaced. */
  function altered(args: string[], before: string, after: string) {
    const hooks = `export async function load(url, context, next) {
      const loaded = await next(url, context);
      if (!url.includes('/dist/src/')) return loaded;
      return { ...loaded, source: String(loaded.source).replace('${before}', '${after}') };
    }`;
    const address = pathToFileURL(scratchFile('hooks.mjs', hooks));
    const setUp = scratchFile(
      'set-up.mjs',
      `(await import('node:module')).register('${address}');`,
    );
    const env = { ...process.env, NODE_OPTIONS: `--import ${pathToFileURL(setUp)}` };
    const { status, stdout } = wishbone([...args, '--json'], { env });
    return { status, ...JSON.parse(stdout) };
  }
  const file = scratchFile('lap.rec', '');
  wishbone(['run', 'lap', '--engine', 'exact', '--seconds', '12', '--record', file]);
  const gravity = ['GRAVITY = ', 'GRAVITY = 0.85 * '] as const;
  const guided = altered(['replay', file], ...gravity);
  expect(guided).toMatchObject({ status: 0, fidelity: 'guided', reproduced: false });
  expect(guided.deviation).toBeLessThan(0.06);
  const free = altered(
    ['replay', file, '--urdf', join(ROOT, 'rsc/offroad_buggy/buggy.urdf')],
    ...gravity,
  );
  expect(free).toMatchObject({ status: 1, fidelity: 'different' });
  expect(free.deviation).toBeGreaterThan(10 * guided.deviation);

  const relaid = altered(['replay', file], 'throttleRelief: 1,', 'throttleRelief: 1, novelty: 7,');
  expect(relaid).toMatchObject({ status: 0, fidelity: 'exact', reproduced: true });
  expect(relaid.stateHash).not.toBe(relaid.recordedHash);
});

it('judges a recording of version 1 by its distance', () => {
  const file = join(ROOT, 'src/sim/history/testing/version-1/circle.recording');
  const stdout = expect.stringMatching(/as recorded +closely/);
  expect(wishbone(['replay', file])).toMatchObject({ status: 0, stdout });
});

it.each(['--log', '--record'])('%s spares a file that was read, by any name', (option) => {
  const mesh = scratchFile('spike.obj', TETRAHEDRON);
  const urdf = block(`<mesh filename="${mesh}"/>`);
  linkSync(mesh, `${mesh}.csv`);
  const run = wishbone(['run', 'drop', '--urdf', urdf, '--engine', 'exact', option, `${mesh}.csv`]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('a file that was read') });
  expect(readFileSync(mesh, 'utf8')).toBe(TETRAHEDRON);
});

it('remembers the seed of its world', () => {
  const file = scratchFile('dunes.rec', '');
  const options = ['--urdf', block(), '--engine', 'exact', '--seconds', '0.1', '--record', file];
  expect(wishbone(['run', 'drop', '--world', 'sand', '--seed', '3', ...options]).status).toBe(0);
  expect(wishbone(['replay', file]).stdout).toMatch(/world sand, seed 3[^]*recorded +yes/);
});

it.skipIf(process.platform === 'win32')('finishes its files after Ctrl-C', async () => {
  const [log, file] = [scratchFile('run.mcap', ''), scratchFile('run.rec', '')];
  expect(await interrupt('SIGINT', log, ['--record', file])).toBe(130);
  const readable = new TempBuffer(readFileSync(log));
  const { statistics } = await McapIndexedReader.Initialize({ readable });
  expect(statistics!.messageCount).toBeGreaterThan(100n);
  expect(readFileSync(file, 'latin1')).toMatch(/^wishbone recording/);
});

it('leaves whole rows of CSV when it is killed', async () => {
  const log = scratchFile('run.csv', '');
  await interrupt('SIGKILL', log);
  const lines = readFileSync(log, 'utf8').split('\n');
  expect(lines.pop()).toBe('');
  expect(new Set(lines.map((line) => line.split(',').length)).size).toBe(1);
});
