// Writes a recording's log by driving it again in a second simulation, a little at a time.

import { startLog, type LogFormat } from '../../log/log.ts';
import type { Simulation } from '../../sim/api.ts';
import { createSimulation } from '../../sim/simulation.ts';
import type { LogProgress } from './protocol.ts';

/** Steps between samples: 100 Hz, as on the command line. */
const SAMPLE_STEPS = 10;
/** Samples in one go, after which other calls get their turn. */
const SLICE = 100;

/** Writes some more. Once it has given the file or thrown, it is spent. */
export type LogJob = () => Promise<LogProgress>;

export async function startLogJob(
  { model, world, engine }: Pick<Simulation, 'model' | 'world' | 'engine'>,
  recording: Uint8Array,
  format: LogFormat,
): Promise<LogJob> {
  const simulation = await createSimulation(model, { world, engine });
  const playback = simulation.replay(recording);
  const pieces: Uint8Array[] = [];
  const log = await startLog(simulation, format, (bytes) => pieces.push(bytes));

  const canSample = (): boolean => playback.position + SAMPLE_STEPS <= playback.steps;
  return async () => {
    for (let i = 0; i < SLICE && canSample(); i++) {
      playback.advance(SAMPLE_STEPS);
      await log.sample();
    }
    if (canSample()) return { share: playback.position / playback.steps };
    await log.close();
    simulation.dispose();
    return { share: 1, file: pieces };
  };
}
