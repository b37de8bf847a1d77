import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { readSettings } from '../../app/settings.ts';
import { NO_BROWSER } from '../../app/testing/browser.ts';
import { KINDS } from '../common/outputs/kinds.ts';
import { stillQuery } from './screenshot.ts';
import { scratchFile, wishbone } from '../testing/wishbone.ts';

it.skipIf(NO_BROWSER)('gives the same picture for the same arguments, panels and all', () => {
  const older = KINDS.screenshot.mark(Buffer.alloc(64));
  const cwd = dirname(scratchFile('a.png', older));
  const shoot = (file) => {
    const small = ['--size', '320x180', '--quality', 'light', '--frames', '40', '--hud'];
    const quick = ['--world', 'flat', '--engine', 'exact'];
    const { status, stderr } = wishbone(['--screenshot', file, ...small, ...quick], { cwd });
    expect(status, stderr).toBe(0);
    return readFileSync(join(cwd, file));
  };
  const first = shoot('a.png');
  expect(first.toString('latin1', 1, 4)).toBe('PNG');
  expect([first.readUInt32BE(16), first.readUInt32BE(20)]).toEqual([320, 180]);
  expect(shoot('b.png').equals(first)).toBe(true);
  // A blank picture would be the same twice too, and packs into a kilobyte.
  expect(first.length).toBeGreaterThan(30_000);
  expect(readdirSync(cwd)).toEqual(['a.png', 'b.png']);
});

it('hands its options to the page', () => {
  expect(readSettings(stillQuery({}))).toMatchObject({ frames: 600, hud: false, quality: 'full' });
  const options = { frames: 0, hud: true, quality: 'light', view: [-6, -4, 2.5, 35, -10] };
  expect(readSettings(stillQuery(options))).toMatchObject(options);
});
