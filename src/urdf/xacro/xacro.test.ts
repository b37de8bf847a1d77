import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../model/errors.ts';
import { expandXacro, isXacro } from './expand.ts';
import { readRobot } from './read.ts';
import { RUNAWAYS } from './testing/runaways.ts';

const robot = (body) =>
  `<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">${body}</robot>`;
const pairs = (object = {}) => new Map(Object.entries(object));

function filesOf(bodies) {
  return {
    find: (name) => (Object.hasOwn(bodies, name) ? name : undefined),
    read: (file) => new TextEncoder().encode(robot(bodies[file])),
  };
}

/** The expansion of what is inside <robot>, on one line. */
function expand(body, { files = {}, args, env } = {}) {
  const all = filesOf({ 'car.xacro': body, ...files });
  const { text } = expandXacro(robot(body), 'car.xacro', all, {
    args: pairs(args),
    env: pairs(env),
  });
  return text.replace(/\n|^<robot name="r">|<\/robot>$/g, '').replace(/><\/\w+>/, '/>');
}

const valueOf = (expression) => expand(`\${${expression.replaceAll('<', '&lt;')}}`);

describe('expressions', () => {
  // The right-hand sides are Python 3's.
  it.each([
    ['1 + 2 * 3', '7'],
    ['4 / 2', '2.0'],
    ['7 // -2', '-4'],
    ['-7 % 3', '2'],
    ['1 // 0.1', '9.0'],
    ['-2 ** 2', '-4'],
    ['2 ** -1', '0.5'],
    ['2 ** 3 ** 2', '512'],
    ['1e-5', '1e-05'],
    ['1. + .5', '1.5'],
    ['[round(2.5), round(3.5), round(2.675, 2), round(0.125, 2)]', '[2, 4, 2.67, 0.12]'],
    ["[int(-2.7), int('12'), float('1e3'), floor(-0.5), abs(-3)]", '[-2, 12, 1000.0, -1, 3]'],
    ['[radians(180) == pi, math.cos(0), hypot(3, 4), max(1, 2.0)]', '[True, 1.0, 5.0, 2.0]'],
    ['round(degrees(asin(0.5) + acos(0.5) + atan2(1, 1)), 9)', '135.0'],
    ['[1 < 2 < 3, 3 > 2 > 2, 1 == 1.0, not 0, None is None]', '[True, False, True, True, True]'],
    ["0 or 'x'", 'x'],
    ['0 and undefined', '0'],
    ["'left' if -1 > 0 else 'right'", 'right'],
    ["['a' in 'cat', 2 not in (1, 2)]", '[True, False]'],
    ["'%s_%02d_%.2f' % ('a', 3, 1 / 3)", 'a_03_0.33'],
    ["' '.join([str(2 * float(x)) for x in '1 2  3'.split() if x != '2'])", '2.0 6.0'],
    ["[dict(a=1).a, dict(a=1)['a'], dict().get('b', 2), [1, 2, 3][1:][-1]]", '[1, 1, 2, 3]'],
  ])('%s is %s', (expression, text) => {
    expect(valueOf(expression)).toBe(text);
  });

  it.each([
    ['1 / 0', 'division by zero'],
    ['sqrt(-1)', 'no value at -1'],
    ['0,5', 'write decimals with a point'],
    ["'1' + 1", '+ does not apply to the text "1" and 1'],
    ['9 ** 9 ** 9', 'not a finite'],
    ["load_yaml('a.yaml')", 'YAML is not read'],
    ["__import__('os')", '"__import__" is not defined'],
    ['process.exit(1)', '"process" is not defined'],
    ["''.constructor", '"constructor" is not a method'],
    ['sin.constructor', '"constructor" is not a method'],
    ["math['__proto__']", 'has no item'],
  ])('%s is refused', (expression, cause) => {
    expect(() => valueOf(expression)).toThrow(cause);
  });
});

describe('elements', () => {
  it('works a property out when it is first used, and once', () => {
    const body = `<xacro:property name="a" value="\${b + 1}"/><xacro:property name="b" value="1"/>
      <xacro:property name="b" default="5"/><x v="\${a}"/>
      <xacro:property name="b" value="\${b + 9}" lazy_eval="false"/><y v="\${a} \${b} $\${b} $"/>`;
    expect(expand(body)).toBe('<x v="2"/><y v="2 10 ${b} $"></y>');
  });

  it('passes values, defaults and inherited values, and keeps them inside the macro', () => {
    const body = `<xacro:property name="c" value="outer"/><xacro:property name="a" value="top"/>
      <xacro:macro name="m" params="a b:='0 0 1' c:=^ d:=^|\${2 * 2} e:=''">
        <xacro:property name="out" value="\${a + 1}" scope="parent"/>\${a}|\${b}|\${c}|\${d}|\${e}|
      </xacro:macro><xacro:call macro="m" a="1"/>\${a}|\${out}`;
    expect(expand(body)).toBe('1|0 0 1|outer|4||top|2');
  });

  it('inserts a block whole, or its content, or a property', () => {
    const body = `<xacro:property name="p"><c n="\${n}"/></xacro:property>
      <xacro:macro name="m" params="n *one **many"><xacro:insert_block name="many"/>
        <xacro:insert_block name="one"/><xacro:insert_block name="p"/></xacro:macro>
      <xacro:m n="3"><a/><wrap><b/></wrap></xacro:m>`;
    expect(expand(body)).toBe('<b/><a></a><c n="3"></c>');
  });

  it('loops by recursion, and makes names', () => {
    const body = `<xacro:macro name="m" params="items"><xacro:if value="\${items}">
        <xacro:element xacro:name="\${items.pop(0)}">
          <xacro:attribute name="left" value="\${len(items)}"/></xacro:element>
        <xacro:m items="\${items}"/></xacro:if></xacro:macro><xacro:m items="\${['a', 'b']}"/>`;
    expect(expand(body)).toBe('<a left="1"/><b left="0"></b>');
  });

  it('includes files, into a namespace if asked, and not from a false branch', () => {
    const files = {
      lib: '<xacro:property name="k" value="2"/><xacro:macro name="m">${k}</xacro:macro>',
    };
    const body = `<xacro:property name="k" value="1"/><xacro:include filename="lib" ns="n"/>
      <xacro:unless value="true"><xacro:include filename="absent"/></xacro:unless>
      <xacro:include filename="absent" optional="true"/><xacro:n.m/>\${k}\${n.k}`;
    expect(expand(body, { files })).toBe('212');
  });

  it('substitutes arguments, packages and the environment, as text and never as markup', () => {
    const body = `<xacro:arg name="a" default="1"/><xacro:arg name="b" default="2"/>
      <x v="$(arg a) \${$(arg b) * 2} $(eval b + 1) file://$(find p)/m $(env E) $(optenv F 0 1)"/>`;
    expect(expand(body, { args: { a: '"/><y ${z}' }, env: { E: 'e' } })).toBe(
      '<x v="&quot;/&gt;&lt;y ${z} 4 3 package://p/m e 0 1"/>',
    );
  });

  it('is told from plain URDF by its name or its content', () => {
    expect(isXacro(robot('<xacro:m/>'), 'a.urdf')).toBe(true);
    expect(isXacro(robot('<a v="${pi}"/>'), 'a.urdf')).toBe(true);
    expect(isXacro(robot('<!-- <xacro:m v="${pi}"/> -->'), 'a.urdf')).toBe(false);
    expect(isXacro('<robot/>', 'a.URDF.XACRO')).toBe(true);
  });
});

const PARTS = `
<xacro:property name="density" value="2"/>
<xacro:macro name="part" params="name size *origin">
  <link name="\${name}"><inertial>
    <mass value="\${density * size}"/><inertia ixx="1" iyy="1" izz="1"/>
  </inertial></link>
  <joint name="\${name}" type="continuous">
    <parent link="world"/><child link="\${name}"/><xacro:insert_block name="origin"/><odd/>
  </joint>
</xacro:macro>`;
const CAR = `<link name="world"/>
<xacro:include filename="parts.xacro"/><xacro:arg name="size" default="3"/>
<xacro:part name="a" size="$(arg size)"><origin xyz="0 0 \${1 / 4}"/></xacro:part>
<xacro:part name="b" size="1"><origin/></xacro:part>`;

function read(car, parts = PARTS, args = {}) {
  const files = filesOf({ 'car.xacro': car, 'parts.xacro': parts });
  return readRobot('car.xacro', files, { args: pairs(args) }).model;
}

describe('a model', () => {
  it("has its values, and places in the user's own files", () => {
    const { links, joints, warnings } = read(CAR, PARTS, { size: '5', sise: '1' });
    expect(links.map(({ mass }) => mass)).toEqual([0, 10, 2]);
    expect(joints[0].origin.position).toEqual([0, 0, 0.25]);
    expect(links[2].source).toEqual({ file: 'parts.xacro', line: 4, element: '<link name="b">' });
    expect(warnings).toEqual([
      'car.xacro: --arg sise is not used; the file has size',
      expect.stringMatching(/^parts.xacro:8: <odd> in <joint name="a">: .*also in 1 more place\)$/),
    ]);
  });

  it.each([
    [
      'density * size',
      'densty',
      /^parts.xacro:5: .*"densty" is not defined \(from <xacro:part> at car.xacro:3\)$/,
    ],
    ['value="2"', 'value="${1 / 0}"', /^parts.xacro:2: .*in \${1 \/ 0}: division by zero/],
    ['value="2"', 'value="${density}"', /^parts.xacro:2: .*itself \(density -> density\)/],
    ['size="1"', 'size="-1"', /^parts.xacro:5: <mass> in <link name="b">: value="-2"/],
    ['name="b"', 'name="world"', /^parts.xacro:4: .*line 1 of car.xacro/],
    ['size="1"', 'sise="1"', /^car.xacro:4: .*no parameter "sise"; it has name, size/],
    ['size="1"', '', /^car.xacro:4: .*the parameter size is missing/],
    ['<origin/>', '', /^car.xacro:4: .*the block \*origin is missing/],
    [' default="3"', '', /^car.xacro:3: .*give --arg size=VALUE/],
    ['"parts.xacro"', '"lost.xacro"', /^car.xacro:2: .*"lost.xacro" was not found/],
    ['</inertial>', '', /^parts.xacro:6: .*malformed XML/],
    ['<odd/>', '<xacro:if value="yes"/>', /^parts.xacro:8: .*not true or false/],
  ])('is refused with its place when %s becomes %s', (old, changed, message) => {
    const [car, parts] = [CAR, PARTS].map((text) => text.replace(old, () => changed));
    expect(() => read(car, parts)).toThrow(message);
  });

  it.each(Object.entries(RUNAWAYS))('is refused at a limit for %s', (_, body) => {
    expect(() => expand(body)).toThrow(/^car.xacro:\d+: .*the limit/);
  });

  it('or a located error is all that a mutated file gives', () => {
    const pieces = fc.constantFrom('', ...'${}()[]*.,:\'"<>-0e '.split(''), '${', 'xacro:', ' if ');
    const edit = fc.tuple(fc.nat(), fc.nat(3), pieces);
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
      const texts = [CAR, PARTS];
      for (const [place, cut, piece] of edits) {
        const text = texts[place % 2];
        const at = (place >> 1) % text.length;
        texts[place % 2] = text.slice(0, at) + piece + text.slice(at + cut);
      }
      try {
        read(...texts);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toMatch(/^(car|parts)\.xacro:\d+: /);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 600 });
  });
});
