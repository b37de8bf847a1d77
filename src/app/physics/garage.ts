// The files of the car that is being driven. A tuned car is written as URDF and read again, so
// that what is saved or recorded is, to the last bit, what was driven.

import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { designOf } from '../../sim/design.ts';
import { packCar } from '../../sim/history/packed-car.ts';
import { readCar, type ReadCar } from '../car/read-car.ts';
import { filesOf, type CarSource } from '../car/source.ts';
import type { Assists, Tuning, Tunings } from '../tuning/kept.ts';
import type { Car } from './protocol.ts';

/** Puts a model on the road. If it throws, the garage keeps the car that it had. */
type Launcher = (model: Model) => Promise<void>;

interface Untuned extends ReadCar {
  readonly source: CarSource;
}

export class Garage {
  private untuned!: Untuned;
  private tuning: Tuning = {};
  /** What each model that has been launched was read from. */
  private readonly origins = new WeakMap<Model, { untuned: Untuned; urdfText: string }>();

  /** The car takes what it can of its tuning. If it refuses that, it goes as its file has it. */
  async load(source: CarSource, tunings: Tunings, launch: Launcher): Promise<Car> {
    const untuned = { ...(await readCar(source)), source };
    const { model, urdfText } = untuned;
    const wanted = Object.hasOwn(tunings, model.name) ? tunings[model.name] : {};
    await this.build(untuned, wanted, launch).catch((error) => {
      if (!(error instanceof InputError) || Object.keys(wanted).length === 0) throw error;
      return this.build(untuned, {}, launch);
    });
    return { model, urdfText, vehicle: designOf(model).vehicle, tuning: this.tuning };
  }

  /** Gives the figures that the car took. */
  async tune(tuning: Tuning, launch: Launcher): Promise<Tuning> {
    await this.build(this.untuned, tuning, launch);
    return this.tuning;
  }

  /** The car as it is tuned now. */
  async urdfText(assists: Assists): Promise<string> {
    const { tunedUrdf } = await import('../tuning/tuned-urdf.ts');
    const { asWritten, model } = this.untuned;
    return tunedUrdf(asWritten, designOf(model).vehicle, this.tuning, assists);
  }

  /** What the command `replay` needs to build a car that has been driven. */
  notes(model: Model): object {
    const { untuned, urdfText } = this.origins.get(model)!;
    const car = packCar(urdfText, untuned.source.file, filesOf(untuned.source));
    return { car, freeBase: untuned.model !== untuned.asWritten };
  }

  private async build(untuned: Untuned, wanted: Tuning, launch: Launcher): Promise<void> {
    let { model, urdfText } = untuned;
    let tuning: Tuning = {};
    if (Object.keys(wanted).length > 0) {
      const { fittingTuning, tunedUrdf } = await import('../tuning/tuned-urdf.ts');
      const { vehicle } = designOf(model);
      tuning = fittingTuning(untuned.asWritten, vehicle, wanted);
      if (Object.keys(tuning).length > 0) {
        urdfText = tunedUrdf(untuned.asWritten, vehicle, tuning);
        ({ model } = await readCar({ ...untuned.source, urdfText }));
      }
    }
    await launch(model);
    this.origins.set(model, { untuned, urdfText });
    [this.untuned, this.tuning] = [untuned, tuning];
  }
}
