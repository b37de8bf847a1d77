import { gearings } from '../kinematics/topology.ts';
import { IDENTITY } from '../math/pose.ts';
import { NO_ROTATION } from '../math/quat.ts';
import type { Link, Model } from '../model/model.ts';
import { NO_SETTINGS } from '../model/settings.ts';
import type { XmlElement } from './element.ts';
import { readJoint } from './joint.ts';
import { readLink } from './link.ts';
import { robotMarkup } from './markup.ts';
import type { Reading } from './reading.ts';
import { WORLD } from './tree.ts';

const NEWEST_URDF = 1.2;

function mentions(element: XmlElement, name: string): boolean {
  if (element.tag === 'plugin' || element.tag === 'sensor') return false;
  const words = [element.content, ...element.attributes.values()];
  return words.includes(name) || element.children.some((child) => mentions(child, name));
}

/** True if the root is a bare frame that does nothing but carry one floating joint. */
function floatsFromRoot(root: Link, { robot, tree }: Reading): boolean {
  const [first] = tree.joints;
  const isBare = root.mass === 0 && root.collisions.length + root.visuals.length === 0;
  if (!isBare || first?.text('type') !== 'floating') return false;
  const others = robot.children.filter((child) => child !== first && child !== tree.links[0]);
  return ![...others, ...tree.joints.slice(1)].some((other) => mentions(other, root.name));
}

/** What plain URDF says: a tree with no springs and no loops, at its zero pose. */
export function readStandard(reading: Reading): Model {
  const { robot, tree, warnings } = reading;
  const version = robot.text('version');
  if (Number.parseFloat(version ?? '1') > NEWEST_URDF) {
    warnings.add(robot.source, `version="${version}" is read as URDF ${NEWEST_URDF}`);
  }
  const links = tree.links.map((element) => readLink(element, warnings));
  const joints = tree.joints.map((_, index) => readJoint(index, reading));
  // Such a joint is the floating base itself, so the bare frame goes along with the robot.
  const released = floatsFromRoot(links[0], reading);
  if (released) joints[0] = { ...joints[0], type: 'fixed', springRest: 0 };

  const coordinates = gearings({ joints }).map(({ offset }, index) =>
    joints[index].type === 'spherical' ? NO_ROTATION : offset,
  );
  return {
    name: robot.text('name') || links[0].name,
    source: robot.source,
    floating: released || links[0].name !== WORLD,
    links,
    joints,
    closures: [],
    nominal: { base: IDENTITY, coordinates },
    settings: NO_SETTINGS,
    ...robotMarkup(robot),
    warnings: [],
  };
}
