import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { exampleText } from '../../sheets/testing/sheets.ts';
import { parseStudy } from '../../study/sweep/study.ts';
import { loadDesign } from '../common/design-sheet.ts';
import { loadRobot } from '../../disk/files.ts';
import { fingerprintsOf } from './fingerprint.ts';
import { ROOT, scratchFile, wishbone } from '../testing/wishbone.ts';

test('a grid is split into shards, resumes, keeps failures and guards its folder', () => {
  const fields = {
    car: join(ROOT, 'rsc', 'baja', 'baja.csv'),
    curves: { travel: [-50, 50, 50] },
    vary: { 'front tie rod inner z': [0.38, 0.39, 0.4], 'front camber': [-1, 99] },
  };
  const study = scratchFile('toe.json', JSON.stringify(fields));
  const folder = join(dirname(study), 'toe-results');
  const sweep = (...args: string[]) =>
    wishbone(['sweep', study, '--json', '--jobs', '1', ...args], { cwd: dirname(study) });

  expect(JSON.parse(sweep('--shard', '1/3').stdout).cases).toHaveLength(2);
  appendFileSync(join(folder, 'cases-1-of-3.jsonl'), '\n{"study":"cut sh');
  const whole = JSON.parse(sweep().stdout);
  expect(whole).toMatchObject({ reused: 2, failed: 3 });
  expect(whole.cases[2].values).toEqual({ 'front tie rod inner z': 0.39, 'front camber': -1 });
  expect(whole.cases[2].figures.bump_steer_deg).not.toBe(whole.cases[0].figures.bump_steer_deg);
  const table = readFileSync(join(folder, 'results.csv'), 'utf8');
  expect(table).toMatch(/\n0.38,99,failed,+.*camber.*99/);

  writeFileSync(study, JSON.stringify({ ...fields, curves: {} }));
  expect(sweep()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another car or study'),
  });
  expect(readFileSync(join(folder, 'results.csv'), 'utf8')).toBe(table);
});

test('a sheet that sweep or design saves in another folder still finds its damper table', () => {
  const unnamed = exampleText('baja').replace(/^Car name.*\n/im, '');
  const cwd = dirname(scratchFile('car.csv', `${unnamed}Damper table,dyno.csv\n`));
  writeFileSync(join(cwd, 'dyno.csv'), 'velocity (mm/s),force (N)\n-500,-900\n500,400\n');
  const study = {
    car: 'car.csv',
    curves: { travel: [-50, 50, 50] },
    vary: { 'front tie rod inner z': [0.39] },
    minimise: 'bump_steer_deg',
  };
  writeFileSync(join(cwd, 'steer.json'), JSON.stringify(study));
  expect(wishbone(['sweep', 'steer.json', '--jobs', '1'], { cwd }).status).toBe(0);
  const saving = wishbone(['design', 'steer-results/best.csv', '--save', 'a/b/full.csv'], { cwd });
  expect([saving.status, saving.stderr]).toEqual([0, '']);

  const { values, damperTables } = loadDesign(join(cwd, 'a', 'b', 'full.csv'));
  expect(values.name).toBe('car');
  expect(values['rear.damperTable']).toBe('../../dyno.csv');
  expect(damperTables!['../../dyno.csv'].flat()).toEqual([-0.5, -900, 0, 0, 0.5, 400]);
});

// The fingerprints are those that version 0.1.0 wrote.
test.each([
  ['599513520d946768', join(ROOT, 'rsc', 'baja', 'baja.csv'), 'front camber', -1],
  ['73a4aaabf29ab439', undefined, 'wishbone/tyre/grip', 1],
])('the stored cases of the study %s are taken up again', (study, car, name, value) => {
  const line = { study, values: [value], figures: { bump_steer_deg: 7 } };
  const cwd = dirname(scratchFile('cases.jsonl', `\n${JSON.stringify(line)}`));
  const fields = { car, curves: { travel: [-9, 9, 9] }, vary: { [name]: [value] } };
  writeFileSync(join(cwd, 's.json'), JSON.stringify(fields));
  const { stdout, stderr } = wishbone(['sweep', 's.json', '--out', '.', '--jobs', '1', '--json'], {
    cwd,
  });
  expect(stdout, stderr).toContain('"reused": 1');
});

test("another release's cases are kept while the car gives the same figures, and else run again", () => {
  const fields = {
    car: join(ROOT, 'rsc', 'baja', 'baja.csv'),
    curves: { travel: [-9, 9, 9] },
    vary: { 'front camber': [-1] },
  };
  const cwd = dirname(scratchFile('s.json', JSON.stringify(fields)));
  const sweep = () =>
    JSON.parse(
      wishbone(['sweep', 's.json', '--out', '.', '--jobs', '1', '--json'], { cwd }).stdout,
    );
  const { cases } = sweep();
  const journal = join(cwd, 'cases.jsonl');
  const older = readFileSync(journal, 'utf8').replaceAll('"release":"', '"release":"old ');
  writeFileSync(journal, older);
  expect(sweep()).toMatchObject({ reused: 1, cases });
  writeFileSync(journal, older.replaceAll('"bump_steer_deg":', '"bump_steer_deg":1'));
  expect(sweep()).toMatchObject({ reused: 0, cases });
});

test("a study's fingerprint follows its input, and not what a release adds to a model", () => {
  const study = parseStudy('{"curves":{},"vary":{"wishbone/tyre/grip":[1]}}', 's.json');
  const robot = { ...loadRobot(), attachments: [] };
  const of = (changes) => fingerprintsOf(study, { ...robot, ...changes }, {});
  const joints = robot.model.joints.map((joint) => ({ ...joint, added: 0 }));
  expect(of({ model: { ...robot.model, joints, added: [] } })).toEqual(of({}));
  expect(of({ urdfText: robot.urdfText.replaceAll('\n', '<!-- a -->\r\n') })[0]).toBe(of({})[0]);
  expect(of({ urdfText: robot.urdfText.replace('<mass value="', '$&1') })[0]).not.toBe(of({})[0]);
  expect(of({ attachments: [join(ROOT, 'package.json')] })[0]).not.toBe(of({})[0]);
});
