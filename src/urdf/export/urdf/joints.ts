import { IDENTITY } from '../../../math/pose.ts';
import { clamp } from '../../../math/scalar.ts';
import { UNIT_AXES } from '../../../math/vec3.ts';
import type { Coordinate, Joint, Model } from '../../../model/model.ts';
import { hasAxis } from '../../joint.ts';
import { NO_LIMIT, OWN_JOINT, STAND_IN } from '../../marks.ts';
import { WORLD } from '../../tree.ts';
import { element, type WrittenElement } from '../xml.ts';
import { impliedMark, originElement } from './links.ts';

/** In RaiSim's order: a rotation is w x y z. */
export function coordinateNumbers(value: Coordinate): number[] {
  return typeof value === 'number' ? [value] : [value[3], value[0], value[1], value[2]];
}

function typeOf(joint: Joint, model: Model): string {
  // A root of this name is fixed, unless it carries the robot by a floating joint.
  if (joint.child === 1 && model.floating && model.links[0].name === WORLD) return 'floating';
  const endless = joint.lower === -Infinity && joint.upper === Infinity;
  return joint.type === 'revolute' && endless ? 'continuous' : joint.type;
}

function limitElements(joint: Joint, type: string): WrittenElement[] {
  const { effortLimit, velocityLimit = Infinity } = joint;
  const bounded = type === 'revolute' || type === 'prismatic';
  if (!bounded && effortLimit === Infinity && velocityLimit === Infinity) return [];
  const finite = (value: number): number => clamp(value, -NO_LIMIT, NO_LIMIT);
  const stops = bounded && { lower: finite(joint.lower), upper: finite(joint.upper) };
  const rates = { effort: finite(effortLimit), velocity: finite(velocityLimit) };
  return [element('limit', { ...stops, ...rates })];
}

function dynamicsElements(joint: Joint): WrittenElement[] {
  const { damping, friction, stiffness, springRest, armature } = joint;
  const mount = coordinateNumbers(springRest);
  const restsAtZero = mount.slice(-3).every((value) => value === 0);
  const spring = (stiffness !== 0 || !restsAtZero) && { stiffness, spring_mount: mount };
  if (damping === 0 && friction === 0 && !spring && !armature) return [];
  return [element('dynamics', { damping, friction, ...spring, rotor_inertia: armature })];
}

function jointElement(tag: string, joint: Joint, model: Model): WrittenElement {
  const type = typeOf(joint, model);
  const { mimic } = joint;
  const leader = mimic && model.joints[mimic.leader].name;
  return element(tag, { name: joint.name, type, ...impliedMark(joint) }, [
    element('parent', { link: model.links[joint.parent].name }),
    element('child', { link: model.links[joint.child].name }),
    originElement(joint.origin),
    ...(hasAxis(joint.type) ? [element('axis', { xyz: joint.axis })] : []),
    ...limitElements(joint, type),
    ...dynamicsElements(joint),
    ...(mimic
      ? [element('mimic', { joint: leader, multiplier: mimic.multiplier, offset: mimic.offset })]
      : []),
  ]);
}

/** Plain URDF has no ball joint, so other tools get three hinges through two links without mass. */
function gimbalElements(ball: Joint, model: Model, taken: Set<string>): WrittenElement[] {
  const [x, y] = ['x', 'y'].map((axis) => {
    let name = `${ball.name}_${axis}`;
    while (taken.has(name)) name += '_';
    taken.add(name);
    return name;
  });
  const mark = { [STAND_IN]: 'true' };
  const links = [model.links[ball.parent].name, x, y, model.links[ball.child].name];
  const hinges = [x, y, ball.name].map((name, i) =>
    element('joint', { name, type: 'continuous', ...mark }, [
      element('parent', { link: links[i] }),
      element('child', { link: links[i + 1] }),
      originElement(i === 0 ? ball.origin : IDENTITY),
      element('axis', { xyz: UNIT_AXES[i] }),
      ...(ball.damping > 0 ? [element('dynamics', { damping: ball.damping })] : []),
    ]),
  );
  return [...[x, y].map((name) => element('link', { name, ...mark })), ...hinges];
}

/** For each joint, the elements that say it. */
export function jointElements(model: Model): WrittenElement[][] {
  const taken = new Set([...model.links, ...model.joints].map(({ name }) => name));
  return model.joints.map((joint) =>
    joint.type === 'spherical'
      ? [jointElement(OWN_JOINT, joint, model), ...gimbalElements(joint, model, taken)]
      : [jointElement('joint', joint, model)],
  );
}
