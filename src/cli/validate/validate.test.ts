import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  atLeast,
  below,
  reportedOnly,
  within,
  withinFraction,
  withoutResult,
} from '../../../validate/check.ts';
import { ROOT, scratchFile, wishbone } from '../testing/wishbone.ts';
import { CheckProgress } from './progress.ts';
import { formatReport } from './report.ts';

const BUGGY_TEXT = readFileSync(join(ROOT, 'rsc', 'offroad_buggy', 'buggy.urdf'), 'utf8');

describe('--validate', () => {
  it('prints one JSON document in the order of the groups, and progress apart from it', () => {
    const options = ['--only=heave, statics', '--engine', 'exact', '--json'];
    const { status, stdout, stderr } = wishbone(['--validate', ...options]);
    expect(status, stderr).toBe(0);
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({ passed: true, engine: 'exact' });
    expect(report.checks.map(({ id, unit }) => `${id} ${unit}`)).toEqual([
      'statics.weight N',
      'statics.front-axle N',
      'statics.tyre-spring.front N',
      'statics.tyre-spring.rear N',
      'heave.depth m',
      'heave.time s',
      'heave.return s',
    ]);
    for (const { measured, expected, tolerance, passed } of report.checks) {
      expect(passed).toBe(true);
      expect(Math.abs(measured - expected)).toBeLessThanOrEqual(tolerance);
    }
    expect(stderr).toMatch(/\[2\/2\] (statics|heave) passed/);
  });

  it('exits 1 with a table that says why, for a car that fails', () => {
    const overloaded = BUGGY_TEXT.replace(/<mass value="[^"]+"/, '<mass value="2200"');
    const file = scratchFile('squat.urdf', overloaded);
    const { status, stdout } = wishbone(['--validate', '--only', 'statics', '--urdf', file]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/ kg, on rapier$/m);
    expect(stdout).toMatch(/^statics\.weight .* FAIL$/m);
    expect(stdout).toMatch(/squat\.urdf:\d+: <joint .*rests on this joint's stop/);
    expect(stdout).toMatch(/FAILED: 4 of 4\n$/);
  });

  it('does not pass a mechanism, to which no check applies', () => {
    const file = scratchFile('block.urdf', '<robot name="block"><link name="a"/></robot>');
    const { status, stdout } = wishbone(['--validate', '--urdf', file]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^All: .*found no wheels.*\n\nNOT VALIDATED: no check applies\n$/m);
  });

  it('announces a skipped group as skipped, and passes only if another was checked', () => {
    const trolley = join(ROOT, 'validate', 'testing', 'trolley.urdf');
    const only = (groups) =>
      wishbone(['--validate', '--urdf', trolley, '--engine', 'exact', '--json', '--only', groups]);
    const [some, none] = [only('statics,steering'), only('steering')];
    expect(some.stderr).toMatch(/steering skipped/);
    expect([some.status, none.status]).toEqual([0, 1]);
    expect(JSON.parse(some.stdout)).toMatchObject({
      passed: true,
      counts: { pass: 4, skipped: 3 },
    });
    expect(JSON.parse(none.stdout)).toMatchObject({ passed: false, outcome: 'unchecked' });
  });

  it.each([
    [
      ['--only', 'statics,luck'],
      '"luck" is not one of statics, heave, steering, cornering, roll, understeer, braking, power, soil, lap',
    ],
    [['--only', ''], '"" is not one of'],
    [['--urdf', 'absent.urdf'], 'absent.urdf: no such file'],
  ])('exits 2 for %j', (args, message) => {
    const { status, stdout, stderr } = wishbone(['--validate', ...args]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe('the table', () => {
  const reading = (measured, expected, unit, note) => ({ measured, expected, unit, note });

  it('shows each kind of check in readable units, and counts only verdicts', () => {
    const text = formatReport('car', [
      withinFraction('weight', reading(1001, 1000, 'N'), 0.002),
      within('gap', reading(60e-6, 0, 'm', 'the rear pin'), 50e-6),
      reportedOnly(within('angle', reading(Math.PI / 6, Math.PI / 4, 'rad'), Math.PI / 180)),
      below('time', reading(65, 70, 's')),
      atLeast('distance', reading(12, 770, 'm')),
      withoutResult('rack', 'skipped', 'no slide is geared'),
    ]);
    expect(text.split('\n').map((line) => line.split(/ {2,}/).join('|'))).toEqual([
      'car',
      '',
      'Check|Measured|Predicted|Error|Tolerance|Verdict',
      'weight|1001 N|1000 N|0.1000 %|0.2 %|pass',
      'gap|60 µm|0 µm|60 µm|50 µm|FAIL',
      'angle|30°|45°|15°|1°|reported',
      'time|65 s|-|-|< 70 s|pass',
      'distance|12 m|-|-|≥ 770 m|FAIL',
      'rack|-|-|-|-|skipped',
      '',
      'gap: the rear pin',
      'rack: no slide is geared',
      '',
      'FAILED: 2 of 4; 1 did not apply',
    ]);
  });

  it('does not pass a car for its weight alone, or for figures without a verdict', () => {
    const weight = withinFraction('statics.weight', reading(1000, 1000, 'N'), 0.002);
    const time = reportedOnly(below('lap.time', reading(65, 70, 's')));
    const heave = withoutResult('heave.depth', 'skipped', 'no springs');
    expect(formatReport('car', [weight, time, heave])).toMatch(
      /NOT VALIDATED: only the weight was checked; 1 did not apply, among them all of heave$/,
    );
    expect(formatReport('car', [time])).toMatch(/NOT VALIDATED: nothing was judged$/);
  });

  it('fails a figure that is not a number, and keeps it out of the JSON', () => {
    const check = below('time', reading(NaN, 70, 's'));
    expect(check).toMatchObject({ passed: false, wasMeasured: false, measured: 0 });
  });
});

it('progress redraws one line that fits a terminal, and writes no control codes to a log', () => {
  const [terminal, log] = [true, false].map((isTTY) => {
    const written = [];
    const progress = new CheckProgress(
      { isTTY, columns: 20, write: (text) => written.push(text) },
      1,
    );
    progress.update('lap', '100 of 770 m');
    progress.finish('lap', 'passed');
    return written;
  });
  expect(terminal[0]).toBe('\r\x1b[K[0/1] lap: 100 of 7');
  expect(log.join('')).toMatch(/^\[0\/1\] lap: 100 of 770 m\n\[1\/1\] lap passed in [\d.]+ s\n$/);
});
