import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exampleText } from '../../sheets/testing/sheets.ts';
import { designCommand } from './design.ts';
import { loadModel } from '../../disk/files.ts';
import { scratchFile, wishbone } from '../testing/wishbone.ts';

test('design writes a car with its damper table, under a name that stays text and in its folder', () => {
  const name = '../<b>"R&D"';
  const sheet = scratchFile('car.csv', `${exampleText('baja')}rear damper table,dyno.csv\n`);
  const folder = dirname(sheet);
  writeFileSync(join(folder, 'dyno.csv'), 'velocity (mm/s),force (N)\n-500,-900\n500,400\n');
  const args = ['design', sheet, '--out', join(folder, 'out'), '--set', `name=${name}`, '--json'];
  const { status, stdout, stderr } = wishbone(args);
  expect([status, stderr]).toEqual([0, '']);

  const { urdf, rear } = JSON.parse(stdout);
  expect(urdf).toBe(join(folder, 'out', 'b-R-D.urdf'));
  expect(rear.template).toBe('trailing-arm');
  const model = loadModel(urdf);
  expect([model.name, model.warnings]).toEqual([name, []]);
  expect(model.settings.suspension.dampers[0].table.flat()).toEqual([-0.5, -900, 0, 0, 0.5, 400]);
});

test('design overwrites nothing unasked, and never its own sheet', () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const sheet = scratchFile('car.csv', exampleText('formula'));
  const out = dirname(sheet);
  const [urdf, meshes] = [join(out, 'formula.urdf'), join(out, 'meshes')];
  writeFileSync(urdf, 'mine');
  expect(() => designCommand(sheet, { out })).toThrow('would be overwritten; give --force');
  expect([readFileSync(urdf, 'utf8'), existsSync(meshes)]).toEqual(['mine', false]);
  expect(() => designCommand(sheet, { save: sheet, force: true })).toThrow('the sheet itself');

  designCommand(sheet, { out, force: true });
  expect(readFileSync(urdf, 'utf8')).toContain('<robot name="formula">');
  // Files that would not change are in nobody's way.
  rmSync(urdf);
  designCommand(sheet, { out });
  expect(existsSync(urdf)).toBe(true);
});
