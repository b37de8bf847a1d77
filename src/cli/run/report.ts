// What `run` keeps of a run besides its result: figures, plots and link loads.

import { InputError } from '../../model/errors.ts';
import type { EngineName, Simulation } from '../../sim/api.ts';
import { LoadWatch } from '../../study/loads/load-watch.ts';
import { strikeTable } from '../../study/loads/strikes.ts';
import { analysisOf, faultsOf, RunWatch, type Findings } from '../../study/manoeuvres/findings.ts';
import { historyCsv } from '../../study/manoeuvres/history.ts';
import type { Figure, ManoeuvreRun, Values } from '../../study/manoeuvres/manoeuvre.ts';
import { MANOEUVRES } from '../../study/manoeuvres/manoeuvres.ts';
import { reportHtml, type ReportTable } from '../../study/report/page.ts';
import { KINDS } from '../common/outputs/kinds.ts';
import type { Outputs } from '../common/outputs/outputs.ts';

export interface ReportOptions {
  readonly engine?: EngineName;
  readonly set?: Values;
  readonly report?: string;
  readonly csv?: string;
  readonly loads?: string;
  readonly jointForces?: string;
  readonly force?: boolean;
}

export function checkReportOptions(options: ReportOptions): void {
  const { loads, jointForces, engine } = options;
  if ((loads ?? jointForces) !== undefined && engine !== 'exact') {
    throw new InputError('link loads need --engine exact');
  }
}

export function claimReports(outputs: Outputs, options: ReportOptions): void {
  outputs
    .claim(KINDS.runReport, options.report)
    .claim(KINDS.history, options.csv)
    .claim(KINDS.loads, options.loads)
    .claim(KINDS.jointForces, options.jointForces);
}

export function figureTable(figures: readonly Figure[]): ReportTable {
  return { head: [], rows: figures.map(({ label, value, unit }) => [label, value, unit]) };
}

function settingsTable(scenario: string, values: Values): ReportTable {
  const rows = Object.entries(MANOEUVRES[scenario].settings).map(([key, setting]) => [
    key,
    `${values[key]} ${'unit' in setting ? setting.unit : ''}`,
    setting.about,
  ]);
  return { head: ['Setting', '', ''], rows };
}

export class RunReport {
  private readonly scenario: string;
  private readonly simulation: Simulation;
  private readonly options: ReportOptions;
  private readonly watcher?: RunWatch;
  private readonly loads?: LoadWatch;

  /** Make it once the run has been started. */
  constructor(scenario: string, simulation: Simulation, options: ReportOptions) {
    const { plain, interval } = MANOEUVRES[scenario];
    this.scenario = scenario;
    this.simulation = simulation;
    this.options = options;
    const linkLoads = (options.loads ?? options.jointForces) !== undefined;
    if (plain && !linkLoads && (options.report ?? options.csv) === undefined) return;
    this.watcher = new RunWatch(simulation, interval);
    if (linkLoads) this.loads = new LoadWatch(simulation, this.watcher.strikes);
  }

  /** Call it after every step. */
  watch(): void {
    this.watcher?.watch();
    this.loads?.watch();
  }

  /** Writes the files that were asked for. */
  finish(run: ManoeuvreRun, values: Values, outputs: Outputs): Findings {
    const { scenario, simulation, options, watcher, loads } = this;
    if (!watcher)
      return { ...analysisOf(simulation, run, []), figures: [], history: [], strikes: [] };
    const findings = watcher.findings(run, loads !== undefined);
    const { figures, plots, history, strikes } = findings;
    if (loads) {
      outputs.save(options.loads, () => loads.casesCsv());
      outputs.save(options.jointForces, () => loads.historyCsv());
    }
    const notes = faultsOf(findings).map((cause) => `${cause[0].toUpperCase()}${cause.slice(1)}.`);
    const tables = [
      { ...figureTable(figures), head: ['Figure', '', ''] },
      settingsTable(scenario, values),
      strikeTable(strikes),
    ];
    outputs.save(options.csv, () => historyCsv(simulation.vehicle, history));
    outputs.save(options.report, () =>
      reportHtml({
        title: `${simulation.model.name}: ${scenario}`,
        subtitle: `On the ${simulation.engine} engine: ${MANOEUVRES[scenario].description}.`,
        sections: [
          { heading: 'Figures', notes, tables: tables.filter(({ rows }) => rows.length > 0) },
          { heading: 'Plots', plots },
          ...(loads ? [loads.section()] : []),
        ],
      }),
    );
    return findings;
  }
}
