import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { exampleText } from '../../../sheets/testing/sheets.ts';
import { MAIN, ROOT, scratchFile, wishbone } from '../../testing/wishbone.ts';
import { KINDS } from './kinds.ts';
import { Outputs } from './outputs.ts';

const DROP = 'run drop --engine exact --set height=0.05 --seconds 0.2';
const BUGGY = join(ROOT, 'rsc', 'offroad_buggy', 'buggy.urdf');

function folder() {
  const cwd = dirname(scratchFile('car.csv', exampleText('baja')));
  const at = (name: string) => join(cwd, name);
  const run = (line: string, ...more: string[]) => wishbone([...line.split(' '), ...more], { cwd });
  return { cwd, at, run, read: (name: string) => readFileSync(at(name), 'latin1') };
}

const refused = (text: string) => ({ status: 2, stderr: expect.stringContaining(text) });

test('each result is known for its own kind, and for no other', () => {
  const { at, run } = folder();
  const vary = { 'front tie rod inner z': [0.39] };
  writeFileSync(
    at('s.json'),
    JSON.stringify({ car: 'car.csv', curves: { travel: [-9, 9, 9] }, vary }),
  );
  const drop = `${DROP} --log l.csv --record r.rec --csv h.csv --loads p.csv --joint-forces j.csv --report r.html`;
  const results = [
    run(drop),
    run(drop),
    run('replay r.rec --log l.mcap'),
    run('curves car.csv --travel=-9:9:9 --csv c.csv --report c.html'),
    run('sweep s.json --jobs 1 --out .'),
    run('tyre --plot t.svg', BUGGY),
    run('export --to mjcf --out m.xml', BUGGY),
    run('export --to urdf --out u.urdf', BUGGY),
  ];
  for (const { status, stderr } of results) expect(status, stderr).toBe(0);
  const kinds = {
    'l.csv': 'csvLog',
    'l.mcap': 'mcapLog',
    'r.rec': 'recording',
    'h.csv': 'history',
    'p.csv': 'loads',
    'j.csv': 'jointForces',
    'r.html': 'runReport',
    'c.csv': 'curves',
    'c.html': 'curvesReport',
    'cases.jsonl': 'sweepCases',
    'results.csv': 'sweepResults',
    'report.html': 'sweepReport',
    't.svg': 'tyrePlot',
    'm.xml': 'mjcf',
    'u.urdf': 'urdf',
    'car.csv': '',
    's.json': '',
  };
  const found = readdirSync(at('.')).map((name) => {
    const bytes = readFileSync(at(name));
    return [
      name,
      Object.keys(KINDS)
        .filter((key) => KINDS[key].isOwn(bytes))
        .join(),
    ];
  });
  expect(Object.fromEntries(found)).toEqual(kinds);
});

test("a user's file is replaced only by force, and is found before anything is written", () => {
  const { at, run, read } = folder();
  for (const name of ['a.csv', 'a.xml', 'a.svg', 'a.png']) writeFileSync(at(name), 'mine');
  expect(run(`${DROP} --record new.rec --log a.csv`)).toMatchObject(refused('--force'));
  expect(run('export --to mjcf --out a.xml', BUGGY)).toMatchObject(refused('--force'));
  expect(run('tyre --plot a.svg', BUGGY)).toMatchObject(refused('--force'));
  expect(run('--screenshot a.png')).toMatchObject(refused('--force'));
  expect(['a.csv', 'a.xml', 'a.svg', 'a.png'].map(read).join()).toBe('mine,mine,mine,mine');
  expect(existsSync(at('new.rec'))).toBe(false);
  expect(run('tyre --force --plot a.svg', BUGGY).status).toBe(0);
  expect(read('a.svg')).toMatch(/^<svg/);
});

test('two results cannot have one file, by any name, and a link is written through', () => {
  const { at, read } = folder();
  symlinkSync('a.csv', at('soft.csv'));
  symlinkSync('.', at('here'));
  linkSync(at('car.csv'), at('hard.csv'));
  const pairs = [
    ['a.csv', 'a.csv'],
    ['a.csv', 'soft.csv'],
    ['here/a.csv', 'a.csv'],
    ['car.csv', 'hard.csv'],
  ];
  for (const [one, other] of pairs) {
    const outputs = new Outputs({ force: true }).claim(KINDS.csvLog, at(one));
    expect(() => outputs.claim(KINDS.history, at(other))).toThrow('named for two results');
  }
  new Outputs({}).claim(KINDS.history, at('soft.csv'), 'new').write([at('soft.csv')]);
  expect([read('a.csv'), lstatSync(at('soft.csv')).isSymbolicLink()]).toEqual(['new', true]);
});

test('a file that is edited while the command runs is kept, and the others are written', () => {
  const { at, read } = folder();
  const outputs = new Outputs({})
    .claim(KINDS.loads, at('a'), 'a')
    .claim(KINDS.history, at('b'), 'b');
  writeFileSync(at('a'), 'mine');
  for (const name of ['a', 'b']) outputs.write([at(name)]);
  expect(() => outputs.close()).toThrow('--force');
  expect([read('a'), read('b')]).toEqual(['mine', 'b']);
});

test('design replaces its own car and sheet until they are edited, and never another car', () => {
  const { at, run, read } = folder();
  const design = (...set: string[]) =>
    run('design car.csv --out out --save full.csv --set name=a --set', ...set);
  expect(design('front tie rod inner z=390 mm').status).toBe(0);
  const first = read('out/a.urdf');
  expect(design('front tie rod inner z=395 mm')).toMatchObject({ status: 0, stderr: '' });
  expect(read('out/a.urdf')).not.toBe(first);
  expect(run('design full.csv')).toMatchObject({ status: 0, stderr: '' });
  expect(run('design car.csv --out out --set name=b')).toMatchObject(refused("another car's"));

  for (const name of ['full.csv', 'out/a.urdf']) {
    const edited = read(name).replace('0.', '1.');
    writeFileSync(at(name), edited, 'latin1');
    expect(design('front tie rod inner z=395 mm')).toMatchObject(refused(`${name}: cannot write`));
    expect(read(name)).toBe(edited);
  }
});

test("a sweep keeps an edited best design, and removes one that is no longer the study's", () => {
  const { at, run, read } = folder();
  const sweep = (heights: number[], more = {}) => {
    const vary = { 'front tie rod inner z': heights };
    const study = {
      car: 'car.csv',
      curves: { travel: [-9, 9, 9] },
      vary,
      minimise: 'bump_steer_deg',
    };
    writeFileSync(at('s.json'), JSON.stringify({ ...study, ...more }));
    return run('sweep s.json --jobs 1 --out r');
  };
  expect(sweep([0.42]).status).toBe(0);
  const first = read('r/best.csv');
  expect(sweep([0.42, 0.39]).status).toBe(0);
  expect(read('r/best.csv')).not.toBe(first);
  expect(sweep([0.39], { limits: { bump_steer_deg: { max: -1 } } }).status).toBe(1);
  expect(readdirSync(at('r')).toSorted()).toEqual(['cases.jsonl', 'report.html', 'results.csv']);

  writeFileSync(at('r/best.csv'), first, 'latin1');
  appendFileSync(at('r/best.csv'), 'total mass,250,kg\n');
  expect(sweep([0.39])).toMatchObject(refused('it has been edited'));
  expect(read('r/best.csv')).toContain('total mass,250');
});

test.skipIf(process.platform === 'win32')(
  'a full disk loses only what does not fit, and leaves no part of that',
  () => {
    const { cwd, at, run } = folder();
    const line = `${DROP} --log big.csv --log-rate 1000 --joint-forces j.csv --record d.rec`;
    expect(run(`${DROP} --joint-forces j.csv`).status).toBe(0);
    const script = `trap '' XFSZ; ulimit -f 16; exec "$0" "$1" ${line}`;
    const { status, stderr } = spawnSync('bash', ['-c', script, process.execPath, MAIN], {
      cwd,
      encoding: 'utf8',
    });
    expect({ status, stderr }).toMatchObject(refused('big.csv: cannot write the log'));
    expect(stderr).toContain('j.csv: cannot write the joint forces');
    expect(readdirSync(at('.')).toSorted()).toEqual(['car.csv', 'd.rec']);
    expect(run('replay d.rec').status).toBe(0);
  },
);

test("a screenshot's mark is a sound PNG chunk", () => {
  const marked = KINDS.screenshot.mark(Buffer.alloc(33));
  const chunk = marked.subarray(33);
  expect(chunk.readUInt32BE(0)).toBe(chunk.length - 12);
  expect(chunk.readUInt32BE(chunk.length - 4)).toBe(crc32(chunk.subarray(4, -4)));
  expect([marked, Buffer.alloc(99)].map(KINDS.screenshot.isOwn)).toEqual([true, false]);
});
