import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratchFile, wishbone } from '../testing/wishbone.ts';

const [BAJA, FORMULA] = ['baja', 'formula'].map((name) => join(ROOT, 'rsc', name, `${name}.csv`));

test('curves gives the rows asked for, overlays two designs and replaces a file only by force', () => {
  const report = scratchFile('curves.html', 'mine');
  const args = [
    'curves',
    BAJA,
    FORMULA,
    '--travel=-20:20:10',
    '--rack=-5',
    '--report',
    report,
    '--json',
  ];
  expect(wishbone(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(report, 'utf8')).toBe('mine');

  const { rows, others, assumed } = JSON.parse(wishbone([...args, '--force']).stdout);
  expect(assumed['brakes.frontShare']).toBe(0.7);
  expect(readFileSync(report, 'utf8')).toContain('brake front share 70 %');
  const asked = rows.map((row: Record<string, number>) => [row.travel_mm, row.rack_mm]);
  expect(asked).toEqual([-20, -10, 0, 10, 20].map((travel) => [travel, -5]));
  expect(others[0].rows[0].shock_length_mm).not.toBe(rows[0].shock_length_mm);
  expect(readFileSync(report, 'utf8')).toMatch(/baja\.csv[^]*formula\.csv[^]*Ackermann/);
});
