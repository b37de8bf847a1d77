// One case of a study: the figures that are measured on its car.

import { isWholeCar } from '../../design/design.ts';
import type { Files } from '../../formats/files.ts';
import { suspensionCurves, type Curves } from '../../kinematics/curves/curves.ts';
import { BALL_PREFIX } from '../../kinematics/curves/row.ts';
import type { CurveSubject } from '../../kinematics/curves/subject.ts';
import { DivergenceError, InputError } from '../../model/errors.ts';
import { createSimulation } from '../../sim/simulation.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import type { World } from '../../world/world.ts';
import { designSubject, sizedSubject } from '../curves/design-subject.ts';
import { vehicleSubject } from '../curves/vehicle-subject.ts';
import { faultsOf, RunWatch } from '../manoeuvres/findings.ts';
import { figureValues, type Manoeuvre } from '../manoeuvres/manoeuvre.ts';
import { MANOEUVRES, setUp } from '../manoeuvres/manoeuvres.ts';
import { CaseCars } from './cars.ts';
import { RUN_PREFIX, type Study, type SweptValue } from './study.ts';
import { variedDesign, type SweptCar } from './vary.ts';

/** A figure that the case could not show is null. */
type Figures = Readonly<Record<string, number | null>>;

export interface CaseOutcome {
  /** One for each of the study's parameters; none for the car as it is. */
  readonly values: readonly SweptValue[];
  readonly figures?: Figures;
  /** Why it has no figures. */
  readonly error?: string;
}

/** What a study needs from files. */
export interface Loader {
  /** The car's file, beside which its meshes and tyre files are found. */
  readonly file: string;
  readonly files: Files;
  world(name: Manoeuvre['world']): World;
}

function curveFigures({ design, summary, steer }: Curves): Figures {
  const ofPose =
    /^(travel_|rack_|steer|opposite_|roll_deg|wheel_[xyz]|camber_to|track_change|shock_travel)/;
  const own = Object.entries(design).filter(
    ([key]) => !ofPose.test(key) && !key.startsWith(BALL_PREFIX),
  );
  const ackermann = steer.at(-1)?.ackermann_pct;
  const all = Object.entries({
    ...summary,
    ...Object.fromEntries(own),
    ...summary,
    ackermann_pct: ackermann,
  });
  return Object.fromEntries(
    all.flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])),
  );
}

export class Evaluator {
  private readonly study: Study;
  private readonly car: SweptCar;
  private readonly loader: Loader;
  private readonly cars: CaseCars;
  private world?: World;

  constructor(study: Study, car: SweptCar, loader: Loader) {
    this.study = study;
    this.car = car;
    this.loader = loader;
    this.cars = new CaseCars(study, car, loader.file, loader.files);
  }

  /** A car that cannot be built, or a run that fails, is an outcome and not an exception. */
  async evaluate(values: readonly SweptValue[]): Promise<CaseOutcome> {
    try {
      if (this.study.run) return await this.run(values);
      return { values, figures: curveFigures(this.curves(values)) };
    } catch (error) {
      if (!(error instanceof InputError || error instanceof DivergenceError)) throw error;
      return { values, error: error.message };
    }
  }

  curves(values: readonly SweptValue[]): Curves {
    const { corner, travel: travels } = this.study.curves ?? {};
    const curvesOf = (subject: CurveSubject): Curves => {
      const curves = suspensionCurves(subject, { travels });
      // A linkage that locks early would otherwise win by its shorter curves.
      if (curves.cutShort) throw new InputError(curves.warnings[0]);
      return curves;
    };
    if (typeof this.car === 'string') {
      const model = this.cars.whole(values);
      return curvesOf(vehicleSubject(model, describeVehicle(model), corner));
    }
    const car = variedDesign(this.study, this.car, values);
    // Sizing the whole car takes several times as long, so it is done only for a figure that needs
    // it, or for the travel if neither the sheet nor the study gives that.
    const bare = designSubject(car, corner);
    const needsSizing =
      this.study.named.some((key) => /^wheel_rate|_pct$/.test(key)) || !(travels ?? bare.travel);
    return curvesOf(needsSizing && isWholeCar(car) ? sizedSubject(car, corner) : bare);
  }

  private async run(values: readonly SweptValue[]): Promise<CaseOutcome> {
    const { scenario, set, seconds, timeStep, engine = 'exact' } = this.study.run!;
    const manoeuvre = MANOEUVRES[scenario];
    const varied = values.flatMap((value, i) => {
      const { name } = this.study.parameters[i];
      return name.startsWith(RUN_PREFIX) ? [[name.slice(RUN_PREFIX.length), value]] : [];
    });
    const model = this.cars.toDrive(values);
    this.world ??= this.loader.world(manoeuvre.world);
    const trial = setUp(manoeuvre, model, { ...set, ...Object.fromEntries(varied) }, this.world);
    const simulation = await createSimulation(model, { world: trial.world, engine, timeStep });
    try {
      const run = manoeuvre.start(simulation, trial.values);
      const watch = new RunWatch(simulation, manoeuvre.interval);
      const steps = Math.round((seconds ?? run.defaultSeconds) / simulation.timeStep);
      for (let step = 0; step < steps && !run.finished(); step++) {
        run.drive();
        simulation.step();
        watch.watch();
      }
      const findings = watch.findings(run);
      const faults = faultsOf(findings);
      if (faults.length > 0) return { values, error: faults.join('; ') };
      return { values, figures: figureValues(findings.figures) };
    } finally {
      simulation.dispose();
    }
  }
}
