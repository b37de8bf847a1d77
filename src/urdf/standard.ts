import { IDENTITY } from '../math/pose.ts';
import { NO_ROTATION } from '../math/quat.ts';
import { InputError } from '../model/errors.ts';
import type { Coordinate, Joint, Model } from '../model/model.ts';
import { NO_SETTINGS } from '../model/settings.ts';
import { readJoint } from './joint.ts';
import { readLink } from './link.ts';
import type { Reading } from './reading.ts';

const NEWEST_URDF = 1.2;

/** A joint's coordinate when every joint that follows no other is at zero. */
function zeroCoordinate(joint: Joint, joints: readonly Joint[]): Coordinate {
  if (joint.type === 'spherical') return NO_ROTATION;
  const chain = new Set<Joint>();
  let coordinate = 0;
  let factor = 1;
  for (let follower = joint; follower.mimic; follower = joints[follower.mimic.leader]) {
    if (chain.has(follower)) {
      throw new InputError('its <mimic> leads back to this same joint', follower.source);
    }
    chain.add(follower);
    coordinate += factor * follower.mimic.offset;
    factor *= follower.mimic.multiplier;
  }
  return coordinate;
}

/** What plain URDF says: a tree with no springs and no loops, at its zero pose. */
export function readStandard({ robot, tree, warnings }: Reading): Model {
  const version = robot.text('version');
  if (Number.parseFloat(version ?? '1') > NEWEST_URDF) {
    warnings.add(robot.source, `version="${version}" is read as URDF ${NEWEST_URDF}`);
  }
  const links = tree.links.map((element) => readLink(element, warnings));
  const joints = tree.joints.map((_, index) => readJoint(index, tree, warnings));
  return {
    name: robot.text('name') || links[0].name,
    source: robot.source,
    floating: links[0].name !== 'world',
    links,
    joints,
    closures: [],
    nominal: { base: IDENTITY, coordinates: joints.map((joint) => zeroCoordinate(joint, joints)) },
    settings: NO_SETTINGS,
    warnings: [],
  };
}
