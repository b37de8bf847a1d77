// The arguments of `curves` and `sweep`.

import { InvalidArgumentError, type Command } from 'commander';
import { TRAVEL_FORM, travelsOf } from '../study/curves/ranges.ts';
import { parseDecimal } from '../urdf/element.ts';
import { forceOption } from './common-options.ts';
import type { CurvesOptions } from './curves.ts';
import { sheetOptions } from './design-options.ts';
import type { Shard, SweepOptions } from './sweep.ts';
import { seedOption, worldOption } from './world-options.ts';

const MOST_JOBS = 256;

function parseTravel(text: string): number[] {
  const travels = travelsOf(text.split(':').map((part) => parseDecimal(part.trim())));
  if (travels) return travels;
  throw new InvalidArgumentError(`Give ${TRAVEL_FORM}, such as --travel=-80:80:10.`);
}

/** From mm to m. */
function millimetres(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = parseDecimal(text.trim());
    if (value >= least && value <= most) return value / 1000;
    throw new InvalidArgumentError(`Give millimetres, from ${least} to ${most}.`);
  };
}

function parseJobs(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_JOBS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_JOBS}.`);
}

function parseShard(text: string): Shard {
  const [, part, parts] = (/^(\d{1,6})\/(\d{1,6})$/.exec(text) ?? []).map(Number);
  if (part >= 1 && part <= parts) return { part, parts };
  throw new InvalidArgumentError('Write K/N with K from 1 to N, such as 2/4.');
}

function addSheetOptions(command: Command): Command {
  for (const option of sheetOptions()) command.addOption(option);
  return command;
}

export function addCurvesCommand(program: Command): Command {
  const command = program
    .command('curves')
    .description("print and plot a suspension's geometry over bump, roll and steer")
    .argument('<files...>', 'a sheet or a URDF, and any others to lay over it')
    .option('--corner <label>', 'such as fl or rr (default: the first)')
    .option('--travel <min:max:step>', 'mm (default: from stop to stop)', parseTravel)
    .option('--rack <mm>', 'hold the rack this far to the left', millimetres(-10_000, 10_000))
    .option('--tyre-radius <mm>', "instead of the file's", millimetres(5, 5000))
    .option('--csv <file>', 'write every row')
    .option('--report <file.html>', 'write a page of plots')
    .addOption(forceOption());
  return addSheetOptions(command).action(async (files: string[], options: CurvesOptions) => {
    const { curvesCommand } = await import('./curves.ts');
    curvesCommand(files, options);
  });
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
