import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { NO_BROWSER } from '../app/testing/browser.ts';
import { scratchFile, wishbone } from './testing/wishbone.ts';

it.skipIf(NO_BROWSER)('gives the same picture for the same arguments, panels and all', () => {
  const cwd = dirname(scratchFile('a.png', 'an older picture'));
  const shoot = (file, ...more) => {
    const small = ['--size', '480x270', '--quality', 'light', '--frames', '40', '--hud'];
    const { status, stderr } = wishbone(['--screenshot', file, ...small, ...more], { cwd });
    expect(status, stderr).toBe(0);
    return readFileSync(join(cwd, file));
  };
  const first = shoot('a.png', '--grass', '0');
  expect(first.toString('latin1', 1, 4)).toBe('PNG');
  expect([first.readUInt32BE(16), first.readUInt32BE(20)]).toEqual([480, 270]);
  expect(shoot('b.png', '--grass', '0').equals(first)).toBe(true);
  const fixed = shoot('c.png', '--world', 'flat', '--view', '-6', '-4', '2', '35', '-10');
  expect(fixed.equals(first)).toBe(false);
  expect(readdirSync(cwd)).toEqual(['a.png', 'b.png', 'c.png']);
});
