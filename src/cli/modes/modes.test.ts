import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFile, wishbone } from '../testing/wishbone.ts';

const MASS_ON_A_SPRING = `<robot name="bounce"><link name="world"/>
  <link name="mass"><inertial><mass value="2"/><inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <joint name="slide" type="prismatic"><parent link="world"/><child link="mass"/><axis xyz="0 0 1"/>
    <limit lower="-1" upper="1"/><dynamics stiffness="200" damping="24"/></joint></robot>`;

test('modes prints JSON, replaces only its own report, and refuses a speed that makes no sense', () => {
  const report = scratchFile('modes.html', 'mine');
  const args = ['modes', '--urdf', scratchFile('bounce.urdf', MASS_ON_A_SPRING), '--json'];
  expect(wishbone([...args, '--report', report]).status).toBe(2);
  expect(readFileSync(report, 'utf8')).toBe('mine');

  const { modes } = JSON.parse(wishbone([...args, '--report', report, '--force']).stdout);
  expect(modes).toMatchObject([
    {
      name: 'heave',
      frequency: expect.closeTo(10 / (2 * Math.PI), 6),
      dampingRatio: expect.closeTo(0.6, 6),
      real: expect.closeTo(-6, 6),
      imaginary: expect.closeTo(8, 6),
    },
  ]);
  expect(readFileSync(report, 'utf8')).toContain('Mode shapes');
  expect(wishbone([...args, '--report', report]).status).toBe(0);
  expect(wishbone([...args, '--speed', '-3'])).toMatchObject({ status: 2, stdout: '' });
});
