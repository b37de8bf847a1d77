// What a run showed, and whether it can be believed. `run` and `sweep` both judge by this.

import { cos } from '../../math/elementary.ts';
import type { Simulation } from '../../sim/api.ts';
import type { Strike } from '../loads/strike.ts';
import { strikeText, StrikeWatch } from '../loads/strikes.ts';
import { shown } from '../report/text.ts';
import { STRUT } from './channels.ts';
import { ON_LIMIT, Sampler, withoutBlows, type Sample } from './history.ts';
import { withheld, type Analysis, type ManoeuvreRun } from './manoeuvre.ts';
import { failure, judged } from './shortfall.ts';

export interface Findings extends Analysis {
  readonly history: readonly Sample[];
  /** The hardest of each kind. */
  readonly strikes: readonly Strike[];
  /** Why its peak loads are withheld, if they are. */
  readonly struck?: string;
}

const RIGID = 'the force of a rigid strike depends on the time step, so no peak load is given';

/** However gently a limit was met, it bears a share of the load that the strut's force lacks. */
function bottoming({ figures }: Analysis, history: readonly Sample[]): string | undefined {
  if (!figures.some(({ key }) => key === `peak_${STRUT.key}`)) return undefined;
  const sample = history.find(({ wheels }) => wheels.some((w) => w.compression >= ON_LIMIT));
  return (
    sample && `a spring lay on its hard limit at ${shown(sample.time)} s, so no peak load is given`
  );
}

/** Judges what the run did. With no `history`, it goes by how the run ended. */
export function analysisOf(
  simulation: Simulation,
  run: ManoeuvreRun,
  history: readonly Sample[],
): Analysis {
  const analysis = run.analyse(history);
  const rolled = history.some(({ roll, pitch }) => cos(roll) * cos(pitch) < 0);
  const overturned = rolled || !simulation.telemetry().upright;
  if (!overturned || simulation.vehicle.wheels.length === 0) return analysis;
  return judged(analysis, failure('the car has overturned'), analysis.verdicts);
}

/** Why its figures may not be relied on; empty if they may. */
export function faultsOf({ struck, shortfall }: Findings): string[] {
  return [struck, shortfall?.cause].filter((cause) => cause !== undefined);
}

export class RunWatch {
  readonly strikes: StrikeWatch;
  private readonly simulation: Simulation;
  private readonly sampler: Sampler;

  /** Make it once the run has been started. `interval` is the s between samples. */
  constructor(simulation: Simulation, interval: number) {
    this.simulation = simulation;
    this.sampler = new Sampler(simulation, interval);
    this.strikes = new StrikeWatch(simulation);
  }

  /** Call it after every step. */
  watch(): void {
    this.sampler.watch();
    this.strikes.watch();
  }

  /** `linkLoads` says that those were asked for, which a strike spoils in any manoeuvre. */
  findings(run: ManoeuvreRun, linkLoads = false): Findings {
    const { simulation } = this;
    const history = withoutBlows(this.sampler.samples, this.strikes.spans());
    const analysis = analysisOf(simulation, run, history);
    const strikes = this.strikes.hardest();
    const struck =
      strikes.length > 0 ? `${strikeText(strikes[0])}; ${RIGID}` : bottoming(analysis, history);
    if (struck === undefined) return { ...analysis, history, strikes };
    const figures = analysis.figures.map((own) => (own.isLoad ? withheld(own) : own));
    // What has no tyres is meant to land on its body.
    const wanted = simulation.vehicle.wheels.length > 0 && figures.some(({ isLoad }) => isLoad);
    return { ...analysis, figures, history, strikes, ...((wanted || linkLoads) && { struck }) };
  }
}
