#!/usr/bin/env node
import { CommanderError } from 'commander';
import { DivergenceError, InputError } from '../model/errors.ts';
import { EXIT } from './common/output.ts';
import { createProgram } from './program.ts';

/** Says what went wrong, and returns the exit status for it. */
function report(error: unknown): number {
  // Commander has already printed its help, version or complaint.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.badInput;
  if (error instanceof InputError || error instanceof DivergenceError) {
    console.error(`error: ${error.message}`);
    return error instanceof InputError ? EXIT.badInput : EXIT.failure;
  }
  if (process.env.WISHBONE_DEBUG) console.error(error);
  else console.error(`internal error: ${String(error)} (set WISHBONE_DEBUG=1 to see where)`);
  return EXIT.failure;
}

// A reader such as `head` may leave early. The run goes on, so that its exit status still holds.
process.stderr.on('error', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  console.error(`error: cannot write the output: ${error.message}`);
  process.exit(EXIT.failure);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
