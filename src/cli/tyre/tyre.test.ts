import { copyFileSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
import { readAttachments } from '../../formats/attachments.ts';
import { filesInMemory } from '../../formats/files.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import { buggyText, TIR } from '../../vehicle/suspension/testing/buggy.ts';
import { loadModel } from '../../disk/files.ts';
import { carSite } from '../serve/site.ts';
import { scratchFile, wishbone } from '../testing/wishbone.ts';

test('tyre gives a file’s forces as JSON, and plots them under the file’s own name', () => {
  const file = scratchFile('a&b.tir', readFileSync(TIR));
  const plot = join(dirname(file), 'curves.svg');
  const { status, stdout } = wishbone([
    'tyre',
    file,
    '--load',
    '3000',
    '--slip-angle=-2',
    '--plot',
    plot,
    '--json',
  ]);
  expect(status).toBe(0);
  const stiffness = -22 * 3000 * Math.sin(2 * Math.atan(1 / 1.7));
  const x = (stiffness / (1.35 * 3300)) * (Math.tan(-Math.PI / 90) + 0.002);
  const expected = 3300 * Math.sin(1.35 * Math.atan(x + 0.55 * (x - Math.atan(x)))) + 60;
  expect(JSON.parse(stdout).fy).toBeCloseTo(expected, 4);

  const { document } = new JSDOM(readFileSync(plot), { contentType: 'image/svg+xml' }).window;
  expect(document.querySelector('title').textContent).toBe('a&b.tir (PAC2002)');
  expect(document.querySelectorAll('path.line')).toHaveLength(12);
});

test('tyre refuses another version by name, with status 2', () => {
  const { status, stderr } = wishbone(['tyre', scratchFile('new.tir', '[MODEL]\nFITTYP = 62')]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/new\.tir:2: FITTYP = 62 is MF 6\.2/);
});

test('the page is given a car’s tyre file, and reads the same tyre from it', () => {
  const text = buggyText('<tyre file="my tyre.tir"/>');
  const urdf = scratchFile('car.urdf', text);
  copyFileSync(TIR, join(dirname(urdf), 'my tyre.tir'));
  const model = loadModel(urdf);
  const { files } = carSite(model, urdf);
  const { attachments } = JSON.parse(files.get('launch.json').text);
  const fetched = Object.entries(attachments).map(([name, address]) => [
    name,
    readFileSync(files.get(address).path),
  ]);
  const inPage = readAttachments(parseUrdf(text, 'car.urdf'), filesInMemory(new Map(fetched)));
  expect(inPage.settings.tyres[0].fit).toEqual(model.settings.tyres[0].fit);
  expect(model.settings.tyres[0].fit.version).toBe('PAC2002');
});
