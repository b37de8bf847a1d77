import type { Model } from '../model/model.ts';
import { checkMechanism } from './check.ts';
import { readRaisim } from './dialects/raisim.ts';
import { readWishbone } from './dialects/wishbone.ts';
import type { Dialect, Reading } from './reading.ts';
import { readStandard } from './standard.ts';
import { readTree } from './tree.ts';
import { refuseUnsupported, reportUnread } from './unread.ts';
import { Warnings } from './warnings.ts';
import { parseXml } from './xml.ts';

const DIALECTS: readonly Dialect[] = [readRaisim, readWishbone];

/** Reads the text of a URDF, or throws an `InputError`. `file` is its name in messages. */
export function parseUrdf(text: string, file: string): Model {
  const robot = parseXml(text, file);
  if (robot.tag !== 'robot') throw robot.error('this is not a URDF, whose top element is <robot>');
  refuseUnsupported(robot);

  const warnings = new Warnings();
  const reading: Reading = { robot, tree: readTree(robot), warnings };
  let model = readStandard(reading);
  for (const dialect of DIALECTS) model = dialect(model, reading);

  checkMechanism(model, warnings);
  reportUnread(robot, warnings);
  return { ...model, warnings: warnings.list() };
}
