// Joints with several freedoms become chains of simple ones, through links without mass. The file's
// joint is the last of its chain, and `readJoint` has read it as that.

import { IDENTITY } from '../math/pose.ts';
import { cross, reject, normalize, UNIT_AXES, UNIT_X, UNIT_Y, type Vec3 } from '../math/vec3.ts';
import type { Joint, Model } from '../model/model.ts';
import { Additions } from './additions.ts';
import type { XmlElement } from './element.ts';
import { readDampings } from './joint.ts';
import type { Reading } from './reading.ts';

type Stage = Pick<Joint, 'name' | 'type' | 'axis'> & Partial<Joint>;

function slides(axes: readonly Vec3[], dampings: readonly number[]): Stage[] {
  return axes.map((axis, i) => ({ name: 'xyz'[i], type: 'prismatic', axis, damping: dampings[i] }));
}

function stagesBefore(joint: Joint, index: number, element: XmlElement): Stage[] {
  switch (element.text('type')) {
    case 'floating':
      return joint.type === 'fixed' ? [] : slides(UNIT_AXES, readDampings(element));
    case 'planar': {
      const x = normalize(reject(Math.abs(joint.axis[0]) < 0.9 ? UNIT_X : UNIT_Y, joint.axis));
      return slides([x, cross(joint.axis, x)], readDampings(element));
    }
    case 'universal':
      return [{ name: 'x', type: 'revolute', axis: UNIT_X, damping: joint.damping }];
    case 'screw': {
      const pitch = element.requiredChild('drake:screw_thread_pitch').requiredNumber('value');
      const mimic = { leader: index, multiplier: pitch / (2 * Math.PI), offset: 0 };
      return [{ name: 'advance', type: 'prismatic', axis: joint.axis, mimic }];
    }
    default:
      return [];
  }
}

/** Leaves the links out of order: a joint may come before the one that carries its parent. */
export function expandCompoundJoints(model: Model, { tree }: Reading): Model {
  const additions = new Additions(model, tree);
  tree.joints.forEach((element, index) => {
    const joint = model.joints[index];
    let { parent, origin } = joint;
    for (const stage of stagesBefore(joint, index, element)) {
      const name = `${joint.name}_${stage.name}`;
      parent = additions.hang({ name, source: joint.source }, { ...stage, name, parent, origin });
      origin = IDENTITY;
    }
    additions.joints[index] = { ...joint, parent, origin };
  });
  return additions.model();
}
