import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesInMemory } from '../../formats/files.ts';
import { suspensionCurves } from '../../kinematics/curves/curves.ts';
import { readSheet } from '../../sheets/read-sheet.ts';
import { exampleText, read } from '../../sheets/testing/sheets.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import { parseXml } from '../../urdf/xml.ts';
import { flatWorld } from '../../world/flat.ts';
import { sizedSubject } from '../curves/design-subject.ts';
import { CaseCars } from './cars.ts';
import { Evaluator } from './evaluate.ts';
import { bestOf, optimise } from './search.ts';
import { parseStudy } from './study.ts';
import { variedDesign, variedUrdf } from './vary.ts';

const LOADER = { file: 'car.urdf', files: filesInMemory(new Map()), world: () => flatWorld() };
const BUGGY = readFileSync(
  new URL('../../../rsc/offroad_buggy/buggy.urdf', import.meta.url),
  'utf8',
);

function studyOf(fields: object) {
  return parseStudy(JSON.stringify({ curves: {}, vary: { a: [1] }, ...fields }), 'study.json');
}

test("the example study at least halves the Baja car's bump steer", async () => {
  const file = new URL('../../../examples/studies/bump-steer.json', import.meta.url);
  const study = parseStudy(readFileSync(file, 'utf8'), 'bump-steer.json');
  const car = readSheet(readFileSync(new URL(study.car!, file)), 'baja.csv');
  const evaluator = new Evaluator(study, car, LOADER);
  // A search's first cases do not depend on how many follow.
  const outcomes = await optimise({ ...study, cases: 16 }, (batch) =>
    Promise.all(batch.map((values) => evaluator.evaluate(values))),
  );
  const before = (await evaluator.evaluate([])).figures!.bump_steer_deg!;
  expect(bestOf(study, outcomes)!.figures!.bump_steer_deg).toBeLessThan(before / 2);
});

test('an optimisation finds a minimum that lies on a limit, past cases that fail', async () => {
  const range = { from: -2, to: 2 };
  const study = studyOf({
    vary: { x: range, y: range },
    minimise: 'f',
    limits: { sum: { min: 1 } },
    cases: 300,
  });
  const outcomes = await optimise(study, async (batch) =>
    (batch as number[][]).map(([x, y]) =>
      x < -1
        ? { values: [x, y], error: 'locked' }
        : { values: [x, y], figures: { f: x * x + y * y, sum: x + y } },
    ),
  );
  expect(outcomes).toHaveLength(300);
  expect(outcomes.flatMap(({ values }) => values).every((v) => Math.abs(Number(v)) <= 2)).toBe(
    true,
  );
  expect(bestOf(study, outcomes)!.figures!.f).toBeCloseTo(0.5, 1);
});

test('a path changes what it names in a URDF, and nothing else', () => {
  const study = studyOf({
    vary: {
      'joint[f*_damper_rod_joint]/dynamics/damping': [1234],
      'link[chassis]/inertial/origin/xyz/z': { from: 0, to: 0.1, steps: 2, offset: true },
      'wishbone/tyre/grip': [0.7],
    },
  });
  const before = parseUrdf(BUGGY, 'car.urdf');
  const after = new CaseCars(study, BUGGY, 'car.urdf', LOADER.files).whole([1234, 0.1, 0.7]);
  const changed = after.joints.filter(({ damping }, i) => damping !== before.joints[i].damping);
  expect(changed.map(({ name, damping }) => [name.slice(0, 2), damping])).toEqual([
    ['fl', 1234],
    ['fr', 1234],
  ]);
  expect(after.links[0].com[2]).toBeCloseTo(before.links[0].com[2] + 0.1, 12);
  expect(after.settings.tyres[0].grip).toBe(0.7);
  const parts = ({ links }: typeof before) =>
    links.slice(1).map((link) => ({ ...link, source: 0 }));
  expect(parts(after)).toEqual(parts(before));
});

test.each([
  ['URDF', BUGGY, { 'link[chassis]/inertial/mass/value': [0, 90], 'wishbone/tyre/grip': [0, 0.1] }],
  [
    'sheet',
    read(exampleText('baja')),
    { 'front ride frequency': [0, 0.2], 'front damping ratio': [0, 0.1] },
  ],
])("a case of a %s's sweep does not depend on those before it", async (_, car, ranges) => {
  const offsets = Object.entries(ranges).map(([name, [from, to]]) => [
    name,
    { from, to, steps: 2, offset: true },
  ]);
  const run = { scenario: 'step-steer', set: { speed: 12, lateral: 2 } };
  const study = studyOf({ curves: undefined, run, vary: Object.fromEntries(offsets) });
  const values = Object.values(ranges).map(([, to]) => to);
  const used = new Evaluator(study, car, LOADER);
  const before = await used.evaluate([]);
  const after = await used.evaluate(values);
  expect(after.error).toBeUndefined();
  expect(after.figures).not.toEqual(before.figures);
  expect(after).toEqual(await new Evaluator(study, car, LOADER).evaluate(values));
});

test.each([
  [{ vary: { 'joint[nose]/dynamics/damping': [1] } }, 'has no joint[nose] in <robot>'],
  [{ vary: { 'joint[rack_joint]/limit/uper': [1] } }, '<limit> has no uper'],
  [{ vary: { grip: [1] } }, 'give a path'],
  [{ vary: {} }, 'names nothing'],
  [{ vary: { a: { from: 0, to: 1 } } }, 'a figure to "minimise"'],
  [
    { vary: { a: { from: 0, to: 1, steps: 1e3 }, b: { from: 0, to: 1, steps: 1e3 } } },
    'the limit is',
  ],
  [{ vary: { 'run.speed': [1] } }, 'no "run"'],
  [{ run: { scenario: 'braking' } }, 'either "curves" or "run"'],
  [
    { curves: undefined, run: { scenario: 'braking' }, vary: { 'run.sped': [1] } },
    'no setting "sped"',
  ],
  [{ minimize: 'x' }, 'minimize: unknown key'],
])('refuses %j', (fields, message) => {
  expect(() => variedUrdf(studyOf(fields), parseXml(BUGGY, 'car.urdf'), [1])).toThrow(message);
});

test("a sheet without travel is swept over the sized car's, as its curves are", async () => {
  const car = read(exampleText('baja').replace(/^(Bump|Droop) travel.*\n/gm, ''));
  expect(car.values['front.ride.bumpTravel']).toBeUndefined();
  const { figures } = await new Evaluator(studyOf({}), car, LOADER).evaluate([]);
  const { summary } = suspensionCurves(sizedSubject(car), {});
  expect(figures!.bump_steer_deg).toBeCloseTo(summary.bump_steer_deg!, 9);
});

test.each(['front tie rod inner z', 'front wheel centre y'])('%s in inches is refused', (name) => {
  const study = studyOf({ vary: { [name]: [15, 15.5] } });
  const vary = (value: number) => () => variedDesign(study, read(exampleText('baja')), [value]);
  expect(vary(15)).toThrow(`study.json: vary.${name}: it is 14.`);
  expect(vary(15)).toThrow("lengths are in metres, not in the sheet's inches");
  expect(vary(15 * 0.0254)).not.toThrow();
});
