import type { EngineName, Simulation } from '../sim/api.ts';
import { SCENARIOS } from '../sim/scenarios.ts';
import { createSimulation } from '../sim/simulation.ts';
import { freeBase } from '../vehicle/describe/free-base.ts';
import { loadModel, loadWorld, type WorldName } from './files.ts';
import { Keeper, type KeepOptions } from './log-run.ts';
import { brief, columns, printJson, printWarnings } from './output.ts';

export type ScenarioName = keyof typeof SCENARIOS;

export interface RunOptions extends KeepOptions {
  readonly seconds?: number;
  readonly urdf?: string;
  readonly freeBase?: boolean;
  readonly engine: EngineName;
  readonly world?: WorldName;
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
}

/** Wall-clock milliseconds between lines of progress. */
const PROGRESS_INTERVAL = 5000;

async function simulate(
  simulation: Simulation,
  scenario: ScenarioName,
  keeper: Keeper,
  seconds?: number,
): Promise<RunResult> {
  const run = SCENARIOS[scenario].start(simulation);
  const steps = Math.max(1, Math.round((seconds ?? run.defaultSeconds) / simulation.timeStep));
  const started = performance.now();
  let reported = started;
  for (let step = 0; step < steps && !run.finished() && !keeper.interrupted; step++) {
    run.drive();
    simulation.step();
    if (keeper.isDue()) await keeper.attend();
    if (step % 100 === 0 && performance.now() - reported > PROGRESS_INTERVAL) {
      reported = performance.now();
      console.error(`${scenario}: ${simulation.time.toFixed(1)} s, ${run.progress().toFixed(0)} m`);
    }
  }
  const wallSeconds = (performance.now() - started) / 1000;
  const { upright, maxLoopError } = simulation.telemetry();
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
  };
}

function resultText(result: RunResult): string {
  const pace = (result.simulatedSeconds / result.wallSeconds).toFixed(2);
  const rows = [
    ['simulated', `${brief(result.simulatedSeconds)} s${result.finished ? ', finished' : ''}`],
    ['wall time', `${result.wallSeconds.toFixed(2)} s (${pace} × real time)`],
    ['distance', `${result.distance.toFixed(2)} m`],
    ['upright', result.upright ? 'yes' : 'no'],
    ['worst loop error', `${(result.maxLoopError * 1e6).toFixed(2)} µm`],
    ['state hash', result.stateHash],
  ];
  return `${result.scenario} (world ${result.world}, engine ${result.engine})\n${columns(rows)}`;
}

export async function runCommand(scenario: ScenarioName, options: RunOptions): Promise<void> {
  const loaded = loadModel(options.urdf);
  const model = options.freeBase ? freeBase(loaded) : loaded;
  printWarnings(model.warnings);
  const world = loadWorld(options.world ?? SCENARIOS[scenario].world);
  const simulation = await createSimulation(model, { world, engine: options.engine });
  printWarnings(simulation.vehicle.warnings);
  const keeper = new Keeper(simulation, options);
  // No `finally`: an engine that has crashed cannot be freed, and trying would hide the cause.
  const result = await keeper.keep(scenario, () =>
    simulate(simulation, scenario, keeper, options.seconds),
  );
  simulation.dispose();
  if (options.json) printJson(result);
  else console.log(resultText(result));
}
