// Instruments that look at the thread in which they run.

import { GCProfiler, getHeapStatistics } from 'node:v8';
import { loadModel } from '../../src/disk/files.ts';
import { TIME_STEP, type EngineName } from '../../src/engine/engine.ts';
import { loadRapier } from '../../src/engine/rapier/library.ts';
import { createSimulation } from '../../src/sim/simulation.ts';
import { describeVehicle } from '../../src/vehicle/describe/describe.ts';

/**
 * From now on, times every step that Rapier's own pipeline takes in this thread. The function that
 * is returned gives the ms so far. The short steps that launch a rebuilt world are left out.
 */
export async function watchRapier(): Promise<() => number> {
  const pipeline = new (await loadRapier()).PhysicsPipeline();
  const prototype: typeof pipeline.raw = Object.getPrototypeOf(pipeline.raw);
  pipeline.free();
  const { step } = prototype;
  let milliseconds = 0;
  prototype.step = function (...parameters): void {
    const start = performance.now();
    step.apply(this, parameters);
    const taken = performance.now() - start;
    if (parameters[1].dt > TIME_STEP / 2) milliseconds += taken;
  };
  return () => milliseconds;
}

/** Bytes that `work` allocates: the heap's growth, plus what was collected meanwhile. */
export function allocatedBy(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  let bytes = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes;
}

/** Bytes, after a full collection. */
export interface Memory {
  readonly heap: number;
  /** Array buffers and the memories of WebAssembly. */
  readonly buffers: number;
  /** Of the whole process. */
  readonly resident: number;
}

export function memoryInUse(): Memory {
  // Buffers that one collection finds dead are counted until the next.
  gc!();
  gc!();
  const { heapUsed, external, rss } = process.memoryUsage();
  return { heap: heapUsed, buffers: external, resident: rss };
}

/** ms */
export interface StartUp {
  readonly read: number;
  /** Finding wheels and steering, which every engine's first car would otherwise pay for cold. */
  readonly describe: number;
  readonly firstCar: number;
  readonly secondCar: number;
  readonly firstSecond: number;
}

/** Only true of a thread that has done nothing yet. */
export async function timeStartUp(engine: EngineName, urdf?: string): Promise<StartUp> {
  let last = performance.now();
  const split = (): number => {
    const start = last;
    last = performance.now();
    return last - start;
  };
  const model = loadModel(urdf);
  const read = split();
  describeVehicle(model);
  const describe = split();
  const car = await createSimulation(model, { engine });
  const firstCar = split();
  await createSimulation(model, { engine });
  const secondCar = split();
  car.step(Math.round(1 / TIME_STEP));
  return { read, describe, firstCar, secondCar, firstSecond: split() };
}
