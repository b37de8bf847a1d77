// `npm run bench`. docs/performance.md gives the method of each section.

import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { loadModel } from '../../src/disk/files.ts';
import { EXIT } from '../../src/cli/common/output.ts';
import { InputError } from '../../src/model/errors.ts';
import { ENGINE_NAMES, type EngineName } from '../../src/sim/api.ts';
import type { BenchOptions, Section } from './report.ts';
import { benchFleets } from './sections/fleets.ts';
import { benchAllocation, benchMemory } from './sections/memory.ts';
import { benchParameters } from './sections/parameters.ts';
import { benchPython } from './sections/python.ts';
import { benchRollouts } from './sections/rollouts.ts';
import { benchCars, benchThreads } from './sections/scaling.ts';
import { benchStartUp } from './sections/start-up.ts';
import { benchState } from './sections/state.ts';
import { benchCircuit, benchMujoco, benchRapier, benchWorlds } from './sections/steps.ts';
import { benchCurves, benchSweep } from './sections/studies.ts';
import { stopThreads } from './thread.ts';

/** Memory comes first, since what other sections leave behind would count as resident. */
const SECTIONS: Readonly<Record<string, Section>> = {
  memory: benchMemory,
  rapier: benchRapier,
  mujoco: benchMujoco,
  circuit: benchCircuit,
  worlds: benchWorlds,
  state: benchState,
  'start-up': benchStartUp,
  allocation: benchAllocation,
  cars: benchCars,
  threads: benchThreads,
  rollouts: benchRollouts,
  fleets: benchFleets,
  python: benchPython,
  parameters: benchParameters,
  curves: benchCurves,
  sweep: benchSweep,
  page: async () => (await import('./page.ts')).benchPage(),
};

interface Flags extends Omit<BenchOptions, 'engines'> {
  readonly engine?: EngineName;
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && Number.isFinite(seconds)) return seconds;
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

/** npm runs this in the package's folder, and keeps the user's in INIT_CWD. */
function typedPath(file: string): string {
  const { npm_lifecycle_event: script, INIT_CWD: folder = '' } = process.env;
  return resolve(script === 'bench' ? folder : '', file);
}

function fail(error: unknown): void {
  if (!(error instanceof InputError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = EXIT.badInput;
}

async function bench(chosen: readonly string[], flags: Flags): Promise<void> {
  if (!globalThis.gc) throw new InputError('start node with --expose-gc, as npm run bench does');
  const options = { ...flags, engines: flags.engine ? [flags.engine] : ENGINE_NAMES };
  const { name: car } = loadModel(options.urdf);
  const machine = `${cpus()[0]?.model ?? 'unknown processor'}, ${availableParallelism()} cores`;
  console.log(`${car}; Node ${process.versions.node}; ${machine}`);
  for (const [name, section] of Object.entries(SECTIONS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    console.error(`Measuring ${name}...`);
    // A section that cannot use this car or this machine does not stop the others.
    await section(options).then((lines) => console.log(`\n${lines.join('\n')}`), fail);
    await stopThreads();
  }
}

await new Command('npm run bench --')
  .description('Measures speed and memory. Run it on a machine that is doing nothing else.')
  .addArgument(new Argument('[sections...]', 'all by default').choices(Object.keys(SECTIONS)))
  .option('--urdf <file>', 'the car (default: the bundled buggy)', typedPath)
  .addOption(new Option('--engine <name>', 'only this one').choices(ENGINE_NAMES))
  .option('--seconds <s>', 'the least to simulate for a timing on the circuit', parseSeconds, 70)
  .option('--patience <s>', "the most to wait for an engine's hour of laps", parseSeconds, 120)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.success : EXIT.badInput))
  .action(bench)
  .parseAsync()
  .catch(fail);
