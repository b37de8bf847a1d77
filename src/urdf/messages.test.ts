import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseUrdf } from './parse.ts';
import { refusal } from './testing/build.ts';
import { FOUR_BARS } from './testing/four-bars.ts';
import { CORNER, cornerWith, sampleText } from './testing/samples.ts';

/** How a message about the first line that holds `piece` starts. */
function placeOf(piece) {
  return `car.urdf:${CORNER.slice(0, CORNER.indexOf(piece)).split('\n').length}: <`;
}

const END = '</robot>';

describe('errors name the file, the line and the element', () => {
  // prettier-ignore
  it.each([
    ['</inertial>', '</inertia>', "</inertia>: malformed XML: Expected closing tag 'inertial'"],
    ['value="200"', 'value=200', '<mass>: malformed XML'],
    ['value="200"', 'value="-200"', '<mass> in <link name="chassis">: value="-200" must be 0 or'],
    ['value="200"', 'value="200kg"', '"200kg" in value is not a number'],
    ['value="200"', 'value="0x10"', '"0x10" in value is not a number'],
    ['value="200"', 'value="1e999"', 'too large'],
    ['value="200"', 'value=""', 'needs one number, not 0'],
    ['value="200"', 'value="${m}"', 'xacro'],
    ['xyz="0 0 0.3"', 'xyz="0 0.3"', '<origin> in <joint name="upper_pivot">: xyz="0 0.3" needs 3'],
    ['xyz="0 0 0.3"', 'rpy="0 0 0" quat_xyzw="0 0 0 1"', 'not both'],
    ['<origin xyz="0 0 0.3"/>', '<origin/><origin/>', 'only one is allowed'],
    ['<axis xyz="0 1 0"/>', '<axis xyz="0 0 0"/>', 'has no direction'],
    ['<child link="rack"/>', '<child link="Rack"/>', 'unknown link "Rack"; did you mean "rack"?'],
    ['<child link="rack"/>', '<child link="toString"/>', 'unknown link "toString"'],
    ['<child link="bracket"/>', '<child link="chassis"/>', 'to itself'],
    ['<link name="bracket"/>', '<link name="bracket"/><link name="stray"/>', '"stray">: no joint'],
    ['name="mount"', 'name="ball"', 'duplicate joint name "ball"'],
    ['type="spherical"', 'type="gearbox"', '<joint name="ball">: type="gearbox" is not supported'],
    ['lower="-5"', 'lower="6"', 'is above upper'],
    ['<mimic joint="steer"', '<mimic joint="ball"', 'a spherical joint cannot be followed'],
    ['<mimic joint="steer"', '<mimic joint="wheel"', 'unknown joint "wheel"'],
    ['  0.012">', '">', '<constraints>: nominal_config has 16 numbers but needs 17'],
    ['0  0.8 0 0 0.6', '0.8  0 0 0.6 0', 'joint "ball" (w x y z = 0 0 0.6 0) is not a unit'],
    ['  0.012">', ' 0.5">', 'joint "slide" at 0.5, outside its limits'],
    ['body2="upright"', 'body2="hub"', '<pin body1="upper" body2="hub"> in <constraints>: unknown link'],
    ['body1="upper" body2="upright"', 'body1="chassis" body2="bracket"', 'cannot close'],
    [' anchor="0.1 0.4 0"', '', 'anchor is missing'],
    ['<pin ', '<hinge ', 'unknown constraint'],
    ['<axis xyz="0 1 1"/>', '<axis xyz="0 -1 0"/>', 'parallel'],
    ['<axis xyz="0 1 1"/>', '<axis xyz="0 0 1"/><axis xyz="1 0 0"/>', 'one or two <axis>, not 3'],
    ['<wishbone version="1"', '<wishbone version="2"', 'version 2 is newer'],
    ['<wishbone version="1"', '<wishbone', 'version is missing'],
    ['<aero', '<wings', '<wings> in <wishbone>: unknown element'],
    ['drag_area', 'dragArea', 'unknown attribute dragArea; it takes drag_area'],
    ['front_share="0.4"', 'front_share="40"', 'must be from 0 to 1'],
    ['peak_slip_angle="0.12"', 'peak_slip_angle="7"', 'radians'],
    ['<tyre wheel="upright"', '<tyre', 'repeats the <tyre>'],
    ['<steering joint="steer"', '<steering joint="mount"', 'not fixed'],
    ['<stop joint="spring"', '<stop joint="lower_pivot"', 'no lower limit'],
    ['limit="lower"', 'limit="bump"', '"lower" or "upper"'],
    ['length="0.03"', 'length="30"', "more than the joint's travel"],
    [END, `<loop_joint name="a"/>${END}`, '<loop_joint name="a">: <link1> is missing'],
    [END, `<constraint/>${END}`, 'this way of closing a loop'],
    [END, `<gazebo><joint name="a"/></gazebo>${END}`, '<parent> is missing'],
    [END, `<xacro:include filename="a"/>${END}`, 'must be expanded first'],
    [END, `${END}<link name="late"/>`, 'malformed XML'],
  ])('%s written as %s', (before, after, cause) => {
    const message = refusal(cornerWith(before, after));
    expect(message).toContain(cause);
    expect(message).toContain(placeOf(before));
  });

  it.each([
    ['05-decimal-comma', /:5: .*"axle".*"1,25" in xyz/],
    ['11-duplicate-link', /:5: .*duplicate link name "hub".*line 4/],
    ['12-two-parents', /:10: .*"upper_ball".*"upright".*"lower_ball".*<pin>/],
  ])('%s', (name, pattern) => {
    expect(refusal(sampleText(`cases/${name}.urdf`))).toMatch(pattern);
  });

  it('joints in a ring', () => {
    const text = cornerWith('"chassis"/><child link="lower"', '"upright"/><child link="lower"');
    expect(refusal(text)).toMatch(/"ball" \(line 38\), "lower_pivot" \(line 23\) form a ring/);
  });

  it('a mimic that follows itself', () => {
    const message = refusal(cornerWith('<mimic joint="steer"', '<mimic joint="slide"'));
    expect(message).toContain(`${placeOf('<joint name="slide"')}joint name="slide">: its <mimic>`);
  });

  it.each([
    ['', 'car.urdf:1: the file is empty'],
    ['<robot>\n<!-- </robot>', 'car.urdf:2: malformed XML: what opens here has no closing -->'],
    ['<sdf/>', 'car.urdf:1: <sdf>: this is not a URDF'],
    ['<robot/>', 'car.urdf:1: <robot>: there is no <link>'],
    ['<robot>\n<link name="a">\n<visual>', 'car.urdf:3: <visual>: malformed XML: the file ends'],
  ])('the whole file is %j', (text, message) => {
    expect(refusal(text)).toContain(message);
  });
});

describe('what is not read is reported', () => {
  it.each([
    ['stiffness="30000"', 'stifness="30000"', 'stifness of <dynamics> is ignored'],
    ['<origin xyz="0 0 0.3"/>', '<orgin xyz="0 0 0.3"/>', '<orgin> is ignored'],
    ['<box size="1 0.5 0.25"/>', '<mesh filename="a.stl"/>', 'mesh colliders'],
    ['<box size="1 0.5 0.25"/>', '<cone/>', '<cone> is ignored'],
    ['velocity="100"', 'velocity="1"', 'velocity limit is not enforced'],
    ['lower="-5" ', '', 'lower is missing, so it is 0'],
    ['izz="40"', 'izz="90"', 'no real body'],
    ['<mass value="8"/>', '<mass value="0"/>', 'has mass'],
    ['ixz="1"', 'ixz=""', 'ixz is empty; taken as 0'],
    ['ixx="20"', 'ixx="-20"', 'one is negative; the minus sign is dropped'],
    ['velocity="100"', 'jerk="5"', 'the jerk limit is not enforced'],
    ['xyz="0 0 0.3"', 'xyz="$(optenv TOP 0 0 0.3)"', '$(optenv TOP) is taken at its default'],
    ['<child link="bracket"/>', '<child link="bracket"/><mimic joint="steer"/>', 'fixed joint'],
    [END, `<gazebo reference="upper"><mu1>2</mu1></gazebo>${END}`, "Gazebo's <mu1> is ignored"],
    [END, `<gazebo><springStiffness>2</springStiffness></gazebo>${END}`, 'on no joint'],
  ])('%s written as %s', (before, after, cause) => {
    const { warnings } = parseUrdf(cornerWith(before, after), 'car.urdf');
    expect(warnings).toEqual([expect.stringContaining(cause)]);
    expect(warnings[0]).toContain(placeOf(before));
  });

  it('a nominal_config that disagrees with a mimic', () => {
    expect(parseUrdf(cornerWith('  0.012">', ' 0">'), 'f').warnings).toEqual([
      'f:33: <joint name="slide">: its <mimic> gives 0.012, which overrides the nominal 0',
    ]);
  });

  it('gives a cause once, with its other lines', () => {
    const text = CORNER.replaceAll('type="continuous"', 'type="continuous" passive="1"');
    expect(parseUrdf(text, 'f').warnings).toEqual([
      expect.stringMatching(/^f:23: .*passive.*\(also on lines 24, 27\)$/),
    ]);
  });
});

it.each([['a corner', CORNER, 1000], ...Object.entries(FOUR_BARS).map((entry) => [...entry, 150])])(
  'mutating %s gives a sound model or a located error, and nothing else',
  (_name, original, numRuns) => {
    // Cut at quotes, brackets and spaces, so that an edit hits a name or a number whole.
    const pieces = original.split(/(?<=["<>\s])|(?=["<>\s])/);
    const odd = ['', '0', '-1', '1e39', '1e-320', 'NaN', '__proto__', 'world', '&', '&#0;', '<!--'];
    const replacement = fc.oneof(fc.constantFrom(...odd), fc.constantFrom(...pieces), fc.string());
    const edits = fc.array(fc.tuple(fc.nat(pieces.length - 1), replacement), { maxLength: 3 });
    const outcomes = { models: 0, errors: 0 };

    const property = fc.property(edits, fc.option(fc.nat(60), { freq: 2 }), (changes, lostLine) => {
      const edited = [...pieces];
      for (const [at, piece] of changes) edited[at] = piece;
      const lines = edited.join('').split('\n');
      const text = lines.filter((_, line) => line !== lostLine).join('\n');
      const message = refusal(text);
      if (message !== 'accepted') {
        outcomes.errors++;
        expect(message).toMatch(/^car\.urdf:\d+: /);
        return;
      }
      outcomes.models++;
      const model = parseUrdf(text, 'car.urdf');
      expect(model.joints.every((joint, i) => joint.child === i + 1 && joint.parent <= i)).toBe(
        true,
      );
      JSON.stringify(model, (key, value) => {
        const mayBeInfinite = ['lower', 'upper', 'effortLimit'].includes(key);
        const sound = mayBeInfinite ? !Number.isNaN(value) : Number.isFinite(value);
        if (typeof value === 'number' && !sound) throw new Error(`${key} is ${value}`);
        return value;
      });
    });
    fc.assert(property, { seed: 2, numRuns });
    expect(Math.min(outcomes.models, outcomes.errors)).toBeGreaterThan(numRuns / 10);
  },
);
