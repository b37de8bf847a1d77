// The arguments of `design`, and the options of every command that reads a sheet.

import { Option, type Command } from 'commander';
import { forceOption } from './common-options.ts';
import type { DesignOptions } from './design.ts';

const DIRECTIONS = ['x', '-x', 'y', '-y', 'z', '-z'];

/** Each answers a question that a sheet may leave open. */
export function sheetOptions(): Option[] {
  return [
    new Option('--units <unit>', "of the sheet's lengths").choices(['mm', 'cm', 'm', 'in']),
    new Option('--forward <axis>', "the sheet's axis that points forward").choices(DIRECTIONS),
    new Option('--up <axis>', "the sheet's axis that points up").choices(DIRECTIONS),
    new Option('--decimal <mark>', 'how to read a number such as 1,234').choices([
      'point',
      'comma',
    ]),
    new Option('--tab <name>', 'the one worksheet to read (default: all)'),
  ];
}

export function addDesignCommand(program: Command, json: Option): void {
  const command = program
    .command('design')
    .description('make a car from a sheet of hardpoints')
    .argument('<sheet>', 'CSV or xlsx, or a whole table in JSON')
    .option('--out <dir>', 'the folder for the URDF and its meshes; without it, nothing is written')
    .addOption(forceOption())
    .option(
      '--set <name=value>',
      'change a setting or a coordinate, such as "total mass=260 kg"; may be repeated',
      (text: string, earlier: string[] = []) => [...earlier, text],
    )
    .option('--save <file.csv>', 'write the design back as a sheet, with all that was assumed')
    .action(async (sheet: string, options: DesignOptions) => {
      const { designCommand } = await import('./design.ts');
      designCommand(sheet, options);
    });
  for (const option of [...sheetOptions(), json]) command.addOption(option);
}
