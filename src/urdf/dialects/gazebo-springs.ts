// Gazebo's springs: in a <gazebo> block that refers to a joint, or as attributes of <dynamics>.

import type { Joint, Model } from '../../model/model.ts';
import { NOT_NEGATIVE, type XmlElement } from '../element.ts';
import { hasAxis } from '../joint.ts';
import type { Reading } from '../reading.ts';
import { sdfNumber } from './sdf.ts';

type Spring = Partial<Pick<Joint, 'stiffness' | 'springRest'>>;

/** A file for several simulators gives one spring in each one's words, so they do not add up. */
function withSpring(joint: Joint, spring: Spring, element: XmlElement): Joint {
  const { stiffness = joint.stiffness, springRest = joint.springRest } = spring;
  if (stiffness === joint.stiffness && springRest === joint.springRest) return joint;
  if (!hasAxis(joint.type)) {
    if (!spring.stiffness) return joint;
    throw element.error(`joint "${joint.name}" is ${joint.type}, and cannot have this spring`);
  }
  const restDiffers = joint.springRest !== 0 && springRest !== joint.springRest;
  if (joint.stiffness !== 0 && (stiffness !== joint.stiffness || restDiffers)) {
    throw element.error(
      `joint "${joint.name}" has another spring already, of stiffness ${joint.stiffness} ` +
        `and relaxed at ${joint.springRest}; keep one`,
    );
  }
  return { ...joint, stiffness, springRest };
}

/** With the spring that the `<dynamics>` of its element gives in Gazebo's words. */
export function withGazeboSpring(joint: Joint, element: XmlElement | undefined): Joint {
  const dynamics = element?.child('dynamics');
  if (!dynamics) return joint;
  const stiffness = dynamics.number('spring_stiffness', NOT_NEGATIVE);
  const springRest = dynamics.number('spring_reference');
  return withSpring(joint, { stiffness, springRest }, dynamics);
}

export function readGazeboSprings(model: Model, { robot, tree, warnings }: Reading): Model {
  const joints = model.joints.map((joint, index) => withGazeboSpring(joint, tree.joints[index]));
  for (const block of robot.all('gazebo')) {
    const reference = block.text('reference');
    const stiffness = sdfNumber(block, 'springStiffness', NOT_NEGATIVE);
    const springRest = sdfNumber(block, 'springReference');
    if (stiffness === undefined && springRest === undefined) continue;
    const index = tree.jointNames.indexOf(reference ?? '');
    if (index === undefined) warnings.add(block.source, 'this spring is on no joint; ignored');
    else joints[index] = withSpring(joints[index], { stiffness, springRest }, block);
  }
  return { ...model, joints };
}
