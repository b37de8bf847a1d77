// From files on a disk to shapes that hit things.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ENGINE_NAMES } from '../engine/engine.ts';
import { run, startEngine } from '../engine/testing/bench.ts';
import { NO_ROTATION } from '../math/quat.ts';
import { loadModel, plainUrdf, setFileOptions } from './files.ts';
import { createProgram } from '../cli/program.ts';
import { scratchFile } from '../cli/testing/wishbone.ts';

/** An OBJ of a box's corners, from its extents along x, y and z. */
function box(xs, ys, zs) {
  return xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => `v ${x} ${y} ${z}\n`))).join('');
}

const INERTIAL = '<inertial><mass value="9"/><inertia ixx="1" iyy="1" izz="1"/></inertial>';

function shape(tag, filename, scale = '1 1 1') {
  return `<${tag}><geometry><mesh filename="${filename}" scale="${scale}"/></geometry></${tag}>`;
}

/** The path of a robot whose first link holds `shapes`, with `files` beside it. */
function robotWith(shapes, files, rest = '') {
  const text = `<robot name="r"><link name="body">${INERTIAL}${shapes}</link>${rest}</robot>`;
  const path = scratchFile('car.urdf', text);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dirname(path), name)), { recursive: true });
    writeFileSync(join(dirname(path), name), content);
  }
  return path;
}

describe.each(ENGINE_NAMES)('on the %s engine', (name) => {
  it.each([
    ['a mirrored box in millimetres', [100, 400], 0.4],
    ['a sheet', [250], 0.25],
  ])('%s comes to rest on its hull', async (_, zs, height) => {
    const files = { 'a.obj': box([-500, 500], [-300, 300], zs) };
    const model = loadModel(robotWith(shape('collision', 'a.obj', '0.001 0.001 -0.001'), files));
    expect(model.warnings).toEqual([]);
    const base = { position: [0, 0, 0.5], quaternion: NO_ROTATION };
    const engine = await startEngine(name, { ...model, nominal: { ...model.nominal, base } });
    run(engine, 800);
    expect(engine.motion.position[2]).toBeCloseTo(height, 2);
  });
});

describe('meshes', () => {
  const UNIT = box([0, 1], [0, 1], [0, 1]);

  it('are each named if they cannot be used', () => {
    const names = ['lost.stl', 'bad.stl', 'huge.obj', 'line.obj'];
    const shapes = names.map((name) => shape('collision', name)).join('');
    const files = {
      'bad.stl': 'solid',
      'huge.obj': box([0, 900], [0, 1], [0, 1]),
      'line.obj': box([0, 1], [0], [0]),
    };
    const { warnings } = loadModel(robotWith(shapes + shape('visual', 'package://p/a.stl'), files));
    expect(warnings).toEqual([
      expect.stringMatching(
        /car.urdf:1: <link name="body">: .*"lost.stl" was not found; it hits nothing/,
      ),
      expect.stringMatching(/"bad.stl" hits nothing: it is cut short/),
      expect.stringMatching(/"huge.obj" hits nothing: it is 900 m long; for millimetres/),
      expect.stringMatching(/"line.obj" hits nothing: .*only a line/),
      expect.stringMatching(/a.stl" was not found \(try --package p=DIR\)$/),
    ]);
  });

  it('that are only drawn are measured on a wheel, and nowhere else', () => {
    const visual = shape('visual', 'a.obj', '2 -1 1');
    const wheel = `<link name="wheel">${INERTIAL}${visual}</link>
      <joint name="j" type="continuous"><parent link="body"/><child link="wheel"/></joint>`;
    const { links } = loadModel(robotWith(visual, { 'a.obj': UNIT }, wheel));
    expect(links[0].visuals[0].geometry.hull).toBeUndefined();
    expect(links[1].visuals[0].geometry.hull).toHaveLength(8);
    expect(links[1].visuals[0].geometry.hull).toContainEqual([2, -1, 1]);
    expect(JSON.stringify(loadModel().links)).not.toContain('"hull"');
  });

  it('and includes are found through --package, with --arg', async () => {
    const files = {
      'far/away/a.obj': UNIT,
      'far/away/shape.xacro': `<robot>${shape('collision', 'file://$(find p)/a.obj', '$(arg s)')}</robot>`,
    };
    const path = robotWith('<xacro:include filename="$(find p)/shape.xacro"/>', files);
    expect(() => loadModel(path)).toThrow(/car.urdf:1: .*try --package p=DIR/);

    const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
    onTestFinished(() => {
      printed.mockRestore();
      setFileOptions({});
    });
    const folder = join(dirname(path), 'far', 'away');
    const words = ['--arg', 's:=1 2 3', 'inspect', path, '--json', '--package', `p=${folder}`];
    await createProgram().parseAsync(words, { from: 'user' });
    expect(JSON.parse(printed.mock.calls[0][0])).toMatchObject({ mass: 9, warnings: [] });
    expect(loadModel(path).links[0].collisions[0].geometry.hull).toContainEqual([1, 2, 3]);
    expect(plainUrdf(path).text).toContain('<mesh filename="package://p/a.obj" scale="1 2 3">');
  });
});
