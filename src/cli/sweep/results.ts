// What `sweep` tells of its results: the report, and the summary that it prints.

import { curveReport } from '../../study/curves/curve-report.ts';
import type { Report } from '../../study/report/page.ts';
import { Evaluator, type CaseOutcome } from '../../study/sweep/evaluate.ts';
import { bestOf } from '../../study/sweep/search.ts';
import {
  statusOf,
  summaryTable,
  sweepReport,
  VALUE_UNITS,
  type Results,
} from '../../study/sweep/sweep-report.ts';
import type { SweptCar } from '../../study/sweep/vary.ts';
import { printJson, printWarnings } from '../common/output.ts';
import { tableText } from '../common/study-text.ts';
import { FILES_ON_DISK, loadWorld } from '../../disk/files.ts';

/** A study of curves also lays the best case's over the car's own. */
export function reportOf(results: Results, car: SweptCar, file: string): Report {
  const { study, baseline, outcomes } = results;
  const report = sweepReport(results);
  const best = bestOf(study, outcomes);
  if (!study.curves || !best || !baseline.figures) return report;
  const evaluator = new Evaluator(study, car, {
    file,
    files: FILES_ON_DISK,
    world: loadWorld,
  });
  const { legend, sections } = curveReport([
    { name: 'as it is', curves: evaluator.curves([]) },
    { name: 'best', curves: evaluator.curves(best.values) },
  ]);
  const overlays = sections.slice(1).map((section) => ({ ...section, legend }));
  return { ...report, sections: [...report.sections, ...overlays] };
}

export function printResults(
  results: Results,
  reused: number,
  wallSeconds: number,
  json: boolean,
): void {
  const { study, baseline, outcomes } = results;
  const best = bestOf(study, outcomes);
  const failures = outcomes.filter(({ error }) => error !== undefined);
  if (failures.length > 0) printWarnings([`the first failed case: ${failures[0].error}`]);
  if (study.goal && !best) printWarnings([`no case gives ${study.goal.figure} within the limits`]);
  if (json) {
    const jsonOf = (outcome: CaseOutcome): object => ({
      ...outcome,
      values: Object.fromEntries(
        outcome.values.map((value, i) => [study.parameters[i].name, value]),
      ),
      status: statusOf(study, outcome),
    });
    const cases = outcomes.map(jsonOf);
    printJson({
      wallSeconds,
      reused,
      failed: failures.length,
      baseline: jsonOf(baseline),
      best: best && jsonOf(best),
      cases,
    });
  } else {
    const earlier = reused > 0 ? `, ${reused} from an earlier run` : '';
    const count = `${outcomes.length} cases${earlier}, ${failures.length} failed`;
    console.log(`${count}, in ${wallSeconds.toFixed(1)} s\n${tableText(summaryTable(results))}`);
    if (best) console.log(VALUE_UNITS);
  }
}
