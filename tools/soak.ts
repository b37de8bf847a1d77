// Seeded random driving on each surface and engine. `npm run soak -- --help` gives the options.

import { Command, InvalidArgumentError, Option } from 'commander';
import { loadModel } from '../src/disk/files.ts';
import { ALL_SURFACES, surfaceOption } from '../src/cli/common/world-options.ts';
import { DivergenceError, InputError, type EngineName } from '../src/index.ts';
import { ENGINE_NAMES } from '../src/sim/api.ts';
import { soak, type Soak } from './soak/drive.ts';

interface Options {
  readonly seconds: number;
  readonly seed: number;
  readonly engine?: EngineName;
  readonly surface?: string;
  readonly urdf?: string;
}

function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 1.');
}

/** Prints its line, and returns true if it passed. */
async function report(run: Soak): Promise<boolean> {
  const title = `${run.engine.padEnd(7)} ${run.surface.name.padEnd(12)}`;
  try {
    const { rise, allowed, distance, fastest, fault } = await soak(run);
    const driven = `${distance.toFixed(0)} m at up to ${fastest.toFixed(0)} m/s`;
    const energy = `energy rose by at most ${rise.toFixed(0)} J of ${allowed.toFixed(0)} allowed`;
    console.log(`${title} ${fault ? `FAIL: ${fault}` : 'pass'}; ${driven}; ${energy}`);
    return !fault;
  } catch (error) {
    if (!(error instanceof DivergenceError)) throw error;
    console.log(`${title} FAIL: ${error.message}`);
    return false;
  }
}

const options = new Command('npm run soak --')
  .option('--seconds <s>', 'simulated on each surface and engine', wholeNumber, 600)
  .option('--seed <n>', 'of the inputs', wholeNumber, 1)
  .addOption(new Option('--engine <name>', 'only this one').choices(ENGINE_NAMES))
  .addOption(surfaceOption('only this one', ALL_SURFACES))
  .option('--urdf <file>', 'another car')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<Options>();

try {
  const { seconds, seed } = options;
  const model = loadModel(options.urdf);
  const surfaces = options.surface
    ? [ALL_SURFACES.get(options.surface)!]
    : [...ALL_SURFACES.values()];
  for (const engine of options.engine ? [options.engine] : ENGINE_NAMES.toReversed()) {
    for (const surface of surfaces) {
      if (!(await report({ model, engine, surface, seconds, seed }))) process.exitCode = 1;
    }
  }
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
