import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { completeTable } from '../design/complete.ts';
import { pointsOf, valueOf, withValue } from '../design/design.ts';
import { FIELDS } from '../design/fields.ts';
import { matchName } from '../design/match-name.ts';
import { InputError } from '../model/errors.ts';
import { withChange } from './change.ts';
import { readSheet } from './read-sheet.ts';
import { exampleText, read, workbook } from './testing/sheets.ts';
import { writeSheet } from './write-sheet.ts';

/** Key, two other names, and mm with x forward, y left and z up. */
const CORNER = [
  ['upperFront', 'UCA Fore', 'Upper A-arm front pivot', 110, 300.5, 420],
  ['upperRear', 'UCA_aft', 'upper wishbone chassis rear', -120, 305, 410],
  ['upperOuter', 'UBJ', 'Upper wishbone upright', -12, 600, 430],
  ['lowerFront', 'LCA F', 'lower_front', 150, 200, 210],
  ['lowerRear', 'LCA R', 'lower_back', -160, 200, 205],
  ['lowerOuter', 'Lower Ball Joint', 'LCA outboard', 6, 630, 190],
  ['tieRodInner', 'tierod_inner', 'Track rod (inboard)', 80, 240, 290],
  ['tieRodOuter', 'Tie-Rod Outer', 'steeringArm', 90, 640, 280],
  ['damperTop', 'Shock Top', 'coilover chassis mount', 10, 320, 700],
  ['damperBottom', 'shock_bottom', 'Damper lower', 0, 500, 215],
  ['wheelCentre', 'Wheel Center', 'WC', 0, 690, 300],
];

const rows = (change = (x, y, z) => [x, y, z], name = 1) =>
  CORNER.map((row) => [row[name], ...change(row[3], row[4], row[5])]);
const join = (table, separator = ',') => table.map((row) => row.join(separator)).join('\n');
const HEAD = ['name', 'x', 'y', 'z'];
const PLAIN = join([HEAD, ...rows()]);
const scaled = (factor) => rows((...point) => point.map((value) => value * factor));
const edited = (from, to) => PLAIN.replace(from, to);

function expectCorner(design, axle = 'front') {
  const expected = CORNER.map(([key, , , ...point]) => [
    key,
    point.map((mm) => expect.closeTo(mm / 1000, 9)),
  ]);
  expect(pointsOf(design, axle)).toEqual(Object.fromEntries(expected));
}

describe('one corner is read alike', () => {
  const commas = join([['Point', 'X (in)', 'Y (in)', 'Z (in)'], ...scaled(1 / 25.4)], ';');
  const both = [1, -1].flatMap((side) =>
    rows((x, y, z) => [x, side * y, z]).map(([name, ...point]) => [
      `${side > 0 ? 'FL' : 'FR'} ${name}`,
      ...point,
    ]),
  );
  test.each([
    ['plainly', PLAIN],
    ['under other names', join([HEAD, ...rows(undefined, 2)])],
    ['with no header', join(rows())],
    ['in metres', join([HEAD, ...scaled(0.001)])],
    ['in inches, unsaid', join([HEAD, ...scaled(1 / 25.4)])],
    [
      'with a title, semicolons and decimal commas',
      `\uFEFFRev 3;;;\n;;;\n${commas.replaceAll('.', ',')}`,
    ],
    ['with the unit in a title', join([['All dimensions in cm'], HEAD, ...scaled(0.1)])],
    ['with a row of units', join([HEAD, ['', 'cm', 'cm', 'cm'], ...scaled(0.1)])],
    ['with x rearward and z down', join([HEAD, ...rows((x, y, z) => [-x, y, -z])])],
    ['with y up and z forward', join([HEAD, ...rows((x, y, z) => [y, z, x])])],
    ['on the right side', join([HEAD, ...rows((x, y, z) => [x, -y, z])])],
    ['on both sides', join([HEAD, ...both])],
    [
      'with columns reversed and added',
      join(
        [[...HEAD, 'id'], ...rows().map((row, i) => [...row, i])].map((row) => row.toReversed()),
      ),
    ],
    [
      'with a row for each coordinate',
      join([
        ['name', 'value'],
        ...rows().flatMap(([name, ...point]) =>
          point.map((value, i) => [`${name}_${'xyz'[i]}`, value]),
        ),
      ]),
    ],
    ['in UTF-16 with tabs', Buffer.from(`\uFEFF${join([HEAD, ...rows()], '\t')}`, 'utf16le')],
    ['with typographic minus signs', PLAIN.replaceAll(',-', ',−')],
    ['from a workbook', workbook({ Notes: [['made by', 'us']], Points: [[], HEAD, ...rows()] })],
  ])('%s', (_, content) => {
    const design = read(content);
    expectCorner(design);
    expect(design.warnings).toEqual([]);
  });
});

describe('two axles are told apart', () => {
  const wheelbase = ['wheelbase', 1500];
  const prefixed = (axle) => rows().map(([name, ...point]) => [`${axle} ${name}`, ...point]);
  test.each([
    ['by titles', join([HEAD, ['FRONT'], ...rows(), ['Rear suspension'], ...rows(), wheelbase])],
    ['by names', join([HEAD, ...prefixed('rear'), ...prefixed('front'), wheelbase])],
    [
      'by a column',
      join([
        ['axle', ...HEAD],
        ...['F', 'R'].flatMap((axle) => rows().map((row) => [axle, ...row])),
        ['', ...wheelbase],
      ]),
    ],
    [
      'side by side',
      join([
        ['', 'Front', '', '', 'Rear'],
        [...HEAD, 'x', 'y', 'z'],
        ...rows((...p) => [...p, ...p]),
        wheelbase,
      ]),
    ],
    ['by tabs', workbook({ Rear: [HEAD, ...rows()], Front: [HEAD, ...rows()], Car: [wheelbase] })],
  ])('%s', (_, content) => {
    const design = read(content);
    expectCorner(design);
    expect(pointsOf(design, 'rear').lowerOuter[0]).toBeCloseTo(0.006 - 1.5, 9);
  });
});

describe('what is unclear or wrong is refused', () => {
  test.each([
    [join([HEAD, ...scaled(0.07)]), 'which units? the wheel is 48.3'],
    [edited('UCA Fore,110', 'UCA Fore,-200'), 'which way is forward? Give --forward=x'],
    [
      `x rearward\n${PLAIN}`,
      'forward is given as -x, but front lowerRear to lowerFront runs along x',
    ],
    [
      join([HEAD, ...rows()], ';').replace('690', '1,690'),
      'car.csv:12: "Wheel Center": does "1,690" have',
    ],
    [edited('300.5', '300,5'), 'car.csv:2: "UCA Fore": it has more numbers than the header'],
    [edited('-120', '#REF!'), 'car.csv:3: "UCA_aft": x is "#REF!", not a number'],
    [edited('-120', ''), 'x is empty'],
    [edited('-120', '-12000'), '"UCA_aft": it is 12.01 m from the wheel centre'],
    [edited('x,y,z', 'x (ft),y (ft),z (ft)'), '"ft" is none of mm, cm, m and in'],
    [edited('x,y,z', 'x,y'), 'car.csv:1: a column z is missing'],
    [edited('tierod_inner', 'P7'), /lacks the point "tie rod inner"\ncar.csv:8: "P7": no point/],
    [edited(/\nWheel.*/, ''), 'lacks the point "wheel centre"'],
    [`${PLAIN}\nUBJ,-12,600,431`, 'gives "front upper outer" another value'],
    [edited('0,500,215', '0,500,320'), 'which part works the front damper?'],
    [join([HEAD, ...rows(), ['rear'], ...rows()]), 'add a row "wheelbase"'],
    [`${PLAIN}\ntyre rate,100`, '"tyre rate": in which unit?'],
    [`${PLAIN}\ntotal mass,100,mm`, '"mm" is not a unit of it'],
    [`${PLAIN}\nbump travel,100,120`, 'give front and rear a row each'],
    [`${join([HEAD, ...scaled(1 / 25.4)])}\ntotal mass,500`, '"total mass": in which unit?'],
    [edited('UBJ', '"UBJ'), 'a quotation mark opens a cell'],
    ['', 'the file is empty'],
    [workbook({ a: [HEAD, ...rows()] }).slice(0, 300), 'the workbook is damaged'],
  ])('case %#', (content, message) => {
    expect(() => read(content)).toThrow(InputError);
    expect(() => read(content)).toThrow(message);
  });

  test('with the whole cell and its column, if a letter was typed for a digit', () => {
    expect(() => read(edited('630,190', '630,8.4O'))).toThrow(
      'car.csv:7: "Lower Ball Joint": z is "8.4O", not a number',
    );
    expect(() => read(`${PLAIN}\ntotal mass,29O`)).toThrow('"total mass": its value is "29O"');
  });

  test('until an option answers it', () => {
    expectCorner(read(join([HEAD, ...scaled(0.1)]), { units: 'cm' }));
    const metres = join([HEAD, ...rows()], ';').replace('690', '690,000');
    expect(valueOf(read(metres, { decimal: 'comma' }), 'wheel centre y')).toBeCloseTo(0.69, 9);
    const tabs = workbook({ first: [HEAD, ...scaled(1.1)], new: [HEAD, ...rows()] });
    expect(() => read(tabs)).toThrow('another value');
    expectCorner(read(tabs, { tab: 'new' }));
  });

  test('and an option may not contradict the sheet', () => {
    expect(() => read(exampleText('baja'), { units: 'mm' })).toThrow('the points are in in');
    expect(() => read(PLAIN, { up: '-z' })).toThrow('up is given as -z');
  });
});

test('every name that we write is read back as its own field', () => {
  for (const field of FIELDS) {
    const prefix = field.ofAxle ? 'rear ' : '';
    for (const name of field.names) expect(matchName(prefix + name)?.field, name).toBe(field);
  }
});

test('settings take their units, and one for both axles yields to one for either', () => {
  const { values } = read(`${exampleText('baja')}Rear bump travel,100,mm\nSpoiler,1,m`);
  expect(values['car.mass']).toBeCloseTo(570 * 0.45359237, 9);
  expect(values['car.frontShare']).toBe(0.45);
  expect([values['front.ride.bumpTravel'], values['rear.ride.bumpTravel']]).toEqual([0.1524, 0.1]);
});

test.each([
  ['under a title of their own', 'Vehicle\nCamber,-1,deg', [-1, -1]],
  ['after one of the whole car', 'Total mass,300,kg\nCamber,-1,deg', [-1, -1]],
  ['straight after its points', 'Camber,-1,deg', [undefined, -1]],
  ['under a subtitle that both axles have', 'Linkage\nCamber,-1,deg', [undefined, -1]],
  ['under its name', 'Vehicle\nRear\nTotal mass,300,kg\nCamber,-1,deg', [undefined, -1]],
])("settings that follow the last axle's points, %s", (_, settings, cambers) => {
  const rear = rows((x, y, z) => [x - 2000, y, z]);
  const points = join([HEAD, ['Front'], ['Linkage'], ...rows(), ['Rear'], ...rear]);
  const { values } = read(`${points}\n\n${settings}`);
  const found = ['front', 'rear'].map((axle) => values[`${axle}.${matchName('camber').field.key}`]);
  expect(found).toEqual(cambers);
});

test('a row that is not understood is named', () => {
  expect(read(`${PLAIN}\nSpoiler,1,2,3`).warnings).toEqual([
    expect.stringContaining('car.csv:13: "Spoiler"'),
  ]);
});

test('a change is in our axes and SI, and one that is typed is in those of the sheet', () => {
  const baja = read(exampleText('baja'));
  expect(valueOf(withValue(baja, 'front.tierod_inner.x', 0.1), 'front.points.tieRodInner')).toEqual(
    [0.1, 8.1 * 0.0254, 15.4 * 0.0254],
  );
  expect(valueOf(withChange(baja, 'front tie rod inner x=2'), 'front.tieRodInner.x')).toBe(-0.0508);
  expect(() => withValue(baja, 'tie rod inner z', 1)).toThrow('start the name with front or rear');
  expect(() => withValue(baja, 'total mass', NaN)).toThrow('cannot be set');
});

describe('a design that is written back', () => {
  const rounded = (values) =>
    JSON.parse(
      JSON.stringify(values, (_, v) => (typeof v === 'number' ? +v.toPrecision(8) + 0 : v)),
    );

  test('keeps its units and axes, and with what was assumed leaves nothing to assume', () => {
    const baja = read(exampleText('baja'));
    expect(writeSheet(baja)).toContain('front lower front,-5,6.5,12.9');
    expect(writeSheet(baja)).toContain('top speed,38,mph');
    expect(rounded(read(writeSheet(baja)).values)).toEqual(rounded(baja.values));
    const values = { ...baja.values, ...completeTable(baja).assumed };
    expect(completeTable(read(writeSheet({ ...baja, values }))).assumed).toEqual({});
  });

  test("holds all of the buggy's table, with colours to 8 bits", () => {
    const json = readFileSync(new URL('../../rsc/offroad_buggy/design.json', import.meta.url));
    const buggy = readSheet(json, 'design.json');
    const others = { version: 1, 'body.paint': 0, 'body.accent': 0 };
    expect(rounded({ ...read(writeSheet(buggy)).values, ...others })).toEqual(
      rounded({ ...buggy.values, ...others }),
    );
  });

  test('keeps a name as text', () => {
    const name = '=SUM(A1,"<b>")';
    const text = writeSheet(withValue(read(PLAIN), 'name', name));
    expect(text).toContain(`"'=SUM(A1,""<b>"")"`);
    expect(read(text).values.name).toBe(name);
  });
});
