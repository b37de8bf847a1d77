// One car, written in many ways. Each gives the same values or is refused, and none gives others.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../design/json.ts';
import { accountOf } from './account.ts';
import { read, workbook } from './testing/sheets.ts';

const CLEAN = readFileSync(new URL('testing/racer.csv', import.meta.url), 'utf8');
const POINTS = CLEAN.slice(0, CLEAN.indexOf('\nSetting'));
const HEAD = 'Setting,Value,Unit';
const MASS = 'Total mass,290.299,kg';
const POUNDS = 290.299 / 0.45359237;
const TOES = /Front toe in.*\n.*/;

const edit = (from, to) => CLEAN.replace(from, to);
const cellsOf = (text) =>
  text
    .split('\n')
    .map((line) => line.split(',').map((cell) => (cell && !isNaN(cell) ? +cell : cell)));
const SETTINGS = cellsOf(CLEAN.slice(CLEAN.indexOf(MASS)).trim());
const settings = (head, row) =>
  `${POINTS}\n${head}\n${SETTINGS.map((cells) => row(...cells)).join('\n')}`;
/** The settings that are not the toes, cambers or frequencies, then `rows`. */
const withAxles = (rows) => `${CLEAN.replace(/(Front|Rear) (ride|camber|toe).*\n/g, '')}\n${rows}`;
const book = (name, row, extras) =>
  workbook({ Car: cellsOf(CLEAN).map((cells) => (cells[0] === name ? row : cells)) }, extras);
const bookWith = (row, extras) => workbook({ Car: [row, ...cellsOf(CLEAN)] }, extras);
function renamed(name) {
  let axle;
  const lines = POINTS.split('\n').flatMap((line) => {
    if (/^(Front|Rear)$/.test(line)) return ((axle = line), []);
    return axle && line ? line.replace(/^[^,]*/, (own) => name(own, axle)) : line;
  });
  return edit(POINTS, lines.join('\n'));
}
function beside(right) {
  const lines = POINTS.split('\n').slice(2);
  return lines
    .map((line, i) => [...`${line},,,`.split(',').slice(0, 4), '', ...(right[i] ?? [])])
    .join('\n');
}

// prettier-ignore
describe('a car is read alike', () => {
  const expected = Object.entries(read(CLEAN).values).map(([key, value]) => [
    key,
    Array.isArray(value) ? value.map((one) => expect.closeTo(one, 9)) : expect.closeTo(value, 9),
  ]);
  test.each([
    ['the axle last', renamed((name, axle) => `${name} ${axle}`)],
    ['the axle in brackets', renamed((name, axle) => `${name} (${axle})`)],
    ['the corner last', renamed((name, axle) => `${name}_${axle[0]}L`)],
    ['the axle first', renamed((name, axle) => `${axle} ${name}`)],
    ['units before values', settings('Setting,UoM,Value', (name, value, unit) => [name, unit, value]).replace('kg,290.299', `lb,${POUNDS}`)],
    ['units under any heading', settings('Setting,Measured in,Value', (name, value, unit) => [name, unit, value]).replace('kg,290.299', `lb,${POUNDS}`)],
    ['units first and no header', settings('Vehicle', (name, value, unit) => [unit, name, value]).replace('kg,Total mass,290.299', `lb,Total mass,${POUNDS}`)],
    ['units under a German heading', edit(HEAD, 'Parameter,Wert,Einheit')],
    ['a remark in place of a unit', edit(HEAD, '').replace(MASS, 'Total mass,290.299,measured')],
    ['a name beside a bare value', settings('Setting,Unit,Value,Who', (name, value, unit) => [name, unit, value, 'Sam']).replace('kg,290', ',290')],
    ['bounds around each value', settings('Setting,Min,Nominal,Max,Unit', (name, value, unit) => [name, value - 1, value, value + 1, unit])],
    ["the rear's share in a remark", edit(/Brake bias.*/, 'Brake bias,38,%,share on the rear axle')],
    ['a point among the settings', `${CLEAN}Rear wheel centre,-1540,585,228.565`],
    ['names last', settings('Value,Unit,Setting', (name, value, unit) => [value, unit, name])],
    ['a unit in a remark', edit(HEAD, `${HEAD},Notes`).replace(MASS, `Total mass,${POUNDS},,in pounds with driver`)],
    ['a unit ending a name', edit(MASS, `total_mass_lb,${POUNDS}`)],
    ['a unit in a title', edit(MASS, `Masses (lb)\nTotal mass,${POUNDS}`)],
    ['a unit in a footnote', `${edit(MASS, `Total mass,${POUNDS}`)}All masses are in lbs`],
    ['tonnes', edit(MASS, 'Total mass,0.290299,t')],
    ['a bare percentage', edit('0.6,', '60,').replace('62,%', '62')],
    ['a value in two units', edit(MASS, `${MASS},640,lb`)],
    ['bounds beside values', settings('No,Setting,Min,Value,Max,Unit', (name, value, unit) => [7, name, 0, value, 999, unit])],
    ['old values beside new', settings('Setting,Old value,Value,Unit', (name, value, unit) => [name, 1, value, unit])],
    ['a column for each axle', withAxles('Setting,Front,Rear,Unit\nRide frequency,2.5,2.7,Hz\nCamber,-1.5,-1,deg\nToe,-0.3,0.2,deg')],
    ['axles after values', withAxles(['Ride frequency,2.5,Hz,front', 'Ride frequency,2.7,Hz,rear', 'Camber,-1.5,deg,front', 'Camber,-1,deg,rear', 'Toe,-0.3,deg,front', 'Toe,0.2,deg,rear'].join('\n'))],
    ['two settings in a row', withAxles('Front\nRide frequency,2.5,Hz,Camber,-1.5,deg,Toe,-0.3,deg\nRear\nRide frequency,2.7,Hz,Camber,-1,deg,Toe,0.2,deg')],
    ['a title for both axles', `${edit('Damping ratio,0.6,\n', '').replace('Rear camber', 'Rear\nCamber')}Both axles\nDamping ratio,0.6`],
    ['an empty cell in a column of axles', settings('Axle,Setting,Value,Unit', (name, ...rest) => [...(/^(Front|Rear) (?!mass)(.*)/.exec(name)?.slice(1) ?? ['', name]), ...rest])],
    ['settings beside the points', beside([HEAD.split(','), ...SETTINGS])],
    ['settings beside the points, with no header', beside([[], ...SETTINGS])],
    ['a setting in one cell', edit('Brake bias,62,%', 'Brake bias: 62 %')],
    ['a name in two cells', settings('Group,Setting,Value,Unit', (name, ...rest) => [...(name === 'Tyre radius' ? name.split(' ') : ['', name]), ...rest])],
    ['a name completed by its title', edit('Tyre radius', 'Tyre\nRadius')],
    ['tyres for each axle', edit('Tyre radius,228.6,mm', 'Front tyre radius,9,in\nRear tyre radius,228.6,mm')],
    ['the rear’s shares', edit('Front mass share,47', 'Rear weight distribution,53').replace('62,%', '38,% rear')],
    ['toe-out positive, beside each', edit(TOES, 'Front toe,0.3,deg,positive is toe-out\nRear toe,-0.2,deg,positive is toe-out')],
    ['toe-out positive, beside one', edit(TOES, 'Front toe,0.3,deg,+ve = out\nRear toe,-0.2,deg')],
    ['toe-out positive, in a footnote', edit(TOES, 'Front toe,0.3,deg\nRear toe,-0.2,deg\nNote: toe-in is negative; negative camber leans the top inward')],
    ['toe-out positive, in the name', edit(TOES, 'Front toe (+ out),0.3,deg\nRear toe-out,-0.2,deg')],
    ['toe-in positive, stated', edit(TOES, 'Front toe,-0.3,deg,"+ in, - out"\nRear toe,0.2,deg,negative is toe-out')],
    ['toe in words', edit(TOES, 'Front toe,0.3° out\nRear toe,0.2,deg,in')],
    ['total toe', edit(TOES, 'Front total toe,-0.6,deg\nRear toe,0.4,deg,total')],
    ['camber of the other sign', edit('-1.5,deg', '1.5,deg,positive is top inward').replace('Rear camber,-1', 'Rear negative camber,1')],
    ['negatives in brackets', CLEAN.replace(/-(\d+)(?=,\d)/g, '($1)')],
    ['a sign beside the unit', edit(TOES, 'Front toe,0.3,deg (+out)\nRear toe,-0.2,deg,toe-out +')],
    ['a sign in a title', `Toe: + out / - in\n${edit(TOES, 'Front toe,0.3\nRear toe,-0.2')}`],
    ['a note that starts as a title would', edit('Damping', 'Rear dampers: see the dyno sheet\nDamping')],
    ['notes on last year', edit('Damping', 'Same as the previous car\nDamping').replace('295,mm', '295,mm,last year')],
    ['a numbered title', edit('\nRear\n', '\n2,Rear\n')],
    ['bolts beside points', edit('Z (mm)', 'Z (mm),Bolt,').replace('198,112', '198,112,0.25,in')],
    ['a corner’s weight', `${CLEAN}FL weight,68,kg`],
    ['comments', `${CLEAN}# Wheel mass,11,kg\n// Bump travel,20,mm\n#,Droop travel,9,mm\n#Rear lower outer,1,2,3`],
    ['a row marked as not used', `${CLEAN}Wheel mass,11,kg,not used`],
    ['old values under a title', `${CLEAN}\nLast year\nTotal mass,318,kg\nCamber,-2,deg`],
    ['a note among the settings', edit('Damping', 'Note: the rear dampers are on order\nDamping')],
    ['a note among the points', edit('Upper front', 'The rear pivot was moved in May\nUpper front')],
    ['a sentence for a title', edit('\nRear\n', '\nThese are the points of the rear axle\n')],
    ['settings above the points', `Origin under the front axle\nDamping ratio,0.6\n${edit('Damping ratio,0.6,\n', '')}`],
    ['adjusters under a title', `${CLEAN}\nDamper adjusters,Clicks\nBump,8\nRebound,12`],
    ['adjusters with their unit', `${CLEAN}Front bump,8,clicks\nRear rebound,12 clicks`],
    ['a driver’s mass', `${CLEAN}Driver\nMass,70,kg`],
    ['points between thousands', CLEAN.replaceAll(',', ';').replaceAll('.', ',').replace(/-1(\d{3})/g, '-1.$1')],
    ['a percent format', book('Brake bias', ['Brake bias', { value: 0.62, format: '0.0%' }, '%'])],
    ['a percent sign as text in a format', book('Brake bias', ['Brake bias', { value: 62, format: '0" %"' }])],
    ['a unit in a format', book('Total mass', ['Total mass', { value: POUNDS, format: '#,##0\\ "lb"_);[Red](#,##0)' }])],
    ['inches in a format', book('Tyre radius', ['Tyre radius', { value: 9, format: '0.0\\"' }])],
    ['a struck row', bookWith([{ value: 'Wheel mass', struck: true }, 11, 'kg'])],
    ['a hidden row that another replaces', bookWith(['Total mass', 318, 'kg'], { hiddenRows: [1] })],
    ['hidden points', bookWith([], { hiddenRows: [7, 8] })],
    ['a far row', workbook({ Car: Object.assign(cellsOf(edit('Brake bias,62,%', '')), { 70_000: ['Brake bias', 62, '%'] }) })],
    ['a merged unit', workbook({ Car: [['CG height', 29.5, 'cm'], ['Tyre radius', 22.86], ...cellsOf(edit(/(CG|Tyre).*\n/g, ''))] }, { after: '<mergeCells><mergeCell ref="C1:C2"/></mergeCells>' })],
    ['an old tab', workbook({ 'Old setup': [['Total mass', 318, 'kg']], Car: cellsOf(CLEAN) })],
    ['a sign in another tab', workbook({ Notes: [['Positive toe is toe-out']], Car: cellsOf(edit(TOES, 'Front toe,0.3\nRear toe,-0.2')) })],
  ])('with %s', (_, content) => {
    expect(read(content).values).toEqual(Object.fromEntries(expected));
  });
});

// prettier-ignore
test.each([
  [settings('Setting,Value,Value 2025,Unit', (name, value, unit) => [name, 318, value, unit]), '"318" in column B and "290.299" in column C'],
  [settings('Setting,Value,Wet,Unit', (name, value, unit) => [name, value, 1, unit]), 'this takes one value'],
  [settings('Setting,2024,2025,Unit', (name, value, unit) => [name, value, 1, unit]), 'this takes one value'],
  [edit(MASS, 'Total mass (lb),640,kg'), 'it has two units'],
  [edit(MASS, 'Total mass,45,stone'), '"stone" is not a unit of it'],
  [`${POINTS}Tyre radius,0.75,ft`, '"ft" is not a unit of it'],
  [edit('62,%', '0.62,%'), 'is it 0.62 % or 62 %?'],
  [edit('Brake bias', 'Brake bais'), 'is this "brake front share", which the sheet lacks?'],
  [edit('Rear ride frequency,2.7,Hz', 'Rear wheel rate,25,N/mm'), 'is this "spring rate"'],
  [edit('CG height', 'CoG above ground'), 'is this "centre of mass height"'],
  [edit('Rocker axis', 'Rocker axis B'), 'is this "rocker axis"'],
  [edit(TOES, 'Toe,0.3,deg,OptimumK sign'), 'which sign has it?'],
  [edit('Rear camber', 'Rear camber with driver'), 'is this "camber"'],
  [edit('Tyre radius,228.6', 'Front tyre radius,228.6\nRear tyre radius,250'), 'another value'],
  [edit('Damping', 'Rear dampers on order\nDamping'), 'is it for the rear alone'],
  [`${CLEAN}Positive toe is toe-out`, 'which sign has it'],
  [edit(TOES, 'Toe,-0.3,deg,toe-in'), 'its sign and "toe-in" disagree'],
  [`${CLEAN}Bump,8\nRebound,12`, "is this the wheel's travel?"],
  [`${CLEAN}Bump travel,30,mm,at the damper`, 'give it at the wheel'],
  [bookWith(['Wheel mass', 11, 'kg'], { hiddenRows: [1] }), 'it is hidden; does it count?'],
  [book('Total mass', ['Total mass', { value: 640, format: '0 "lb"' }, 'kg']), 'it has two units'],
  [edit(HEAD, 'Parameter,Wert,Einheit').replace(MASS, 'Total mass,640,Pfund'), /"Pfund" is not a unit/],
  [`${POINTS}\nTotal mass,640,livres`, /"livres" is not a unit/],
  [`${POINTS}\nSetting,Value (Pfund)\nTotal mass,640`, /"Pfund" is not a unit/],
  [settings('Setting,Mass in,Value', (name, value, unit) => [name, unit, value]).replace('kg,290.299', 'Pfund,640'), /"Pfund" is not a unit/],
  [edit(HEAD, '').replace(MASS, 'Total mass,640,#'), /"#" is not a unit/],
  [edit(HEAD, '').replace('-0.3,deg', "-18,'"), /"'" is not a unit/],
  [`${POINTS}\nImperial units\nTotal mass,640`, /in which unit/],
  [edit(/Brake bias.*/, 'Brake bias is 62 % to the front'), /is this "brake front share"/],
  [edit(/Brake bias.*/, 'Brake bias\n62%'), /is this "brake front share"/],
  [edit(/Brake bias.*/, 'Brake bias (F/R),62,38'), /is this "brake front share"/],
  [edit(/Brake bias.*/, 'Brake bias,38,%,what the rear calipers take'), /whose share/],
  [edit(/Front mass share.*/, 'Weight distribution,47,% front'), /is this "front mass share"/],
  [withAxles('Camber: -1.5 deg front / -1 deg rear'), /is this "camber"/],
  [edit(TOES, 'Front toe,0.3,deg\nToe convention,OptimumK'), /which sign/],
  [edit(/CG height.*/, 'CG height,66,mm,above wheel centre'), /above the ground/],
  [`${CLEAN}Wheel mass,40,kg,total for 4`, /for one part/],
])('a doubt is refused: case %#', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test('rows that only resemble settings, and plain travels, are still read', () => {
  const others = 'Driver mass,70,kg\nCamber gain,1,deg\nBump steer,0.1,deg\nMotion ratio,0.9';
  const { values, warnings } = read(`${CLEAN}${others}\nBump,30\nRebound,22`);
  expect(warnings).toHaveLength(4);
  expect([values['rear.ride.bumpTravel'], values['front.ride.droopTravel']]).toEqual([0.03, 0.022]);
});

test.each(['old', 'Unused', '2025', 'Rear', 'lb', 'Camber'])('a car may be named %s', (name) => {
  expect(read(edit(MASS, `Car name,${name},\n${MASS}`)).values).toEqual({
    ...read(CLEAN).values,
    name,
  });
});

test('the account tells what was given, set aside and assumed', () => {
  const { lines, assumed } = accountOf(read(edit('Brake bias', '# Brake bias')));
  expect(lines[1]).toContain('Given: total mass 290.3 kg, front mass share 47 %');
  expect(lines[2]).toBe('car.csv:41: "# Brake bias 62 %": it is commented out, and is set aside.');
  expect(lines[3]).toContain('brake front share 70 %');
  expect(assumed).not.toHaveProperty(['car.height']);
  expect(accountOf(read(POINTS)).assumed).toMatchObject({
    'rear.toeDeg': 0,
    'tyre.radius': 0.228522,
  });
});

test('a change is made before the sheet is checked, and a wheelbase moves the rear axle', () => {
  const changes = ['front template=pushrod', 'wheelbase=1600'];
  const between = edit('4,520,150', '4,520,220');
  expect(() => read(between)).toThrow('which part works the front damper?');
  expect(read(between, { changes }).values['rear.points.lowerOuter'][0]).toBeCloseTo(-1.588, 9);
});

test('a key that JSON gives twice is refused', () => {
  expect(parseJson('{"a":{"b":"}"},"b":"\\"b\\":"}', 's.json')).toEqual({
    a: { b: '}' },
    b: '"b":',
  });
  expect(() => parseJson('{"a":{"b":1},\n"a":2}', 's.json')).toThrow(
    's.json:2: "a" is given twice',
  );
});
