// The options of every command that reads a sheet.

import { Option, type Command } from 'commander';

const DIRECTIONS = ['x', '-x', 'y', '-y', 'z', '-z'];

/** Each answers a question that a sheet may leave open. */
function sheetOptions(): Option[] {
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

export function addSheetOptions(command: Command): Command {
  for (const option of sheetOptions()) command.addOption(option);
  return command;
}
