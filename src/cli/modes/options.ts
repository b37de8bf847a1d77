// The arguments of `modes`.

import { InvalidArgumentError, type Command } from 'commander';
import { parseDecimal } from '../../urdf/element.ts';
import { forceOption, jsonOption, urdfOption } from '../common/options.ts';
import type { ModesOptions } from './modes.ts';

/** m/s */
const FASTEST = 150;

function parseSpeed(text: string): number {
  const speed = parseDecimal(text.trim());
  if (speed >= 0 && speed <= FASTEST) return speed;
  throw new InvalidArgumentError(`Give m/s, from 0 to ${FASTEST}.`);
}

export function addModesCommand(program: Command): void {
  program
    .command('modes')
    .description("print a car's or a mechanism's modes: frequency, damping and name")
    .addOption(urdfOption())
    .option('--speed <m/s>', 'straight ahead at this speed (default: at rest)', parseSpeed)
    .option('--report <file.html>', 'write a page of mode shapes and frequency responses')
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (options: ModesOptions) => {
      const { modesCommand } = await import('./modes.ts');
      process.exitCode = await modesCommand(options);
    });
}
