import { readAttachments } from '../../formats/attachments.ts';
import type { Model } from '../../model/model.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import type { Robot } from '../../urdf/xacro/read.ts';
import { released } from '../../vehicle/describe/released.ts';
import { filesOf, type CarSource } from './source.ts';

export interface ReadCar extends Robot {
  /** `model` before it was released, if it was. */
  readonly asWritten: Model;
}

/** The model with its hulls, tyre files and damper tables. Throws an `InputError`. */
export async function readCar(source: CarSource): Promise<ReadCar> {
  const { file, urdfText } = source;
  const files = filesOf(source);
  const robot =
    urdfText === undefined
      ? (await import('../../urdf/xacro/read.ts')).readRobot(file, files)
      : { model: parseUrdf(urdfText, file), urdfText };
  const asWritten = readAttachments(robot.model, files);
  return { urdfText: robot.urdfText, asWritten, model: released(asWritten) };
}
