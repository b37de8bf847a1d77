// What `run` keeps of a run besides its result: figures, plots and link loads.

import { InputError } from '../model/errors.ts';
import type { EngineName, Simulation } from '../sim/api.ts';
import { LoadWatch } from '../study/loads/load-watch.ts';
import { partCasesCsv } from '../study/loads/part-loads.ts';
import { historyCsv, Sampler } from '../study/manoeuvres/history.ts';
import type { Figure, ManoeuvreRun, Values } from '../study/manoeuvres/manoeuvre.ts';
import { MANOEUVRES } from '../study/manoeuvres/manoeuvres.ts';
import { reportHtml, type Table } from '../study/report/page.ts';
import { printWarnings } from './output.ts';
import { KINDS } from './outputs/kinds.ts';
import type { Outputs } from './outputs/outputs.ts';

export interface ReportOptions {
  readonly engine: EngineName;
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

export function figureTable(figures: readonly Figure[]): Table {
  return { head: [], rows: figures.map(({ label, value, unit }) => [label, value, unit]) };
}

function settingsTable(scenario: string, values: Values): Table {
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
  private readonly sampler?: Sampler;
  private readonly loads?: LoadWatch;

  /** Make it once the run has been started. */
  constructor(scenario: string, simulation: Simulation, options: ReportOptions) {
    const { plain, interval } = MANOEUVRES[scenario];
    this.scenario = scenario;
    this.simulation = simulation;
    this.options = options;
    const sampled = !plain || (options.report ?? options.csv) !== undefined;
    if (sampled) this.sampler = new Sampler(simulation, interval);
    if ((options.loads ?? options.jointForces) !== undefined)
      this.loads = new LoadWatch(simulation);
  }

  /** Call it after every step. */
  watch(): void {
    this.sampler?.watch();
    this.loads?.watch();
  }

  /** Writes the files that were asked for. */
  finish(run: ManoeuvreRun, values: Values, outputs: Outputs): readonly Figure[] {
    const { scenario, simulation, options, sampler, loads } = this;
    if (loads) {
      printWarnings(loads.warnings());
      outputs.save(options.loads, () => partCasesCsv(loads.cases()));
      outputs.save(options.jointForces, () => loads.historyCsv());
    }
    if (!sampler) return [];
    const { figures, plots } = run.analyse(sampler.samples);
    const tables = [
      { ...figureTable(figures), head: ['Figure', '', ''] },
      settingsTable(scenario, values),
    ];
    outputs.save(options.csv, () => historyCsv(simulation.vehicle, sampler.samples));
    outputs.save(options.report, () =>
      reportHtml({
        title: `${simulation.model.name}: ${scenario}`,
        subtitle: `On the ${simulation.engine} engine: ${MANOEUVRES[scenario].description}.`,
        sections: [
          { heading: 'Figures', tables: tables.filter(({ rows }) => rows.length > 0) },
          { heading: 'Plots', plots },
          ...(loads ? [loads.section()] : []),
        ],
      }),
    );
    return figures;
  }
}
