import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { compileMjcf } from '../../urdf/testing/mujoco.ts';
import { sampleText } from '../../urdf/testing/samples.ts';
import { loadModel } from '../../disk/files.ts';
import { ROOT, scratchFile, wishbone } from '../testing/wishbone.ts';

const BUGGY = join(ROOT, 'rsc', 'offroad_buggy', 'buggy.urdf');
const LOOP = sampleText('cases/13-parallelogram-loop.urdf');

/** Compiles a saved model, with its meshes read from where it says that they are. */
function compileSaved(path: string) {
  const text = readFileSync(path, 'utf8');
  const meshes = [...text.matchAll(/ file="([^"]+)"/g)].map(([, name]) => [
    name,
    readFileSync(join(dirname(path), name)),
  ]);
  return compileMjcf(text, Object.fromEntries(meshes));
}

test('MuJoCo loads the buggy with its meshes, from another folder', async () => {
  const out = scratchFile('buggy.xml', '');
  const { status, stdout } = wishbone(['export', BUGGY, '--to', 'mjcf', '--out', out, '--json']);
  expect(status).toBe(0);
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({ file: out, format: 'mjcf' });
  expect(result.warnings.join()).not.toContain('left out');

  const { mjModel } = await compileSaved(out);
  const mass = loadModel(BUGGY).links.reduce((sum, link) => sum + link.mass, 0);
  expect(mjModel.body_subtreemass[1]).toBeCloseTo(mass, 6);
  expect(mjModel.nmesh).toBeGreaterThan(10);
  expect(mjModel.nu).toBe(2);
});

test('a mechanism that is no car keeps its loop, and paths are the user’s', async () => {
  const cwd = dirname(scratchFile('loop.urdf', LOOP));
  const run = wishbone(['export', 'loop.urdf', '--to', 'mjcf', '--out', 'loop.xml'], { cwd });
  expect(run).toMatchObject({ status: 0, stdout: 'Saved loop.xml\n' });
  const { mjModel } = await compileSaved(join(cwd, 'loop.xml'));
  expect([mjModel.neq, mjModel.nu]).toEqual([1, 0]);
});

test('meshes that MuJoCo cannot read are left out, each with its reason', async () => {
  const visuals = ['absent.stl', 'text.stl', 'scene.dae', 'solid.obj'].map(
    (name) => `<visual><geometry><mesh filename="${name}"/></geometry></visual>`,
  );
  const urdf = `<robot name="r"><link name="world">${visuals.join('')}</link></robot>`;
  const cwd = dirname(scratchFile('r.urdf', urdf));
  writeFileSync(join(cwd, 'text.stl'), `solid a\n${'facet normal 0 0 1\n'.repeat(9)}endsolid a\n`);
  writeFileSync(join(cwd, 'scene.dae'), '<COLLADA/>');
  const corners = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n';
  writeFileSync(join(cwd, 'solid.obj'), `${corners}f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n`);
  const { status, stderr } = wishbone(['export', 'r.urdf', '--to=mjcf', '--out=r.xml'], { cwd });
  expect(status).toBe(0);
  expect(stderr).toMatch(/r.urdf:1: .*"absent.stl" was not found/);
  expect(stderr).toContain('"text.stl" is not a binary STL');
  expect(stderr).toContain('"scene.dae" is neither STL nor OBJ');
  expect((await compileSaved(join(cwd, 'r.xml'))).mjModel.nmesh).toBe(1);
});

test.each([
  ['loop.urdf --to mjcf', '--out'],
  ['loop.urdf --out a.xml', '--to'],
  ['loop.urdf --to sdf --out a.xml', 'mjcf'],
  ['absent.urdf --to mjcf --out a.xml', 'absent.urdf: no such file'],
  ['loop.urdf --to mjcf --out=', 'is empty'],
  ['loop.urdf --to mjcf --out absent/a.xml', 'its folder does not exist'],
  ['loop.urdf --to mjcf --out .', 'not a file'],
  ['loop.urdf --to mjcf --out ./loop.urdf', 'would overwrite a file that was read'],
])('refuses %s', (args, message) => {
  const urdf = scratchFile('loop.urdf', LOOP);
  const cwd = dirname(urdf);
  const { status, stdout, stderr } = wishbone(['export', ...args.split(' ')], { cwd });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(message);
  expect(readFileSync(urdf, 'utf8')).toBe(LOOP);
  expect(existsSync(join(cwd, 'a.xml'))).toBe(false);
});

test('an exported URDF is inspected alike, and finds its meshes from another folder', () => {
  const out = scratchFile('buggy.urdf', '');
  expect(wishbone(['export', BUGGY, '--to', 'urdf', '--out', out]).status).toBe(0);
  const [before, after] = [BUGGY, out].map((file) =>
    JSON.parse(wishbone(['inspect', file, '--json']).stdout),
  );
  const { links, joints, dof, constraints, mass, warnings } = before;
  expect(after).toMatchObject({ links, joints, dof, constraints, mass: expect.closeTo(mass, 9) });
  expect(after.warnings).toHaveLength(warnings.length);
  const [, mesh] = /filename="([^"]+)"/.exec(readFileSync(out, 'utf8'));
  expect(existsSync(join(dirname(out), mesh))).toBe(true);
});
