// A study's results as rows, tables and plots.

import type { Report, ReportTable } from '../report/page.ts';
import type { Plot, PlotPoint, Series } from '../report/plot.ts';
import { shown, type TableCell } from '../report/text.ts';
import type { CaseOutcome } from './evaluate.ts';
import { bestOf, excessOf } from './search.ts';
import type { Study } from './study.ts';

export interface Results {
  readonly study: Study;
  /** The car as it is. */
  readonly baseline: CaseOutcome;
  readonly outcomes: readonly CaseOutcome[];
}

/** Figures that are plotted if the study names none, and lines or failures that are shown. */
const MOST_PLOTTED = 12;
const MOST_LINES = 7;
const MOST_FAILURES = 20;

/** A sheet in inches with x rearward would otherwise be misread. */
export const VALUE_UNITS =
  'Varied values are in SI units and degrees, with x forward, y left and z up.';

function labelOf({ parameters }: Study, index: number): string {
  const { name, offset } = parameters[index];
  return offset ? `change of ${name}` : name;
}

export function statusOf(study: Study, outcome: CaseOutcome): string {
  if (!outcome.figures) return 'failed';
  if (study.goal && outcome.figures[study.goal.figure] === null) return 'goal not shown';
  return excessOf(study, outcome) > 0 ? 'outside limits' : 'ok';
}

export function resultRows({ study, outcomes }: Results): Record<string, TableCell>[] {
  const keys = Object.keys(outcomes.find(({ figures }) => figures)?.figures ?? {});
  return outcomes.map((outcome) => ({
    ...Object.fromEntries(outcome.values.map((value, i) => [labelOf(study, i), value])),
    status: statusOf(study, outcome),
    ...Object.fromEntries(keys.map((key) => [key, outcome.figures?.[key] ?? undefined])),
    cause: outcome.error,
  }));
}

/** The best case beside the car as it is; or else each figure's range. */
export function summaryTable({ study, baseline, outcomes }: Results): ReportTable {
  const best = bestOf(study, outcomes);
  const all = Object.keys(outcomes.find(({ figures }) => figures)?.figures ?? {});
  const keys = study.named.length > 0 ? study.named : all;
  const before = (key: string): TableCell => baseline.figures?.[key] ?? undefined;
  if (best) {
    const rows = [
      ...best.values.map((value, i): TableCell[] => [labelOf(study, i), '', value]),
      ...keys.map((key): TableCell[] => [key, before(key), best.figures?.[key] ?? undefined]),
    ];
    return { head: ['', 'as it is', 'best'], rows };
  }
  const rows = keys.map((key): TableCell[] => {
    const values = outcomes
      .flatMap(({ figures }) => figures?.[key] ?? [])
      .toSorted((a, b) => a - b);
    return [key, before(key), values[0], values.at(-1)];
  });
  return { head: ['', 'as it is', 'least', 'most'], rows };
}

/** Against one parameter: a line for each setting of the others if they are few, or else dots. */
function plotAgainst({ study, outcomes }: Results, key: string, index: number): Plot {
  const { values = [] } = study.parameters[index];
  const worded = values.some((value) => typeof value === 'string');
  const pointOf = (outcome: CaseOutcome): PlotPoint => [
    worded ? values.indexOf(outcome.values[index]) + 1 : Number(outcome.values[index]),
    outcome.figures?.[key] ?? NaN,
  ];
  const groups = new Map<string, PlotPoint[]>();
  for (const outcome of outcomes) {
    const others = outcome.values.filter((_, i) => i !== index);
    const name = others
      .map((value) => (typeof value === 'string' ? value : shown(value)))
      .join(', ');
    groups
      .set(name, groups.get(name) ?? [])
      .get(name)!
      .push(pointOf(outcome));
  }
  const lines = [...groups].map(([name, points], i): Series => ({
    name: name || undefined,
    points: points.toSorted((a, b) => a[0] - b[0]),
    colour: i,
  }));
  const dots = (status: string, colour: number): Series[] => {
    const points = outcomes.filter((own) => statusOf(study, own) === status).map(pointOf);
    const name = status === 'ok' ? undefined : status;
    return points.length > 0 ? [{ name, points, style: 'dots', colour }] : [];
  };
  const best = bestOf(study, outcomes);
  const marked: Series[] = best
    ? [{ name: 'best', points: [pointOf(best)], style: 'dots', colour: 1 }]
    : [];
  const asLines = !study.optimises && groups.size <= MOST_LINES;
  const series = asLines ? lines : [...dots('outside limits', 6), ...dots('ok', 0), ...marked];
  const numbering = values.map((value, i) => `${i + 1} ${value}`).join(', ');
  const x = labelOf(study, index) + (worded ? `: ${numbering}` : '');
  return { title: key, x, y: '', series };
}

function progressPlot({ study, outcomes }: Results, key: string): Plot {
  let best: CaseOutcome | undefined;
  const valueOf = (outcome?: CaseOutcome): number => outcome?.figures?.[key] ?? NaN;
  const soFar = outcomes.map((outcome, i): PlotPoint => {
    best = bestOf(study, best ? [best, outcome] : [outcome]);
    return [i + 1, valueOf(best)];
  });
  const points = outcomes.map((outcome, i): PlotPoint => [i + 1, valueOf(outcome)]);
  const series: Series[] = [
    { points, style: 'dots' },
    { name: 'best so far', points: soFar },
  ];
  return { title: key, x: 'Case', y: '', series };
}

export function sweepReport(results: Results): Report {
  const { study, outcomes } = results;
  const failures = outcomes.filter(({ error }) => error !== undefined);
  const varying = Object.keys(outcomes.find(({ figures }) => figures)?.figures ?? {}).filter(
    (key) =>
      new Set(outcomes.flatMap(({ figures }) => (figures ? shown(figures[key] ?? NaN) : []))).size >
      1,
  );
  const keys = study.named.length > 0 ? study.named : varying.slice(0, MOST_PLOTTED);
  const plots = keys.flatMap((key) => study.parameters.map((_, i) => plotAgainst(results, key, i)));
  const names = study.parameters.map((_, i) => labelOf(study, i));
  const failed: ReportTable = {
    head: [...names, 'cause'],
    rows: failures.slice(0, MOST_FAILURES).map(({ values, error }) => [...values, error]),
  };
  const measured = study.run ? study.run.scenario : 'suspension curves';
  const lined = !study.optimises && names.length > 1;
  return {
    title: `Study ${study.file.replace(/^.*[/\\]/, '')}`,
    subtitle: `${outcomes.length} cases of ${measured}, of which ${failures.length} failed.`,
    sections: [
      { heading: 'Summary', notes: [VALUE_UNITS], tables: [summaryTable(results)] },
      {
        heading: 'Cases',
        notes: lined ? ['A line is named by the values of the other parameters.'] : [],
        plots: study.optimises ? [progressPlot(results, keys[0]), ...plots] : plots,
      },
      { heading: 'Failures', tables: failures.length > 0 ? [failed] : [] },
    ],
  };
}
