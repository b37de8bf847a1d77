// The arguments of logs, recordings and `replay`.

import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseDecimal } from '../../urdf/element.ts';
import { forceOption } from '../common/options.ts';
import type { ReplayCommandOptions } from './replay.ts';
import { seedOption } from '../common/world-options.ts';

function parseRate(text: string): number {
  const rate = parseDecimal(text);
  if (rate > 0 && Number.isFinite(rate)) return rate;
  throw new InvalidArgumentError('Give a rate above 0, such as 50 or 200.');
}

function addLogOptions(command: Command): Command {
  return command
    .option('--log <file>', 'write telemetry to FILE.csv or FILE.mcap')
    .option('--log-rate <hz>', 'samples in a second of the log (default: 100)', parseRate);
}

/** Returns the command `replay`. */
export function addRecordingCommands(program: Command): Command {
  const run = program.commands.find((command) => command.name() === 'run')!;
  addLogOptions(run).option('--record <file>', 'keep the inputs, for `replay`');
  return addLogOptions(program.command('replay'))
    .description('play a recording again, and say whether it runs as it did')
    .argument('<file>', 'the recording')
    .addOption(new Option('--urdf <file>', 'play its inputs on this car instead'))
    .option('--follow', 'keep the car of --urdf on the recorded path')
    .addOption(seedOption("the world's seed, if the recording does not say"))
    .addOption(forceOption())
    .action(async (file: string, options: ReplayCommandOptions) => {
      const { replayCommand } = await import('./replay.ts');
      process.exitCode = await replayCommand(file, options);
    });
}
