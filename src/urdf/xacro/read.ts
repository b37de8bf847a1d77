import { located } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { decodeXml } from '../decode.ts';
import { parseUrdf } from '../parse.ts';
import { expandXacro, isXacro } from './expand.ts';
import type { Includes } from './expansion.ts';
import { parseExpanded } from './parse.ts';
import type { Substitutions } from './text.ts';

export interface Robot {
  readonly model: Model;
  /** Plain URDF, for drawing: the file's own text, or its expansion. */
  readonly urdfText: string;
}

/** Reads a URDF or a xacro file, in Node or in a browser, or throws an `InputError`. */
export function readRobot(file: string, files: Includes, substitutions: Substitutions = {}): Robot {
  const text = decodeXml(files.read(file), file);
  if (isXacro(text, file)) {
    const expanded = expandXacro(text, file, files, substitutions);
    return { model: parseExpanded(expanded), urdfText: expanded.text };
  }
  const model = parseUrdf(text, file);
  const unused = [...(substitutions.args?.keys() ?? [])].map((name) =>
    located({ file }, `--arg ${name} is not used, since this is not a xacro file`),
  );
  return { model: { ...model, warnings: [...model.warnings, ...unused] }, urdfText: text };
}
