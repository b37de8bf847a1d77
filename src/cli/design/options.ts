// The arguments of `design`.

import type { Command, Option } from 'commander';
import { forceOption } from '../common/options.ts';
import type { DesignOptions } from './design.ts';
import { addSheetOptions } from '../common/sheet-options.ts';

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
  addSheetOptions(command).addOption(json);
}
