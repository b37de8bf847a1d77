import { assemble } from '../kinematics/assemble.ts';
import type { Model } from '../model/model.ts';
import { inDepthFirstOrder } from '../model/order.ts';
import { checkMechanism, checkStart } from './check.ts';
import { expandCompoundJoints } from './compound.ts';
import { readDrake } from './dialects/drake.ts';
import { readGazeboSprings } from './dialects/gazebo-springs.ts';
import { readGazebo } from './dialects/gazebo.ts';
import { readLoopJoints } from './dialects/loop-joint.ts';
import { readOnshape } from './dialects/onshape.ts';
import { readRaisim } from './dialects/raisim.ts';
import { readUrdfPlus } from './dialects/urdf-plus.ts';
import { readWishbone } from './dialects/wishbone.ts';
import { keepDocument } from './document.ts';
import type { XmlElement } from './element.ts';
import type { Dialect, Reading } from './reading.ts';
import { readStandard } from './standard.ts';
import { takeDefaults } from './substitutions.ts';
import { readTree } from './tree.ts';
import { refuseUnsupported, reportUnread } from './unread.ts';
import { Warnings } from './warnings.ts';
import { parseXml } from './xml.ts';

/** RaiSim's comes first, since its pose lists the joints of the file and no added ones. */
const DIALECTS: readonly Dialect[] = [
  readRaisim,
  readGazeboSprings,
  readGazebo,
  readUrdfPlus,
  readLoopJoints,
  readDrake,
  readOnshape,
  readWishbone,
];

/** Reads a URDF and shuts its loops, or throws an `InputError`. `file` is its name in messages. */
export function parseUrdf(text: string, file: string): Model {
  return readRobotElement(parseXml(text, file));
}

/** Nothing may have been asked of `robot` yet. */
export function readRobotElement(robot: XmlElement): Model {
  if (robot.tag !== 'robot') throw robot.error('this is not a URDF, whose top element is <robot>');
  refuseUnsupported(robot);

  const warnings = new Warnings();
  for (const element of robot.all('link', 'joint')) takeDefaults(element, warnings);
  const reading: Reading = { robot, tree: readTree(robot, warnings), warnings };
  let model = readStandard(reading);
  for (const dialect of DIALECTS) model = dialect(model, reading);
  model = inDepthFirstOrder(expandCompoundJoints(model, reading));

  checkMechanism(model, warnings);
  const nominal = assemble(model);
  checkStart(model, nominal, warnings);
  reportUnread(robot, warnings);
  keepDocument(model, robot);
  return { ...model, nominal, warnings: warnings.list() };
}
