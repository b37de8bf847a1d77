import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { exampleText } from '../../sheets/testing/sheets.ts';
import { scratchFile, wishbone } from '../testing/wishbone.ts';

function run(...args: string[]) {
  const { status, stdout, stderr } = wishbone(['run', ...args, '--engine', 'exact', '--json']);
  return { status, stderr, ...JSON.parse(stdout) };
}

test('a strike fails even a short run, and stands in place of every peak load', () => {
  const folder = dirname(scratchFile('note.txt', ''));
  const [loads, forces] = ['loads.csv', 'forces.csv'].map((name) => join(folder, name));
  const files = ['--loads', loads, '--joint-forces', forces];
  const result = run('drop', '--set', 'height=4', '--seconds', '1.2', ...files);
  expect(result).toMatchObject({
    status: 1,
    failed: true,
    stderr: expect.stringMatching(/failed: it struck .* m\/s and .* J/),
    figures: { peak_strut_force_n: null, peak_vertical_g: null, peak_bump_pct: 100 },
  });
  expect(readFileSync(loads, 'utf8')).toMatch(/energy_j\n[^]*lower limit,fl_damper_rod_joint/);
  expect(readFileSync(loads, 'utf8')).not.toContain('fx_n');
  expect(readFileSync(forces, 'utf8')).toMatch(/\n1\.19,+\n$/);
});

test('a run that falls short fails, unless the user cut it short', () => {
  const cut = run('drop', '--set', 'height=3', '--seconds', '0.6');
  expect(cut).toMatchObject({ status: 0, failed: false, figures: { peak_tyre_load_n: null } });
  expect(cut.faults).toEqual(['the run ended before it had landed']);
  expect(run('constant-radius', '--set', 'radius=3')).toMatchObject({ status: 1, failed: true });
});

test('a sweep ranks no case that struck or never landed, nor one kept unchecked', () => {
  const cwd = dirname(scratchFile('car.csv', `${exampleText('baja')}Bump stop force,500,N\n`));
  const study = {
    car: 'car.csv',
    run: { scenario: 'drop', seconds: 0.8, set: { height: 0.3 } },
    vary: { 'run.height': [0.3, 1, 4] },
    minimise: 'peak_strut_force_n',
  };
  writeFileSync(join(cwd, 'drop.json'), JSON.stringify(study));
  const sweep = () =>
    JSON.parse(wishbone(['sweep', 'drop.json', '--jobs', '1', '--json'], { cwd }).stdout);
  const { best, cases } = sweep();
  expect(best.values).toEqual({ 'run.height': 0.3 });
  expect(cases[1]).toMatchObject({ status: 'failed', error: expect.stringMatching(/hard limit/) });
  expect(cases[2]).toMatchObject({ status: 'failed', error: expect.stringMatching(/landed/) });

  // As the first release wrote such a case.
  const journal = join(cwd, 'drop-results', 'cases.jsonl');
  const lines = readFileSync(journal, 'utf8').trim().split('\n');
  const old = {
    study: JSON.parse(lines[0]).study,
    values: [4],
    figures: { peak_strut_force_n: 0 },
  };
  const others = lines.filter((line) => !line.includes('"values":[4]'));
  writeFileSync(journal, [...others, JSON.stringify(old)].join('\n'));
  expect(sweep()).toMatchObject({ reused: 2, failed: 2, best });
});
