// `--log`: a log streamed to a file.

import { extname } from 'node:path';
import { LOG_FORMATS, startLog, type Log, type LogFormat } from '../../log/log.ts';
import { InputError } from '../../model/errors.ts';
import type { Simulation } from '../../sim/api.ts';
import { KINDS } from './outputs/kinds.ts';
import type { Outputs } from './outputs/outputs.ts';

export interface LogFile extends Pick<Log, 'sample'> {
  /** A run that never began leaves an earlier log as it was. */
  close(began: boolean): Promise<void>;
}

function formatOf(file: string): LogFormat {
  const format = LOG_FORMATS.find((name) => extname(file).toLowerCase() === `.${name}`);
  if (!format) throw new InputError("a log's name must end in .csv or .mcap", { file });
  return format;
}

export function claimLog(outputs: Outputs, file: string): void {
  outputs.claim(KINDS[`${formatOf(file)}Log`], file);
}

export async function openLog(
  simulation: Simulation,
  outputs: Outputs,
  file: string,
): Promise<LogFile> {
  // Straight to the system, so that a kill loses nothing that the format has let go of.
  const stream = outputs.stream(file);
  const log = await startLog(simulation, formatOf(file), stream.write);
  return {
    sample() {
      stream.publish();
      return log.sample();
    },
    async close(began) {
      await log.close();
      if (began) stream.publish();
      stream.close();
    },
  };
}
