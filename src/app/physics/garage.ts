// The files of the car that is being driven, and its tuning. A car is always made from its file as it
// is, and then given the parameters that its tuning stands for.

import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { designOf } from '../../sim/design.ts';
import { packCar } from '../../sim/history/packed-car.ts';
import { withParameters, type Changes } from '../../urdf/parameters.ts';
import { readCar, type ReadCar } from '../car/read-car.ts';
import { filesOf, type CarSource } from '../car/source.ts';
import type { Assists, TunedFigures, Tunings } from '../tuning/kept.ts';
import type { PageCar } from './protocol.ts';

/** Puts a model on the road. If it throws, the garage keeps the car that it had. */
type Launcher = (model: Model, changes: Changes) => Promise<void>;

interface Untuned extends ReadCar {
  readonly source: CarSource;
  /** Those that came with a recording. They count as the file's own, and are in `model` already. */
  readonly inherited: Changes;
}

export class Garage {
  private untuned!: Untuned;
  private tuning: TunedFigures = {};
  /** What each model that has been launched was read from. */
  private readonly origins = new WeakMap<Model, Untuned>();

  /** The car takes what it can of its tuning. If it refuses that, it goes as its file has it. */
  async load(source: CarSource, tunings: Tunings, launch: Launcher): Promise<PageCar> {
    const untuned = { ...(await readCar(source)), source, inherited: [] };
    const { model } = untuned;
    const wanted = Object.hasOwn(tunings, model.name) ? tunings[model.name] : {};
    const start = (changes: Changes): Promise<void> => launch(model, changes);
    await this.build(untuned, wanted, start).catch((error) => {
      if (!(error instanceof InputError) || Object.keys(wanted).length === 0) throw error;
      return this.build(untuned, {}, start);
    });
    this.origins.set(model, untuned);
    return this.car;
  }

  /** For a car that a recording has given parameters. */
  inherit(inherited: Changes): PageCar {
    const { model, asWritten } = this.untuned;
    const changed = {
      model: withParameters(model, inherited),
      asWritten: withParameters(asWritten, inherited),
    };
    this.untuned = { ...this.untuned, ...changed, inherited };
    return this.car;
  }

  /** Gives the figures that the car took. */
  async tune(
    tuning: TunedFigures,
    apply: (changes: Changes) => Promise<void>,
  ): Promise<TunedFigures> {
    await this.build(this.untuned, tuning, apply);
    return this.tuning;
  }

  /** The car as it is tuned now. */
  async urdfText(assists: Assists): Promise<string> {
    const { tunedUrdf } = await import('../tuning/tuned-urdf.ts');
    const { asWritten, model } = this.untuned;
    return tunedUrdf(asWritten, designOf(model).vehicle, this.tuning, assists);
  }

  /** What the command `replay` needs to build a car that has been launched. */
  notes(launched: Model): object {
    const { source, urdfText, model, asWritten } = this.origins.get(launched)!;
    return { car: packCar(urdfText, source.file, filesOf(source)), freeBase: model !== asWritten };
  }

  private get car(): PageCar {
    const { model, urdfText } = this.untuned;
    return { model, urdfText, vehicle: designOf(model).vehicle, tuning: this.tuning };
  }

  private async build(
    untuned: Untuned,
    wanted: TunedFigures,
    apply: (changes: Changes) => Promise<void>,
  ): Promise<void> {
    let tuning: TunedFigures = {};
    let changes = untuned.inherited;
    if (Object.keys(wanted).length > 0) {
      const { fittingTuning, parametersOf } = await import('../tuning/tuned-urdf.ts');
      const { vehicle } = designOf(untuned.model);
      tuning = fittingTuning(untuned.asWritten, vehicle, wanted);
      if (Object.keys(tuning).length > 0) {
        changes = [...changes, ...parametersOf(untuned.asWritten, vehicle, tuning)];
      }
    }
    await apply(changes);
    [this.untuned, this.tuning] = [untuned, tuning];
  }
}
