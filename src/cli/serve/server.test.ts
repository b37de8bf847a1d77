import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { browserPlaces } from '../screenshot/browser.ts';
import { loadModel } from '../../disk/files.ts';
import { findMesh } from '../../disk/mesh-paths.ts';
import { startServer } from './server.ts';
import { carSite } from './site.ts';
import { scratchFile, startWishbone, wishbone } from '../testing/wishbone.ts';

/** A folder of files, each of which holds its own name unless it is given a text. */
function folderOf(names, texts = {}) {
  const folder = dirname(scratchFile('empty', ''));
  for (const name of [...names, ...Object.keys(texts)]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), texts[name] ?? name);
  }
  return folder;
}

/** Unlike `fetch`, this sends the path and the Host header as they are given. */
function ask(address, path, options = {}) {
  return new Promise((resolve, reject) => {
    const onResponse = async (response) =>
      resolve({ status: response.statusCode, body: (await response.toArray()).join('') });
    request(address, { path, ...options }, onResponse)
      .on('error', reject)
      .end();
  });
}

describe('the files of a car', () => {
  it('are found by relative, file:// and package:// names', () => {
    const folder = folderOf(['car/meshes/a b.stl', 'wheels/rim.stl']);
    const find = (name) => findMesh(name, join(folder, 'car', 'urdf', 'car.urdf'));
    const mesh = join(folder, 'car', 'meshes', 'a b.stl');
    expect(find('../meshes/a b.stl')).toBe(mesh);
    expect(find(pathToFileURL(mesh).href)).toBe(mesh);
    expect(find('package://car/meshes/a b.stl')).toBe(mesh);
    expect(find('package://renamed/meshes/a b.stl')).toBe(mesh);
    expect(find('package://wheels/rim.stl')).toBe(join(folder, 'wheels', 'rim.stl'));
    expect(find('../meshes')).toBeUndefined();
  });

  it('are given out, to this machine, and nothing else is', async () => {
    const visuals = ['named.stl', 'body.gltf', 'notes.txt', 'lost.stl'].map(
      (name) => `<visual><geometry><mesh filename="${name}"/></geometry></visual>`,
    );
    const folder = folderOf(['named.stl', 'unnamed.stl', 'notes.txt', 'body.bin'], {
      'car.urdf': `<robot name="r"><link name="world">${visuals.join('')}</link></robot>`,
      'body.gltf': '{ "buffers": [{ "uri": "body.bin" }, { "uri": "notes.txt" }] }',
    });
    const urdf = join(folder, 'car.urdf');
    const { files, warnings } = carSite(loadModel(urdf), urdf);
    expect(warnings).toEqual([expect.stringMatching(/car.urdf:1: .*"notes.txt" is none of/)]);
    const { address, close } = await startServer(files, 0);
    onTestFinished(close);

    const { meshes } = JSON.parse((await ask(address, '/launch.json')).body);
    expect(Object.keys(meshes)).toEqual(['named.stl', 'body.gltf', 'body.bin']);
    expect(await ask(address, `/${meshes['named.stl']}`)).toEqual({
      status: 200,
      body: 'named.stl',
    });
    for (const path of ['/car/unnamed.stl', '/car/../notes.txt', '/%2e%2e/', `/${urdf}`, '/%']) {
      expect((await ask(address, path)).status, path).toBe(404);
    }
    const foreign = { headers: { host: 'localhost.example.com' } };
    expect((await ask(address, '/launch.json', foreign)).status).toBe(403);
    expect((await ask(address, '/launch.json', { method: 'POST' })).status).toBe(405);
  });
});

describe('the command', () => {
  it('serves the page with its options, and says when its port is busy', async () => {
    const address = await startWishbone(['--world', 'flat', '--grass', '0.5']);
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect((await ask(address, '/')).body).toContain('<title>Wishbone');
    const { defaults } = JSON.parse((await ask(address, '/launch.json')).body);
    expect(defaults).toEqual({ world: 'flat', grass: '0.5' });

    const { port } = new URL(address);
    const second = wishbone(['--port', port, '--no-open']);
    expect(second).toMatchObject({ status: 2, stdout: '' });
    expect(second.stderr).toContain(`port ${port} is in use`);
  });

  it.each([
    [['--port', '70000'], '0 to 65535'],
    [['--frames', '5'], '--frames needs --screenshot'],
    [['--validate', '--grass', '1'], '--grass does not apply to --validate'],
    [['--screenshot', 'a.png', '--view', '1', '-2', '3'], 'five numbers'],
    [['--world', 'flat', '--at', '50'], '--at needs a track'],
    [['--screenshot', 'a.jpg'], 'does not end in .png'],
    [['--screenshot', 'absent/a.png'], 'absent/a.png: cannot write the screenshot: its folder'],
    [['--no-open', '--urdf', 'bad.urdf'], /bad.urdf:1: /],
  ])('refuses %j', (args, message) => {
    const cwd = dirname(scratchFile('bad.urdf', '<robot name="r"><link></robot>'));
    const { status, stderr } = wishbone(args, { cwd });
    expect(stderr).toMatch(message);
    expect(status).toBe(2);
  });

  // On other systems a browser is found whatever PATH says.
  it.runIf(process.platform === 'linux')('says how to get a browser, and writes nothing', () => {
    const cwd = folderOf([]);
    const shoot = (env) => wishbone(['--screenshot', 'a.png'], { cwd, env }).stderr;
    expect(shoot({ PATH: cwd })).toMatch(/no Chromium, Chrome or Edge .*apt-get install/);
    expect(shoot({ CHROME_PATH: cwd })).toMatch(/CHROME_PATH is .* not a program/);
    expect(readdirSync(cwd)).toEqual(['empty']);
  });
});

it('looks for a browser where each system keeps it', () => {
  expect(browserPlaces('linux', { PATH: '/a:/b' })).toContain('/b/google-chrome');
  expect(browserPlaces('darwin', {})).toContain(
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  );
  expect(browserPlaces('win32', { 'PROGRAMFILES(X86)': 'C:\\Programs' })).toContain(
    'C:\\Programs\\Microsoft\\Edge\\Application\\msedge.exe',
  );
});
