// Streams a run as CSV or MCAP, in Node or in a browser. docs/logs.md describes both.

import { InputError } from '../model/errors.ts';
import type { Simulation } from '../sim/api.ts';
import type { Input } from '../vehicle/input.ts';
import { cellsOf } from './columns.ts';
import { startCsv } from './csv.ts';
import type { LogRow, Sink } from './writer.ts';

export const LOG_FORMATS = ['csv', 'mcap'] as const;
export type LogFormat = (typeof LOG_FORMATS)[number];

/** A simulation, or a stand-in that answers from stored frames. */
export interface LogSubject extends Pick<
  Simulation,
  'model' | 'vehicle' | 'telemetry' | 'linkPoses'
> {
  readonly controls?: Readonly<Input>;
}

export interface Log {
  /** Adds the present instant. Await it, or what is not yet written piles up in memory. */
  sample(): Promise<void>;
  /** Writes the rest. */
  close(): Promise<void>;
}

/** `write` is given the file's bytes in order. If it returns a promise, that is awaited. */
export async function startLog(subject: LogSubject, format: LogFormat, write: Sink): Promise<Log> {
  if (!LOG_FORMATS.includes(format)) {
    throw new InputError(`a log's format is ${LOG_FORMATS.join(' or ')}, not "${format}"`);
  }
  const { model, vehicle } = subject;
  const turns = (joint: number): boolean => model.joints[joint].type !== 'prismatic';
  function read(): LogRow {
    const telemetry = subject.telemetry();
    const cells = cellsOf({ telemetry, input: subject.controls }, vehicle, turns);
    const links = format === 'mcap' ? subject.linkPoses() : [];
    return { time: telemetry.time, cells, pose: telemetry.pose, links };
  }

  const start = format === 'csv' ? startCsv : (await import('./mcap.ts')).startMcap;
  const writer = await start(read().cells, write, model);
  let written = Promise.resolve();
  let closed = false;
  return {
    sample() {
      if (closed) throw new InputError('this log has been closed');
      const row = read();
      written = written.then(() => writer.add(row));
      return written;
    },
    close() {
      if (!closed) written = written.then(() => writer.end());
      closed = true;
      return written;
    },
  };
}
