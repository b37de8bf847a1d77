// Sliders for the joints of a mechanism. A joint is free until its slider is moved.

import { DEGREE } from '../../math/scalar.ts';
import type { Joint } from '../../model/model.ts';
import type { Game } from '../game.ts';
import { fixed } from '../panels/format.ts';
import { button, element, type Widget } from '../ui/dom.ts';
import type { Drawer } from '../ui/drawers.ts';
import { checkbox, slider } from '../ui/fields.ts';

/** m to each side, for a slide that has no limits. */
const USUAL_SLIDE = 0.5;
/** rad. Limits further apart than this stand for none. */
const FREE_RANGE = 100;

function isMovable({ type, mimic, implied, lower, upper }: Joint): boolean {
  return (type === 'revolute' || type === 'prismatic') && !mimic && !implied && upper > lower;
}

function jointRow(game: Game, joint: Joint, index: number): Widget & { release(): void } {
  const turns = joint.type === 'revolute';
  const [unit, per] = turns ? ['°', DEGREE] : [' mm', 1e-3];
  const endless = joint.upper - joint.lower > FREE_RANGE;
  const reach = turns ? Math.PI : USUAL_SLIDE;
  const position = (): number => game.snapshot.joints?.[index] ?? 0;
  /** rad of whole turns, by which a joint without limits is past its slider. */
  const wound = (): number =>
    turns && endless ? 2 * Math.PI * Math.round(position() / (2 * Math.PI)) : 0;
  let offset = 0;
  const hold = (target: number | null): void => {
    held.set(target !== null);
    game.command('holdJoint', { joint: index, target });
  };
  const held = checkbox('Hold', (on) => {
    offset = wound();
    hold(on ? position() : null);
  });
  const control = slider({
    name: joint.name,
    range: endless ? [-reach, reach] : [joint.lower, joint.upper],
    text: () => `${fixed((position() - offset) / per, 1)}${unit}`,
    onInput: (value) => hold(value + offset),
  });
  return {
    element: element('div', 'joint', control.element, held.element),
    release: () => hold(null),
    refresh(): void {
      const isHeld = game.snapshot.heldJoints.includes(index);
      if (!isHeld) offset = wound();
      held.set(isHeld);
      control.show(isHeld ? undefined : position() - offset);
    },
  };
}

export function createDrawer(game: Game): Drawer {
  const { joints, name } = game.page.model;
  const rows = joints.flatMap((joint, i) => (isMovable(joint) ? [jointRow(game, joint, i)] : []));
  const about =
    rows.length > 0
      ? 'It moves under gravity. Move a slider to take hold of that joint.'
      : 'It has no hinge or slide to take hold of.';
  const releaseAll = (): void => rows.forEach((row) => row.release());
  return {
    title: name,
    body: element('div', 'stack', element('p', '', about), ...rows.map((row) => row.element)),
    foot: [
      button('plain', 'Let go of all', releaseAll),
      button('plain', 'Start again', () => {
        releaseAll();
        game.command('place', {});
      }),
    ],
    refresh: () => rows.forEach((row) => row.refresh()),
  };
}
