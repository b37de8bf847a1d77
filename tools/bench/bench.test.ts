// The benchmark's instruments and its command line. No time is asserted.

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../src/cli/testing/wishbone.ts';
import { ENGINE_NAMES } from '../../src/sim/api.ts';
import { allocatedBy } from './probes.ts';

function bench(...args: string[]) {
  const main = join(ROOT, 'dist', 'tools', 'bench', 'main.js');
  return spawnSync(process.execPath, ['--expose-gc', main, ...args], { encoding: 'utf8' });
}

test('allocation is counted even after it has been collected', () => {
  const kept: number[][] = [];
  const bytes = allocatedBy(() => {
    const numbers = Array.from({ length: 1000 }, () => 0.5);
    for (let i = 0; i < 20_000; i++) kept[0] = numbers.slice();
  });
  expect(bytes / (20_000 * 1000 * 8)).toBeCloseTo(1, 1);
});

test('a section runs alone, on every engine', () => {
  const { status, stdout } = bench('start-up');
  expect(status).toBe(0);
  for (const engine of ENGINE_NAMES) expect(stdout).toMatch(new RegExp(`^  ${engine} +\\d`, 'm'));
  expect(stdout).not.toContain('MuJoCo');
});

test.each([
  [['luck'], 'mujoco'],
  [['--urdf', 'absent.urdf'], 'absent.urdf: no such file'],
  [['--seconds', '0'], 'above 0'],
])('refuses %j', (args, message) => {
  const { status, stderr } = bench(...args);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
