import { conditionsOf, modeReport, modeTable } from '../../study/modes/mode-report.ts';
import { findModes, NoSteadyState, type ModalAnalysis } from '../../study/modes/modes.ts';
import { reportHtml } from '../../study/report/page.ts';
import { loadModel } from '../../disk/files.ts';
import { EXIT, printJson, printWarnings } from '../common/output.ts';
import { KINDS } from '../common/outputs/kinds.ts';
import { Outputs } from '../common/outputs/outputs.ts';
import { tableText } from '../common/study-text.ts';

export interface ModesOptions {
  readonly urdf?: string;
  /** m/s */
  readonly speed?: number;
  readonly report?: string;
  readonly force?: boolean;
  readonly json: boolean;
}

function jsonOf({ description, speed, stable, modes, warnings, linear }: ModalAnalysis): object {
  const plain = modes.map((mode) => ({ ...mode, shape: undefined }));
  return { name: description.model.name, speed, stable, modes: plain, warnings, linear };
}

/** Returns the exit status. An unstable mode is a result like any other. */
export async function modesCommand(options: ModesOptions): Promise<number> {
  const model = loadModel(options.urdf);
  printWarnings(model.warnings);
  const outputs = new Outputs(options).claim(KINDS.modesReport, options.report);
  try {
    const analysis = await findModes(model, options.speed ?? 0);
    printWarnings(analysis.warnings);
    outputs.save(options.report, () => reportHtml(modeReport(analysis)));
    outputs.close();
    if (options.json) printJson(jsonOf(analysis));
    else console.log(`${model.name}: ${conditionsOf(analysis)}\n${tableText(modeTable(analysis))}`);
    return EXIT.success;
  } catch (error) {
    if (!(error instanceof NoSteadyState)) throw error;
    console.error(`error: ${error.message}`);
    return EXIT.failure;
  }
}
