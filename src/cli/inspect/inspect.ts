import { freeBase } from '../../vehicle/describe/free-base.ts';
import { loadModel } from '../../disk/files.ts';
import { inspect, type JointSetting } from './inspection.ts';
import { inspectionJson } from './json.ts';
import { inspectionText } from './text.ts';
import { printJson, printWarnings } from '../common/output.ts';

export interface InspectOptions {
  readonly set?: readonly JointSetting[];
  readonly freeBase?: boolean;
  readonly json: boolean;
}

export function inspectCommand(file: string, options: InspectOptions): void {
  const model = loadModel(file);
  const inspection = inspect(options.freeBase ? freeBase(model) : model, options.set ?? []);
  if (options.json) printJson(inspectionJson(inspection));
  else console.log(inspectionText(inspection));
  printWarnings(inspection.warnings);
}
