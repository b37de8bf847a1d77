import { InputError } from '../model/errors.ts';
import type { EngineName, Simulation } from '../sim/api.ts';
import { createSimulation } from '../sim/simulation.ts';
import { figureValues, type Figure, type Values } from '../study/manoeuvres/manoeuvre.ts';
import { MANOEUVRES, setUp } from '../study/manoeuvres/manoeuvres.ts';
import { freeBase } from '../vehicle/describe/free-base.ts';
import { flatWorld } from '../world/flat.ts';
import { loadModel, loadWorld, type WorldName } from './files.ts';
import { Keeper, type KeepOptions } from './log-run.ts';
import { brief, columns, printJson, printWarnings } from './output.ts';
import { SURFACE_CHOICES } from './tyre-options.ts';
import { checkReportOptions, figureTable, RunReport, type ReportOptions } from './run-report.ts';
import { tableText } from './study-text.ts';

export type ScenarioName = keyof typeof MANOEUVRES;

export interface RunOptions extends KeepOptions, ReportOptions {
  readonly seconds?: number;
  readonly urdf?: string;
  readonly freeBase?: boolean;
  readonly engine: EngineName;
  readonly world?: WorldName;
  readonly surface?: string;
  readonly json: boolean;
}

interface RunResult {
  readonly scenario: ScenarioName;
  readonly engine: EngineName;
  readonly world: string;
  readonly simulatedSeconds: number;
  /** Of the stepping alone, without loading. */
  readonly wallSeconds: number;
  /** m */
  readonly distance: number;
  /** Whether the scenario's goal was reached; false for one that has none. */
  readonly finished: boolean;
  /** Whether the car is upright at the end. */
  readonly upright: boolean;
  /** m */
  readonly maxLoopError: number;
  readonly stateHash: string;
  readonly settings: Values;
  /** Null where the run did not show one. */
  readonly figures: Readonly<Record<string, number | null>>;
}

/** Wall-clock milliseconds between lines of progress. */
const PROGRESS_INTERVAL = 5000;

/** Adds the manoeuvre's figures to `figures`, with the labels that the result does not have. */
async function simulate(
  simulation: Simulation,
  scenario: ScenarioName,
  keeper: Keeper,
  settings: Values,
  options: RunOptions,
  figures: Figure[],
): Promise<RunResult> {
  const { seconds } = options;
  const run = MANOEUVRES[scenario].start(simulation, settings);
  const report = new RunReport(scenario, simulation, options);
  const steps = Math.max(1, Math.round((seconds ?? run.defaultSeconds) / simulation.timeStep));
  const started = performance.now();
  let reported = started;
  for (let step = 0; step < steps && !run.finished() && !keeper.interrupted; step++) {
    run.drive();
    simulation.step();
    report.watch();
    if (keeper.isDue()) await keeper.attend();
    if (step % 100 === 0 && performance.now() - reported > PROGRESS_INTERVAL) {
      reported = performance.now();
      console.error(`${scenario}: ${simulation.time.toFixed(1)} s, ${run.progress().toFixed(0)} m`);
    }
  }
  const wallSeconds = (performance.now() - started) / 1000;
  const { upright, maxLoopError } = simulation.telemetry();
  figures.push(...report.finish(run, settings));
  return {
    scenario,
    engine: simulation.engine,
    world: simulation.world.name,
    simulatedSeconds: Number(simulation.time.toFixed(9)),
    wallSeconds,
    distance: run.progress(),
    finished: run.finished(),
    upright,
    maxLoopError,
    stateHash: simulation.stateHash(),
    settings,
    figures: figureValues(figures),
  };
}

function resultText(result: RunResult, figures: readonly Figure[]): string {
  const pace = (result.simulatedSeconds / result.wallSeconds).toFixed(2);
  const rows = [
    ['simulated', `${brief(result.simulatedSeconds)} s${result.finished ? ', finished' : ''}`],
    ['wall time', `${result.wallSeconds.toFixed(2)} s (${pace} × real time)`],
    ['distance', `${result.distance.toFixed(2)} m`],
    ['upright', result.upright ? 'yes' : 'no'],
    ['worst loop error', `${(result.maxLoopError * 1e6).toFixed(2)} µm`],
    ['state hash', result.stateHash],
  ];
  const settings = Object.entries(result.settings).map(([key, value]) => `, ${key} ${value}`);
  const title = `${result.scenario} (world ${result.world}, engine ${result.engine}${settings.join('')})`;
  return `${title}\n${columns(rows)}\n\n${tableText(figureTable(figures))}`.trimEnd();
}

export async function runCommand(scenario: ScenarioName, options: RunOptions): Promise<void> {
  checkReportOptions(options);
  const loaded = loadModel(options.urdf);
  const model = options.freeBase ? freeBase(loaded) : loaded;
  printWarnings(model.warnings);
  const manoeuvre = MANOEUVRES[scenario];
  const name = options.world ?? manoeuvre.world;
  const surface = SURFACE_CHOICES.get(options.surface ?? '');
  if (surface && name !== 'flat') throw new InputError('--surface needs the flat world');
  const chosen = surface ? flatWorld({ surface }) : loadWorld(name);
  const { values, world } = setUp(manoeuvre, model, options.set ?? {}, chosen);
  const simulation = await createSimulation(model, { world, engine: options.engine });
  printWarnings(simulation.vehicle.warnings);
  const keeper = new Keeper(simulation, options);
  const figures: Figure[] = [];
  // No `finally`: an engine that has crashed cannot be freed, and trying would hide the cause.
  const result = await keeper.keep(scenario, () =>
    simulate(simulation, scenario, keeper, values, options, figures),
  );
  simulation.dispose();
  if (options.json) printJson(result);
  else console.log(resultText(result, figures));
}
