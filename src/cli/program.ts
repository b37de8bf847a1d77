// The arguments. Each command is imported when it runs, so that none pays for another's start-up.

import { Command, InvalidArgumentError, Option } from 'commander';
import { parseDecimal } from '../urdf/element.ts';
import {
  engineOption,
  forceOption,
  freeBaseOption,
  jsonOption,
  urdfOption,
} from './common/options.ts';
import { addDesignCommand } from './design/options.ts';
import type { ExportOptions } from './export/export.ts';
import { packageVersion, setFileOptions } from '../disk/files.ts';
import type { GymOptions } from './gym/gym.ts';
import type { InspectOptions } from './inspect/inspect.ts';
import type { JointSetting } from './inspect/inspection.ts';
import { addModesCommand } from './modes/options.ts';
import { addRecordingCommands } from './replay/options.ts';
import { sceneOptions, screenshotOptions, serveOptions } from './serve/options.ts';
import { addRunCommand } from './run/options.ts';
import type { ScreenshotOptions } from './screenshot/screenshot.ts';
import type { ServeOptions } from './serve/serve.ts';
import { addCurvesCommand } from './curves/options.ts';
import { addSweepCommand } from './sweep/options.ts';
import { addTyreCommand } from './tyre/options.ts';
import { chooseRaceEngine, seedOption, worldOption } from './common/world-options.ts';

/** What the program does when it is given no command. */
type Mode = 'driving' | '--screenshot' | '--validate';

/** The options under each of these headings of the help apply to these modes only. */
const GROUPS: Record<string, { readonly modes: Mode[]; options(): Option[] }> = {
  'Driving in the browser (the default):': { modes: ['driving'], options: serveOptions },
  'Screenshots:': { modes: ['--screenshot'], options: screenshotOptions },
  'Driving and screenshots:': { modes: ['driving', '--screenshot'], options: sceneOptions },
  'Checks:': { modes: ['--validate'], options: validateOptions },
};

interface TopOptions extends ServeOptions, ScreenshotOptions {
  readonly screenshot?: string;
  readonly validate?: boolean;
  readonly only?: string;
}

function addSetting(text: string, earlier: JointSetting[] = []): JointSetting[] {
  const equals = text.lastIndexOf('=');
  const value = parseDecimal(text.slice(equals + 1).trim());
  if (equals < 1 || !Number.isFinite(value)) {
    throw new InvalidArgumentError('Write JOINT=VALUE, in radians or metres, such as knee=0.5.');
  }
  return [...earlier, { joint: text.slice(0, equals), value }];
}

/** Takes ROS's `NAME:=VALUE` too. */
function addPair(text: string, earlier?: Map<string, string>): Map<string, string> {
  const [, name, value] = /^([^=]*[^=:]):?=([^]*)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write a name, then =, then its value.');
  return new Map(earlier).set(name, value);
}

/** For every command that reads a URDF. */
function addFileOptions(command: Command): void {
  command
    .option('--arg <name=value>', 'an argument of a xacro file; may be repeated', addPair)
    .option('--package <name=dir>', "a ROS package's folder; may be repeated", addPair);
}

function validateOptions(): Option[] {
  return [
    new Option('--validate', 'check the simulation against independent predictions'),
    new Option(
      '--only <groups>',
      'some of statics,heave,steering,cornering,roll,understeer,braking,power,soil,lap',
    ),
    freeBaseOption(),
  ];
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

function modeOf({ validate, screenshot }: TopOptions): Mode {
  if (validate) return '--validate';
  return screenshot === undefined ? 'driving' : '--screenshot';
}

function refuseStrayOptions(program: Command, mode: Mode): void {
  for (const option of program.options) {
    if (program.getOptionValueSource(option.attributeName()) !== 'cli') continue;
    const modes = GROUPS[option.helpGroupHeading ?? '']?.modes;
    if (!modes || modes.includes(mode)) continue;
    const fault = mode === 'driving' ? `needs ${modes[0]}` : `does not apply to ${mode}`;
    program.error(`error: ${option.long} ${fault}`);
  }
}

async function runTopLevel(options: TopOptions, program: Command): Promise<void> {
  if (program.args.length > 0) {
    const names = program.commands.map((command) => command.name()).join(', ');
    program.error(`error: unknown command '${program.args[0]}'; the commands are ${names}`);
  }
  const mode = modeOf(options);
  refuseStrayOptions(program, mode);
  if (mode === '--validate') {
    const { validateCommand } = await import('./validate/validate.ts');
    process.exitCode = await validateCommand(options);
  } else if (options.screenshot !== undefined) {
    if (options.view && options.view.length !== 5) {
      program.error('error: --view needs five numbers: X Y Z YAW PITCH');
    }
    const { screenshotCommand } = await import('./screenshot/screenshot.ts');
    await screenshotCommand(options.screenshot, options);
  } else {
    const { serveCommand } = await import('./serve/serve.ts');
    await serveCommand(options);
  }
}

export function createProgram(): Command {
  const program = new Command('wishbone')
    .description('A multibody vehicle simulator: one URDF with closed loops, stepped at 1 kHz.')
    .version(packageVersion())
    .exitOverride()
    .enablePositionalOptions()
    .showHelpAfterError('(--help lists the commands and options)')
    .addOption(urdfOption())
    .addOption(engineOption())
    .addOption(worldOption('where to drive (default: circuit)'))
    .addOption(seedOption())
    .addOption(jsonOption())
    .helpCommand(true)
    .hook('preSubcommand', passOptionsOn)
    .hook('preAction', (_, command) => setFileOptions(command.opts()))
    .hook('preAction', (_, command) => chooseRaceEngine(command))
    .action(runTopLevel);
  for (const [heading, group] of Object.entries(GROUPS)) {
    for (const option of group.options()) program.addOption(option.helpGroup(heading));
  }

  program
    .command('inspect')
    .description('print what was understood of a URDF')
    .argument('<file>', 'the URDF')
    .option('--set <joint=value>', 'hold a joint, in rad or m; may be repeated', addSetting)
    .addOption(freeBaseOption())
    .addOption(jsonOption())
    .action(async (file: string, options: InspectOptions) => {
      const { inspectCommand } = await import('./inspect/inspect.ts');
      inspectCommand(file, options);
    });

  addRunCommand(program);

  program
    .command('export')
    .description('write a URDF for another simulator')
    .argument('<file>', 'the URDF')
    .addOption(
      new Option('--to <format>', 'mjcf is for MuJoCo; urdf is plain URDF')
        .choices(['mjcf', 'urdf'])
        .makeOptionMandatory(),
    )
    .requiredOption('--out <file>', 'the file to write')
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (file: string, options: ExportOptions) => {
      const { exportCommand } = await import('./export/export.ts');
      exportCommand(file, options);
    });

  program
    .command('gym')
    .description('serve a training environment to the Python client, on standard input and output')
    .addOption(urdfOption())
    .action(async (options: GymOptions) => {
      const { gymCommand } = await import('./gym/gym.ts');
      await gymCommand(options);
    });

  addDesignCommand(program, jsonOption());
  addFileOptions(addCurvesCommand(program).addOption(jsonOption()));
  addFileOptions(addSweepCommand(program).addOption(jsonOption()));
  addModesCommand(program);

  addRecordingCommands(program).addOption(jsonOption());
  addTyreCommand(program).addOption(jsonOption());

  for (const command of [program, ...program.commands]) {
    const takesUrdf = command.options.some(({ long }) => long === '--urdf');
    if (takesUrdf || ['inspect', 'export', 'tyre'].includes(command.name()))
      addFileOptions(command);
  }

  // Set last, or the commands would inherit it. A stray word then reaches `runTopLevel`.
  return program.allowExcessArguments();
}
