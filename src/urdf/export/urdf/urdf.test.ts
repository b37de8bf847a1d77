import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { differences } from '../../../../tools/corpus/differences.ts';
import { HAS_CHECK_URDF, urdfdomFaults } from '../../../../tools/corpus/export.ts';
import { toInner, toOuter } from '../../../math/pose.ts';
import { fromRpy } from '../../../math/quat.ts';
import { below, createRandom } from '../../../math/random.ts';
import { normalize, perpendicular, UNIT_AXES, UNIT_X } from '../../../math/vec3.ts';
import { linkPoses } from '../../../model/poses.ts';
import { randomTree, randomVector } from '../../../model/testing/random-tree.ts';
import { parseUrdf } from '../../parse.ts';
import { joint, link, read, robot, WORLD } from '../../testing/build.ts';
import { FOUR_BARS } from '../../testing/four-bars.ts';
import { CORNER, sampleText } from '../../testing/samples.ts';
import { writeUrdf } from './urdf.ts';

const readBack = (model) => parseUrdf(writeUrdf(model), 'export.urdf');

const LOOKS = robot(
  '<material name="red"><color rgba="1 0 0 1"/></material>',
  '<material name="red"><color rgba="0 1 0 1"/></material>',
  `<link name="a"><visual><geometry><mesh filename="a &amp; b.stl" scale="1 -1 1"/></geometry>
    <material><color rgba="0 0 1 1"/></material></visual></link>`,
  '<gazebo><plugin name="p"><topic>a &lt; b</topic></plugin></gazebo>',
);

const SAMPLES = Object.entries({
  ...FOUR_BARS,
  'the buggy': readFileSync(
    new URL('../../../../rsc/offroad_buggy/buggy.urdf', import.meta.url),
    'utf8',
  ),
  'a corner': CORNER,
  springs: sampleText('cases/15-joint-springs.urdf'),
  looks: LOOKS,
  'a floating joint': robot(WORLD, link('a'), joint('j', 'floating', 'world', 'a')),
  'a planar joint': robot(link('a'), joint('j', 'planar', 'world', 'a')),
  'a slide without stops': robot(WORLD, link('a'), joint('j', 'prismatic', 'world', 'a')),
});

describe.each(SAMPLES)('the export of %s', (name, text) => {
  it('reads back as the same model, with nothing more ignored', () => {
    const model = parseUrdf(text, name);
    const again = readBack(model);
    expect(differences(model, again)).toEqual([]);
    expect(again.warnings.join()).not.toContain('ignored');
  });

  it.runIf(HAS_CHECK_URDF)('passes check_urdf', () => {
    expect(urdfdomFaults(writeUrdf(parseUrdf(text, name)))).toEqual([]);
  });
});

it('keeps looks and plug-ins, and gives each material one name', () => {
  const text = writeUrdf(parseUrdf(LOOKS, 'f'), (name) => `meshes/${name}`);
  expect(text.match(/<material name="\w+"><color rgba="[^"]+"/g)).toEqual([
    '<material name="red"><color rgba="1 0 0 1"',
    '<material name="a_visual_0"><color rgba="0 0 1 1"',
  ]);
  const model = parseUrdf(text, 'f');
  expect(model.links[0].visuals[0].geometry.filename).toBe('meshes/a & b.stl');
  expect(model.markup[1].children[0].children[0].text).toBe('a < b');
});

it('gives other tools three hinges for a ball joint', () => {
  const text = writeUrdf(read(WORLD, link('a'), joint('j', 'spherical', 'world', 'a')));
  const plain = text.replace(/<wishbone:joint[^]*?<\/wishbone:joint>| wishbone:\w+="true"/g, '');
  expect(parseUrdf(plain, 'f').joints.map(({ axis }) => axis)).toEqual(UNIT_AXES);
});

it('writes any rotation, at a pitch of 90° too', () => {
  const model = read(WORLD, link('a'), joint('j', 'fixed', 'world', 'a'));
  const special = fc.constantFrom(0, 0.5, -0.5, 1, 0.5 - 1e-9).map((turns) => turns * Math.PI);
  const angle = fc.oneof(special, fc.double({ min: -7, max: 7, noNaN: true }));
  const property = fc.property(fc.tuple(angle, angle, angle), (rpy) => {
    const origin = { position: [0, 0, 0], quaternion: fromRpy(rpy) };
    const turned = { ...model, joints: [{ ...model.joints[0], origin }] };
    expect(differences(turned, readBack(turned), 1e-13)).toEqual([]);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

/** A random tree with a loop, limits and awkward names, in the form that the reader gives. */
function randomModel(seed, suffix) {
  const tree = randomTree(seed, { sprung: true });
  const random = createRandom(seed, 'loop');
  const links = tree.links.map((own, i) => ({
    ...own,
    name: i === 0 && !tree.floating ? 'world' : `${own.name}${suffix}.`,
  }));
  const joints = tree.joints.map((own) => {
    if (own.type === 'fixed' || own.type === 'spherical') return { ...own, axis: UNIT_X };
    const limits = { lower: -4, upper: random() < 0.5 ? 5 : Infinity, effortLimit: random() };
    return { ...own, friction: random(), ...(random() < 0.5 && limits) };
  });
  const poses = linkPoses(joints, tree.nominal);
  const [anchor1, axis] = [randomVector(random, 1), normalize(randomVector(random, 1))];
  const axes = [[axis], [axis, perpendicular(axis)], UNIT_AXES][below(random, 3)];
  const anchor2 = toInner(poses[1], toOuter(poses[0], anchor1));
  const closures = [{ name: `loop${suffix}.`, link1: 0, link2: 1, anchor1, anchor2, axes }];
  return { ...tree, links, joints, closures };
}

it('reads back any model that it writes', () => {
  const suffix = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string(), fc.constant('&amp;"<\n'));
  const property = fc.property(fc.nat(), suffix, (seed, text) => {
    const model = randomModel(seed, text);
    expect(differences(model, readBack(model))).toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns: 100 });
});

it('would notice a change', () => {
  const model = parseUrdf(CORNER, 'f');
  const heavier = parseUrdf(CORNER.replace('value="200"', 'value="200.001"'), 'f');
  expect(differences(model, heavier)).toEqual(['model.links.0.mass: 200 and 200.001']);
});
