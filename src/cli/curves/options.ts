// The arguments of `curves`.

import { InvalidArgumentError, type Command } from 'commander';
import { TRAVEL_FORM, travelsOf } from '../../study/curves/ranges.ts';
import { parseDecimal } from '../../urdf/element.ts';
import { forceOption } from '../common/options.ts';
import type { CurvesOptions } from './curves.ts';
import { addSheetOptions } from '../common/sheet-options.ts';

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
