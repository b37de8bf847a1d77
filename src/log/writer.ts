import type { Pose } from '../math/pose.ts';
import type { LogCell } from './columns.ts';

/** Takes the next bytes of the file, which are its own to keep. */
export type Sink = (bytes: Uint8Array) => unknown;

export interface LogRow {
  /** s */
  readonly time: number;
  readonly cells: readonly LogCell[];
  /** The vehicle frame in the world. */
  readonly pose: Pose;
  /** Of each link, in the world. Empty for a format that has no use for them. */
  readonly links: readonly Pose[];
}

/** One format. Each call must have finished before the next is made. */
export interface LogWriter {
  add(row: LogRow): Promise<void>;
  end(): Promise<void>;
}
