// URDF+: <loop> closes a loop, and <coupling> gears two links together.

import { loopSides } from '../../kinematics/topology.ts';
import { UNIT_X } from '../../math/vec3.ts';
import type { Joint, Model } from '../../model/model.ts';
import type { XmlElement } from '../element.ts';
import { hasAxis } from '../joint.ts';
import { alongAxis, loopType, withLoops, type LoopEnd, type LoopJoint } from '../loops.ts';
import { readOrigin } from '../origin.ts';
import type { Reading } from '../reading.ts';
import type { ElementTree } from '../tree.ts';

function readLoop(element: XmlElement, tree: ElementTree): LoopJoint {
  const axis = element.child('axis')?.direction('xyz') ?? UNIT_X;
  const end = (tag: string): LoopEnd => {
    const side = element.requiredChild(tag);
    return alongAxis({ link: tree.linkNames.find(side, 'link'), frame: readOrigin(side) }, axis);
  };
  return {
    name: element.text('name') || 'loop',
    ends: [end('predecessor'), end('successor')],
    blocked: loopType(element.requiredText('type'), element.source),
    source: element.source,
  };
}

/** ratio · Σq(predecessor's side) = Σq(successor's side), which for two joints is a mimic. */
function couple(element: XmlElement, model: Model, joints: Joint[], tree: ElementTree): void {
  element.skipAttributes('name', 'type');
  const [link1, link2] = ['predecessor', 'successor'].map((tag) =>
    tree.linkNames.find(element.requiredChild(tag), 'link'),
  );
  const ratio = element.requiredChild('ratio').requiredNumber('value', {
    text: 'other than 0',
    holds: (value) => value !== 0,
  });
  const terms = loopSides(model, { link1, link2 }).flatMap((side, i) =>
    side
      .filter((index) => joints[index].type !== 'fixed')
      .map((index) => ({ index, factor: i === 0 ? ratio : -1 })),
  );
  if (terms.length !== 2 || !terms.every(({ index }) => hasAxis(joints[index].type))) {
    const names = terms.map(({ index }) => `"${joints[index].name}"`).join(', ') || 'no joint';
    throw element.error(`it ties ${names}; only two revolute or prismatic joints can be coupled`);
  }
  const [leader, follower] = joints[terms[1].index].mimic ? terms.toReversed() : terms;
  const joint = joints[follower.index];
  if (joint.mimic) throw element.error('both of its joints follow others already');
  const mimic = { leader: leader.index, multiplier: -leader.factor / follower.factor, offset: 0 };
  joints[follower.index] = { ...joint, mimic };
}

export function readUrdfPlus(model: Model, { robot, tree }: Reading): Model {
  // It says which coordinates a solver should keep, which does not change the motion.
  for (const joint of tree.joints) joint.skipAttributes('independent');
  const joints = [...model.joints];
  for (const coupling of robot.all('coupling')) couple(coupling, model, joints, tree);
  const loops = robot.all('loop').map((element) => readLoop(element, tree));
  return withLoops({ ...model, joints }, loops);
}
