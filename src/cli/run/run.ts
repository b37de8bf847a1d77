import { TIME_STEP } from '../../engine/engine.ts';
import { InputError } from '../../model/errors.ts';
import { createRace, type Race, type Standing } from '../../race/race.ts';
import type { EngineName, Simulation } from '../../sim/api.ts';
import { createSimulation } from '../../sim/simulation.ts';
import type { Strike } from '../../study/loads/strike.ts';
import { strikeTable } from '../../study/loads/strikes.ts';
import { faultsOf } from '../../study/manoeuvres/findings.ts';
import { figureValues, type Figure, type Values } from '../../study/manoeuvres/manoeuvre.ts';
import { MANOEUVRES, setUp } from '../../study/manoeuvres/manoeuvres.ts';
import { freeBase } from '../../vehicle/describe/free-base.ts';
import { flatWorld } from '../../world/flat.ts';
import { loadModel, loadWorld } from '../../disk/files.ts';
import { Keeper, seedOf, type KeepOptions } from '../common/log-run.ts';
import {
  brief,
  columns,
  EXIT,
  printEngineNote,
  printJson,
  printWarnings,
  worldText,
} from '../common/output.ts';
import { asRace, checkRaceOptions, standingsText } from './race.ts';
import {
  checkReportOptions,
  claimReports,
  figureTable,
  RunReport,
  type ReportOptions,
} from './report.ts';
import { tableText } from '../common/study-text.ts';
import { ALL_SURFACES, type WorldOptions } from '../common/world-options.ts';

export type ScenarioName = keyof typeof MANOEUVRES;

export interface RunOptions extends KeepOptions, ReportOptions, WorldOptions {
  readonly seconds?: number;
  readonly urdf?: string;
  readonly freeBase?: boolean;
  readonly engine?: EngineName;
  readonly timeStep?: number;
  readonly opponents?: number;
  readonly surface?: string;
  readonly json: boolean;
}

interface RunResult {
  readonly scenario: ScenarioName;
  readonly engine: EngineName;
  /** s */
  readonly timeStep: number;
  readonly world: string;
  /** Of a world that has one. */
  readonly seed?: number;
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
  /** The hardest on each hard limit, and the hardest on the body. */
  readonly strikes: readonly Strike[];
  /** Why figures are missing, and whether that is more than the user's cutting the run short. */
  readonly faults: readonly string[];
  readonly failed: boolean;
  /** In a race, the leader first. The rest of the result is of car 0. */
  readonly standings?: readonly Standing[];
}

/** What is run: a car alone, or the first car of a race. */
interface Trial {
  readonly scenario: ScenarioName;
  readonly settings: Values;
  readonly simulation: Simulation;
  readonly race?: Race;
}

/** Wall-clock milliseconds between lines of progress. */
const PROGRESS_INTERVAL = 5000;

/** Adds the manoeuvre's figures to `figures`, with the labels that the result does not have. */
async function simulate(
  { scenario, settings, simulation, race }: Trial,
  keeper: Keeper,
  options: RunOptions,
  figures: Figure[],
): Promise<RunResult> {
  const { seconds } = options;
  const alone = MANOEUVRES[scenario].start(simulation, settings);
  const run = race ? asRace(alone, race) : alone;
  const report = new RunReport(scenario, simulation, options);
  const steps = Math.max(1, Math.round((seconds ?? run.defaultSeconds) / simulation.timeStep));
  const started = performance.now();
  let reported = started;
  for (let step = 0; step < steps && !run.finished() && !keeper.interrupted; step++) {
    run.drive();
    (race ?? simulation).step();
    report.watch();
    if (keeper.isDue()) await keeper.attend();
    if (step % 100 === 0 && performance.now() - reported > PROGRESS_INTERVAL) {
      reported = performance.now();
      console.error(`${scenario}: ${simulation.time.toFixed(1)} s, ${run.progress().toFixed(0)} m`);
    }
  }
  const wallSeconds = (performance.now() - started) / 1000;
  const { upright, maxLoopError } = simulation.telemetry();
  const findings = report.finish(run, settings, keeper.outputs);
  const { shortfall, struck, strikes } = findings;
  const cutShort = keeper.interrupted || (seconds ?? Infinity) < run.defaultSeconds;
  const excused = cutShort && shortfall?.early === true;
  figures.push(...findings.figures);
  return {
    scenario,
    engine: simulation.engine,
    timeStep: simulation.timeStep,
    world: simulation.world.name,
    seed: seedOf(simulation.world),
    simulatedSeconds: Number(simulation.time.toFixed(9)),
    wallSeconds,
    distance: run.progress(),
    finished: run.finished(),
    upright,
    maxLoopError,
    stateHash: simulation.stateHash(),
    settings,
    figures: figureValues(figures),
    strikes,
    faults: faultsOf(findings),
    failed: struck !== undefined || (shortfall !== undefined && !excused),
    standings: race?.standings(),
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
  if (result.timeStep !== TIME_STEP) settings.unshift(`, time step ${result.timeStep} s`);
  const title = `${result.scenario} (${worldText(result)}, engine ${result.engine}${settings.join('')})`;
  const standings = result.standings ? standingsText(result.standings) : '';
  const strikes = result.strikes.length > 0 ? tableText(strikeTable(result.strikes)) : '';
  const remarks = result.failed ? '' : result.faults.map((cause) => `  ${cause}`).join('\n');
  const parts = [
    `${title}\n${columns(rows)}`,
    tableText(figureTable(figures)),
    strikes,
    remarks,
    standings,
  ];
  return parts
    .filter((part) => part.trim() !== '')
    .join('\n\n')
    .trimEnd();
}

async function prepareTrial(scenario: ScenarioName, options: RunOptions): Promise<Trial> {
  const { engine, timeStep, opponents } = options;
  const loaded = loadModel(options.urdf);
  const model = options.freeBase ? freeBase(loaded) : loaded;
  printWarnings(model.warnings);
  const manoeuvre = MANOEUVRES[scenario];
  const name = options.world ?? manoeuvre.world;
  const surface = ALL_SURFACES.get(options.surface ?? '');
  if (surface && name !== 'flat') throw new InputError('--surface needs the flat world');
  const chosen = surface ? flatWorld({ surface }) : loadWorld(name, options.seed);
  const { values, world } = setUp(manoeuvre, model, options.set ?? {}, chosen);
  const race = opponents ? await createRace(model, { world, opponents }) : undefined;
  const simulation = race?.cars[0] ?? (await createSimulation(model, { world, engine, timeStep }));
  return { scenario, settings: values, simulation, race };
}

export async function runCommand(scenario: ScenarioName, options: RunOptions): Promise<void> {
  checkRaceOptions(scenario, options);
  checkReportOptions(options);
  const trial = await prepareTrial(scenario, options);
  const { simulation, race } = trial;
  printWarnings(simulation.vehicle.warnings);
  printEngineNote(simulation);
  const keeper = new Keeper(simulation, options);
  claimReports(keeper.outputs, options);
  const figures: Figure[] = [];
  // No `finally`: an engine that has crashed cannot be freed, and trying would hide the cause.
  const result = await keeper.keep(scenario, () => simulate(trial, keeper, options, figures));
  (race ?? simulation).dispose();
  if (options.json) printJson(result);
  else console.log(resultText(result, figures));
  if (result.failed) {
    for (const cause of result.faults) console.error(`failed: ${cause}`);
    // A signal has set its own.
    process.exitCode ??= EXIT.failure;
  }
  keeper.outputs.close();
}
