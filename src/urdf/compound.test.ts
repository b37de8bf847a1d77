import { describe, expect, it } from 'vitest';
import { ENGINE_NAMES } from '../engine/engine.ts';
import { assemble } from '../kinematics/assemble.ts';
import { takeCensus } from '../model/census.ts';
import { linkPoses } from '../model/poses.ts';
import { joint, link, near, read, WORLD } from './testing/build.ts';
import { release } from './testing/simulate.ts';

/** Where a link 1 m along the body's z ends up. */
function tipOf(type, inner, values, tag = 'joint') {
  const model = read(
    WORLD,
    link('body'),
    link('tip'),
    joint('j', type, 'world', 'body', `<origin xyz="5 0 0"/>${inner}`, tag),
    joint('weld', 'fixed', 'body', 'tip', '<origin xyz="0 0 1"/>'),
  );
  expect(takeCensus(model)).toMatchObject({ links: 3, joints: 2 });
  expect(model.warnings).toEqual([]);
  const held = model.joints.flatMap(({ name }, i) => (name in values ? [[i, values[name]]] : []));
  return linkPoses(model.joints, assemble(model, new Map(held))).at(-1).position;
}

describe('joints of several freedoms', () => {
  const quarter = Math.PI / 2;

  it('a planar joint slides across its axis and turns about it', () => {
    const values = { j_x: 2, j_y: 3, j: quarter };
    expect(tipOf('planar', '', values)).toEqual(near([5, 1, 3]));
    const drake = '<dynamics damping="1 2 3"/>';
    expect(tipOf('planar', drake, values, 'drake:joint')).toEqual(near([7, 3, 1]));
  });

  it('a universal joint turns about x and then y', () => {
    const tip = tipOf('universal', '', { j_x: quarter, j: Math.PI / 6 }, 'drake:joint');
    expect(tip).toEqual(near([5.5, -Math.sqrt(0.75), 0]));
  });

  it('a screw advances by its pitch in a turn', () => {
    const inner = '<axis xyz="0 0 1"/><drake:screw_thread_pitch value="0.2"/>';
    expect(tipOf('screw', inner, { j: Math.PI }, 'drake:joint')).toEqual(near([5, 0, 1.1]));
  });

  it('a floating joint from a bare root is the floating base', () => {
    const model = read(WORLD, link('body'), joint('j', 'floating', 'world', 'body'));
    expect([model.floating, model.joints.map(({ type }) => type)]).toEqual([true, ['fixed']]);
  });

  it.each(ENGINE_NAMES)('a second tree beside the world falls freely on %s', async (engine) => {
    const model = read(link('floor'), link('stone'), joint('weld', 'fixed', 'world', 'floor'));
    expect(takeCensus(model)).toMatchObject({ links: 2, joints: 1 });
    expect(model.warnings).toEqual([expect.stringMatching(/"stone".*floats freely/)]);
    const { trace } = await release(engine, model, 1000);
    expect(trace('stone_free_z')[1000] / (-9.81 / 2)).toBeCloseTo(1, 2);
  });
});

it('composes a chain of mimics, in any order and with a link named as its joint', () => {
  const follower = (name, leader, multiplier, offset) => {
    const mimic = `<mimic joint="${leader}" multiplier="${multiplier}" offset="${offset}"/>`;
    return joint(name, 'continuous', 'world', name, mimic) + link(name);
  };
  const model = read(
    follower('c', 'b', 3, 0.1),
    follower('b', 'a', -2, 0.5),
    joint('a', 'continuous', 'world', 'a'),
    link('a'),
    WORLD,
  );
  expect(model.nominal.coordinates).toEqual(near([1.6, 0.5, 0]));
  expect(assemble(model, new Map([[2, 1]])).coordinates).toEqual(near([-4.4, -1.5, 1]));
});
