import { expect, it } from 'vitest';
import { writeUrdf } from '../export/urdf/urdf.ts';
import { parseUrdf } from '../parse.ts';

function read(content: string) {
  const text = `<robot name="r"><link name="a"/>\n<wishbone version="1">\n${content}\n</wishbone></robot>`;
  return parseUrdf(text, 'car.urdf');
}

it.each([
  ['<engine inertia="0"/>', /<engine>.*inertia="0" must be above 0/],
  ['<engine redline="7000"/>', /unknown attribute redline; it takes curve_rpm/],
  [
    '<engine curve_rpm="1000 2000" curve_torque="90"/>',
    /curve_rpm has 2 numbers and curve_torque has 1/,
  ],
  ['<engine curve_rpm="2000 1000" curve_torque="90 90"/>', /curve_rpm must be above the last/],
  ['<engine curve_rpm="1000 2000" curve_torque="90 -1"/>', /-1 in curve_torque must be above 0/],
  ['<engine idle_rpm="4000" limit_rpm="5000"/>', /idle_rpm must be at most half of limit_rpm/],
  ['<engine/><motor/>', /<motor>.*an engine or a motor, not both/],
  ['<gearbox/>', /<gearbox>.*needs an engine or a motor/],
  ['<engine/><gearbox ratios="1 2"/>', /ratios must be below the last/],
  ['<engine/><gearbox ratios=""/>', /ratios is empty/],
  ['<motor/><gearbox ratios="2 1"/>', /a motor takes one number in ratios/],
  ['<motor efficiency="90"/>', /efficiency="90" must be from 0.5 to 1/],
  ['<engine idle_rpm="900"/><clutch launch_rpm="1000"/>', /<clutch>.*launch_rpm must be at least/],
  ['<motor/><rear_differential type="torsen"/>', /must be one of open, locked, limited-slip/],
  ['<motor/><rear_differential type="open" preload="5"/>', /preload is for the type limited-slip/],
  ['<assists abs="yes"/>', /abs="yes" must be one of true, false/],
  ['<aero front_share="2"/>', /front_share="2" must be from 0 to 1/],
])('refuses %s with its line', (content, cause) => {
  expect(() => read(content)).toThrow(cause);
  expect(() => read(content)).toThrow(/^car\.urdf:3: /);
});

it('warns of a <drive> value that the driveline overrules', () => {
  const { warnings } = read('<drive power="9" top_speed="9"/><motor power="5"/>');
  expect(warnings.filter((text) => text.includes('ignored'))).toEqual([
    expect.stringMatching(/^car\.urdf:3: <drive>.*power is ignored/),
  ]);
});

it.each([
  `<engine curve_rpm="900 6000" curve_torque="80 120.5"/><clutch torque="200"/>
   <gearbox ratios="3 2 1" manual="true"/><centre_differential type="locked"/>
   <rear_differential preload="30"/><assists abs="false" traction_slip="3"/>
   <aero downforce_area="-0.2" front_share="0.3"/>`,
  '<motor/>',
])('writes what it read: %s', (content) => {
  const model = read(content);
  expect(model.settings.power).not.toEqual({});
  expect(parseUrdf(writeUrdf(model), 'again.urdf').settings).toEqual(model.settings);
});
