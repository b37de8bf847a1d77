// The arguments. Each command is imported when it runs, so that none pays for another's start-up.

import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { ENGINE_NAMES, type EngineName } from '../sim/api.ts';
import { SCENARIOS } from '../sim/scenarios.ts';
import { parseDecimal } from '../urdf/element.ts';
import { packageVersion, WORLD_NAMES } from './files.ts';
import type { InspectOptions, JointSetting } from './inspect.ts';
import type { RunOptions, ScenarioName } from './run.ts';

interface TopOptions {
  readonly validate?: boolean;
  readonly only?: string;
  readonly urdf?: string;
  readonly engine: EngineName;
  readonly json: boolean;
}

function parseSeconds(text: string): number {
  const seconds = parseDecimal(text);
  if (seconds > 0 && Number.isFinite(seconds)) return seconds;
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

function addSetting(text: string, earlier: JointSetting[] = []): JointSetting[] {
  const equals = text.lastIndexOf('=');
  const value = parseDecimal(text.slice(equals + 1).trim());
  if (equals < 1 || !Number.isFinite(value)) {
    throw new InvalidArgumentError('Write JOINT=VALUE, in radians or metres, such as knee=0.5.');
  }
  return [...earlier, { joint: text.slice(0, equals), value }];
}

function urdfOption(): Option {
  return new Option('--urdf <file>', 'the car (default: the bundled buggy)');
}

function engineOption(): Option {
  return new Option('--engine <name>', 'the solver').choices(ENGINE_NAMES).default('rapier');
}

function jsonOption(): Option {
  return new Option('--json', 'print one JSON document').default(false);
}

/** Options may also come before a command's name, as long as that command has them. */
function passOptionsOn(program: Command, command: Command): void {
  for (const option of program.options) {
    const key = option.attributeName();
    if (program.getOptionValueSource(key) !== 'cli') continue;
    if (!command.options.some((own) => own.long === option.long)) {
      program.error(`error: ${option.long} does not apply to ${command.name()}`);
    }
    command.setOptionValueWithSource(key, program.getOptionValue(key), 'cli');
  }
}

async function runTopLevel(options: TopOptions, program: Command): Promise<void> {
  if (program.args.length > 0) {
    const names = program.commands.map((command) => command.name()).join(', ');
    program.error(`error: unknown command '${program.args[0]}'; the commands are ${names}`);
  }
  if (options.validate) {
    const { validateCommand } = await import('./validate.ts');
    process.exitCode = await validateCommand(options);
    return;
  }
  const stray = Object.keys(options).find((key) => program.getOptionValueSource(key) === 'cli');
  if (stray) program.error(`error: --${stray} needs --validate or a command`);
  program.outputHelp();
}

export function createProgram(): Command {
  const program = new Command('wishbone')
    .description('A multibody vehicle simulator: one URDF with closed loops, stepped at 1 kHz.')
    .version(packageVersion())
    .exitOverride()
    .enablePositionalOptions()
    .showHelpAfterError('(--help lists the commands and options)')
    .option('--validate', 'check the simulation against independent predictions')
    .option('--only <groups>', 'with --validate: some of statics,heave,steering,cornering,lap')
    .addOption(urdfOption())
    .addOption(engineOption())
    .addOption(jsonOption())
    .helpCommand(true)
    .hook('preSubcommand', passOptionsOn)
    .action(runTopLevel);

  program
    .command('inspect')
    .description('print what was understood of a URDF')
    .argument('<file>', 'the URDF')
    .option('--set <joint=value>', 'hold a joint, in rad or m; may be repeated', addSetting)
    .addOption(jsonOption())
    .action(async (file: string, options: InspectOptions) => {
      const { inspectCommand } = await import('./inspect.ts');
      inspectCommand(file, options);
    });

  const scenarios = Object.entries(SCENARIOS).map(
    ([name, { description, world }]) => `  ${name.padEnd(8)}${description} (${world})`,
  );
  program
    .command('run')
    .description('simulate a scenario and print its result')
    .addArgument(new Argument('<scenario>', 'what to simulate').choices(Object.keys(SCENARIOS)))
    .option('--seconds <s>', "how long to simulate (default: the scenario's own)", parseSeconds)
    .addOption(urdfOption())
    .addOption(engineOption())
    .addOption(new Option('--world <name>', "instead of the scenario's own").choices(WORLD_NAMES))
    .addOption(jsonOption())
    .addHelpText('after', `\nScenarios:\n${scenarios.join('\n')}`)
    .action(async (scenario: ScenarioName, options: RunOptions) => {
      const { runCommand } = await import('./run.ts');
      await runCommand(scenario, options);
    });

  // Set last, or the commands would inherit it. A stray word then reaches `runTopLevel`.
  return program.allowExcessArguments();
}
