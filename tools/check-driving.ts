// Drives every wheeled file of a corpus of real URDFs through half of the `circle` scenario's turn.
// The corpus's facts.json lists the files. Usage: tsx tools/check-driving.ts FOLDER [ENGINE]...

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '../src/disk/files.ts';
import { DivergenceError, InputError } from '../src/model/errors.ts';
import type { Model } from '../src/model/model.ts';
import { ENGINE_NAMES, type EngineName } from '../src/sim/api.ts';
import { createSimulation } from '../src/sim/simulation.ts';
import { driveHalfTurn } from '../src/sim/testing/half-turn.ts';
import { freeBase } from '../src/vehicle/describe/free-base.ts';
import { asVehicle } from '../src/vehicle/describe/mechanism.ts';

interface Facts {
  /** kg */
  readonly mass: number;
  /** For a xacro file: the URDF that the xacro program made of it. */
  readonly expanded?: string;
}

/** Of the commanded speed and curvature, at the end of the half turn. */
const SPEED_TOLERANCE = 0.02;
const CURVATURE_TOLERANCE = 0.05;

function report(passed: boolean, file: string, text: string): boolean {
  console.log(`${passed ? 'ok  ' : 'FAIL'} ${file}: ${text}`);
  return passed;
}

async function drives(file: string, model: Model, engine: EngineName): Promise<boolean> {
  const simulation = await createSimulation(model, { engine });
  const { commanded, speed, curvature, turned, upright } = driveHalfTurn(simulation);
  const figures = [
    engine,
    `${((180 * turned) / Math.PI).toFixed(0)}° in ${simulation.time.toFixed(1)} s`,
    `${speed.toFixed(3)} of ${commanded.speed.toFixed(3)} m/s`,
    `radius ${(1 / curvature).toFixed(2)} of ${(1 / commanded.curvature).toFixed(2)} m`,
    upright ? 'upright' : 'overturned',
  ];
  simulation.dispose();
  const passed =
    upright &&
    turned >= Math.PI &&
    Math.abs(speed / commanded.speed - 1) <= SPEED_TOLERANCE &&
    Math.abs(curvature / commanded.curvature - 1) <= CURVATURE_TOLERANCE;
  return report(passed, file, figures.join(', '));
}

async function checkFile(file: string, path: string, engines: EngineName[]): Promise<boolean> {
  try {
    const model = freeBase(loadModel(path));
    if (!asVehicle(model).vehicle) {
      console.log(`--   ${file}: no wheels`);
      return true;
    }
    let passed = true;
    for (const engine of engines) passed = (await drives(file, model, engine)) && passed;
    return passed;
  } catch (error) {
    if (!(error instanceof InputError || error instanceof DivergenceError)) throw error;
    return report(false, file, error.message);
  }
}

async function checkCorpus(folder: string, engines: EngineName[]): Promise<boolean> {
  const all: Record<string, Facts> = JSON.parse(readFileSync(join(folder, 'facts.json'), 'utf8'));
  let passed = true;
  for (const [file, { mass, expanded }] of Object.entries(all)) {
    if (mass === 0) console.log(`--   ${file}: no mass`);
    else passed = (await checkFile(file, join(folder, expanded ?? file), engines)) && passed;
  }
  return passed;
}

const [corpus, ...named] = process.argv.slice(2);
const engines = ENGINE_NAMES.filter((name) => named.length === 0 || named.includes(name));
if (corpus && engines.length >= named.length) {
  process.exitCode = (await checkCorpus(corpus, engines)) ? 0 : 1;
} else {
  console.error(`Usage: tsx tools/check-driving.ts FOLDER [${ENGINE_NAMES.join('|')}]...`);
  process.exitCode = 2;
}
