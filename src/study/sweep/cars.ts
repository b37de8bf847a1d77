// The model of each case of a study. Cases with one geometry share its description and its code.

import { modelOf } from '../../design/generate.ts';
import { readAttachments } from '../../formats/attachments.ts';
import type { Files } from '../../formats/files.ts';
import type { Model } from '../../model/model.ts';
import { designOf } from '../../sim/design.ts';
import { parsePath } from '../../urdf/edit.ts';
import type { XmlElement } from '../../urdf/element.ts';
import { canChange, withParameters } from '../../urdf/parameters.ts';
import { readRobotElement } from '../../urdf/parse.ts';
import { parseXml } from '../../urdf/xml.ts';
import type { Study, SweptValue } from './study.ts';
import { changesOf, variedDesign, variedUrdf, type SweptCar } from './vary.ts';

/** The fields of a model that are no part of its geometry. */
const PARAMETERS = new Set([
  'mass',
  'com',
  'inertia',
  'stiffness',
  'springRest',
  'damping',
  'friction',
  'effortLimit',
  'velocityLimit',
  'settings',
  'source',
  'warnings',
]);

function geometryOf(model: Model): string {
  const parts = [model, model.settings.steering.joint];
  return JSON.stringify(parts, (key, value) => (PARAMETERS.has(key) ? undefined : value));
}

export class CaseCars {
  private readonly study: Study;
  private readonly car: Exclude<SweptCar, string> | XmlElement;
  private readonly files: Files;
  /** The last that was read whole. */
  private read?: { readonly model: Model; readonly geometry: string };
  private own?: Model;
  private last?: { readonly key: string; readonly model: Model };

  /** `file` is the car's, beside which `files` has its meshes and tyre files. */
  constructor(study: Study, car: SweptCar, file: string, files: Files) {
    this.study = study;
    this.car = typeof car === 'string' ? parseXml(car, file) : car;
    this.files = files;
  }

  /** Read from the changed file or sheet. */
  whole(values: readonly SweptValue[]): Model {
    const { study, car, files } = this;
    if (!('tag' in car)) return modelOf(variedDesign(study, car, values));
    return readAttachments(readRobotElement(variedUrdf(study, car, values)), files);
  }

  /** The same, by the quickest way, and with its design worked out. */
  toDrive(values: readonly SweptValue[]): Model {
    const changes = changesOf(this.study, values);
    const key = JSON.stringify(changes);
    if (this.last?.key === key) return this.last.model;
    let model: Model;
    if ('tag' in this.car && changes.every(([name]) => canChange(parsePath(name)))) {
      this.own ??= this.whole([]);
      model = withParameters(this.own, changes);
      designOf(model, this.own);
    } else {
      model = this.whole(values);
      const geometry = geometryOf(model);
      designOf(model, this.read?.geometry === geometry ? this.read.model : undefined);
      this.read = { model, geometry };
    }
    this.last = { key, model };
    return model;
  }
}
