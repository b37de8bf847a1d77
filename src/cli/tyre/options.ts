import { InvalidArgumentError, type Command } from 'commander';
import { parseDecimal } from '../../urdf/element.ts';
import { forceOption } from '../common/options.ts';
import type { TyreOptions } from './tyre.ts';
import { FIRM_SURFACES, surfaceOption } from '../common/world-options.ts';

function between(least: number, most: number, what: string): (text: string) => number {
  return (text) => {
    const value = parseDecimal(text.trim());
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give ${what} from ${least} to ${most}.`);
  };
}

export function addTyreCommand(program: Command): Command {
  return program
    .command('tyre')
    .description("print a tyre's steady forces, and plot its curves")
    .argument('<file>', 'a PAC2002 or MF 5.2 .tir file, or a URDF')
    .option(
      '--load <N>',
      "the vertical load (default: the tyre's nominal load)",
      between(0, 1e7, 'newtons'),
    )
    .option(
      '--slip-ratio <K>',
      'positive when driving; -1 is locked',
      between(-100, 100, 'a ratio'),
      0,
    )
    .option(
      '--slip-angle <deg>',
      'positive when sliding to the left',
      between(-90, 90, 'degrees'),
      0,
    )
    .option('--camber <deg>', 'positive with the top to the right', between(-90, 90, 'degrees'), 0)
    .option('--wheel <label>', "which of a URDF's wheels, such as rl (default: the first)")
    .addOption(surfaceOption('the ground (default: tarmac)', FIRM_SURFACES))
    .option('--plot <file.svg>', 'draw the curves through this point')
    .addOption(forceOption())
    .action(async (file: string, options: TyreOptions) => {
      const { tyreCommand } = await import('./tyre.ts');
      tyreCommand(file, options);
    });
}
