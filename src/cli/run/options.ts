// The arguments of `run`.

import { Argument, InvalidArgumentError, type Command } from 'commander';
import type { Values } from '../../study/manoeuvres/manoeuvre.ts';
import { MANOEUVRES } from '../../study/manoeuvres/manoeuvres.ts';
import { parseDecimal } from '../../urdf/element.ts';
import {
  engineOption,
  forceOption,
  freeBaseOption,
  jsonOption,
  urdfOption,
} from '../common/options.ts';
import { columns } from '../common/output.ts';
import type { RunOptions, ScenarioName } from './run.ts';
import {
  ALL_SURFACES,
  opponentsOption,
  seedOption,
  surfaceOption,
  worldOption,
} from '../common/world-options.ts';

function parseSeconds(text: string): number {
  const seconds = parseDecimal(text);
  if (seconds > 0 && Number.isFinite(seconds)) return seconds;
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

function addValue(text: string, earlier: Values = {}): Values {
  const equals = text.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write NAME=VALUE, such as speed=20.');
  return { ...earlier, [text.slice(0, equals)]: text.slice(equals + 1) };
}

function addManoeuvreOptions(run: Command): void {
  const rows = Object.entries(MANOEUVRES).flatMap(([name, { description, world, settings }]) => [
    [name, `${description}${world === 'flat' ? '' : ` (${world})`}`],
    ...Object.entries(settings).map(([key, setting]) => {
      const form = 'choices' in setting ? setting.choices.join('|') : setting.unit;
      return ['', `  ${key}: ${setting.about}${form && ` (${form})`}`];
    }),
  ]);
  run
    .option('--set <name=value>', "one of the scenario's settings; may be repeated", addValue)
    .option('--report <file.html>', 'write a page of figures and plots')
    .option('--csv <file>', 'write the history behind those plots')
    .option(
      '--loads <file.csv>',
      "write each part's loads at each mount's peak; takes the exact engine",
    )
    .option('--joint-forces <file.csv>', "write each joint's force over time; likewise")
    .addOption(forceOption())
    .addHelpText('after', `\nScenarios, and their settings:\n${columns(rows)}`)
    .hook('preAction', (command) => {
      const { loads, jointForces, seed, set } = command.opts();
      const random = 'seed' in MANOEUVRES[command.args[0]].settings;
      if (random && seed !== undefined) command.setOptionValue('set', { seed, ...set });
      const unchosen = command.opts().engine === undefined;
      if (unchosen && (loads ?? jointForces) !== undefined)
        command.setOptionValue('engine', 'exact');
    });
}

export function addRunCommand(program: Command): void {
  const run = program
    .command('run')
    .description('simulate a scenario and print its result')
    .addArgument(new Argument('<scenario>', 'what to simulate').choices(Object.keys(MANOEUVRES)))
    .option('--seconds <s>', "how long to simulate (default: the scenario's own)", parseSeconds)
    .addOption(urdfOption())
    .addOption(freeBaseOption())
    .addOption(engineOption())
    .option('--time-step <s>', 'of the exact engine (default: 0.001)', parseSeconds)
    .addOption(worldOption("instead of the scenario's own"))
    .addOption(seedOption('of the world, or of a scenario that is random'))
    .addOption(opponentsOption())
    .addOption(surfaceOption('what the flat world is made of (default: tarmac)', ALL_SURFACES))
    .addOption(jsonOption())
    .action(async (scenario: ScenarioName, options: RunOptions) => {
      const { runCommand } = await import('./run.ts');
      await runCommand(scenario, options);
    });
  addManoeuvreOptions(run);
}
