// What a step allocates, and whether a long drive keeps any of it.

import { TIME_STEP } from '../../../src/engine/engine.ts';
import type { EngineName } from '../../../src/sim/api.ts';
import type { Memory } from '../probes.ts';
import { figure, table, type BenchOptions } from '../report.ts';
import { ROUNDS, startFleet, stopThreads, warmUp } from '../thread.ts';

/** s simulated. */
const HOUR = 3600;
/** Bytes. */
const MEGABYTE = 1e6;
/** Readings of memory after the first. */
const READINGS = 4;

export async function benchAllocation({ urdf, engines }: BenchOptions): Promise<string[]> {
  const rows: string[][] = [];
  for (const engine of engines) {
    const row: string[] = [engine];
    for (const scenario of ['circle', 'lap'] as const) {
      const thread = await startFleet({ urdf, engine, scenario });
      const steps = ROUNDS * (await warmUp(thread));
      // Code that runs once in many steps is optimised late, and allocates until it is.
      await thread.call('advance', steps);
      const bytes = await thread.call('allocation', steps);
      row.push((bytes / steps).toFixed(2), String(steps));
      await stopThreads();
    }
    rows.push(row);
  }
  return [
    'Allocation: bytes of the JavaScript heap for a whole step, driver included',
    ...table(['', 'flat', 'over steps', 'circuit', 'over steps'], rows),
  ];
}

function kept({ heap, buffers }: Memory): number {
  return (heap + buffers) / MEGABYTE;
}

async function longDrive(engine: EngineName, options: BenchOptions): Promise<string[]> {
  const thread = await startFleet({ urdf: options.urdf, engine, scenario: 'lap' });
  const turn = await warmUp(thread);
  const readings = [await thread.call('memory')];
  const minutes = [0];
  const start = performance.now();
  let done = 0;
  for (let part = 1; part <= READINGS; part++) {
    const goal = Math.round((part * HOUR) / READINGS / TIME_STEP);
    const deadline = start + (1000 * part * options.patience) / READINGS;
    while (done < goal && performance.now() < deadline) {
      done += (await thread.call('advance', Math.min(turn, goal - done))).steps;
    }
    readings.push(await thread.call('memory'));
    minutes.push((done * TIME_STEP) / 60);
  }
  const { speed } = await thread.call('outcome');
  await stopThreads();

  const row = (name: string, key: keyof Memory): string[] => [
    name,
    ...readings.map((reading) => (reading[key] / MEGABYTE).toFixed(2)),
  ];
  const rows = [row('heap', 'heap'), row('buffers', 'buffers'), row('resident', 'resident')];
  const growth = kept(readings[READINGS]) - kept(readings[READINGS / 2]);
  const cutShort = done < Math.round(HOUR / TIME_STEP) ? '; --patience cut the hour short' : '';
  return [
    ...table([engine, ...minutes.map((value) => `${value.toFixed(1)} min`)], rows),
    `  second half: heap and buffers grew ${growth.toFixed(2)} MB; ${figure(speed)} m/s${cutShort}`,
  ];
}

export async function benchMemory(options: BenchOptions): Promise<string[]> {
  const lines = ['Memory: MB after a full collection, through an hour of laps'];
  for (const engine of options.engines) lines.push(...(await longDrive(engine, options)));
  return lines;
}
