// The arguments of `sweep`.

import { InvalidArgumentError, type Command } from 'commander';
import { addSheetOptions } from '../common/sheet-options.ts';
import type { Shard, SweepOptions } from './sweep.ts';
import { seedOption, worldOption } from '../common/world-options.ts';

const MOST_JOBS = 256;

function parseJobs(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_JOBS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_JOBS}.`);
}

function parseShard(text: string): Shard {
  const [, part, parts] = (/^(\d{1,6})\/(\d{1,6})$/.exec(text) ?? []).map(Number);
  if (part >= 1 && part <= parts) return { part, parts };
  throw new InvalidArgumentError('Write K/N with K from 1 to N, such as 2/4.');
}

export function addSweepCommand(program: Command): Command {
  const command = program
    .command('sweep')
    .description('run a grid of cases, or optimise within bounds')
    .argument('<study>', 'the study, a JSON file')
    .option('--out <dir>', "the folder of results (default: the study's name with -results)")
    .option('--jobs <n>', 'cases to run at once (default: one for each core)', parseJobs)
    .option('--shard <k/n>', 'run only the k-th of n parts of a grid', parseShard)
    .addOption(worldOption("for a study that runs, instead of its scenario's own"))
    .addOption(seedOption())
    .option('--force', 'start afresh, and replace earlier results');
  return addSheetOptions(command).action(async (file: string, options: SweepOptions) => {
    const { sweepCommand } = await import('./sweep.ts');
    process.exitCode = await sweepCommand(file, options);
  });
}
