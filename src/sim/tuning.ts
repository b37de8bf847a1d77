// The parameters that a running car has been given, on top of the model that it was made from.

import { InputError } from '../model/errors.ts';
import type { ParameterValue } from '../urdf/edit.ts';
import { withParameters, type Changes } from '../urdf/parameters.ts';
import type { Car } from './car.ts';
import { designOf, type CarDesign } from './design.ts';

function isValue(value: unknown): value is ParameterValue {
  if (Array.isArray(value)) return value.flat().every((part) => typeof part === 'number');
  return value === null || ['number', 'string', 'boolean'].includes(typeof value);
}

export function changesOf(values: Readonly<Record<string, ParameterValue>>): Changes {
  if (!(values instanceof Object) || Symbol.iterator in values) {
    throw new InputError("setParameters takes an object, such as { 'wishbone/tyre/grip': 1.1 }");
  }
  const changes = Object.entries(values);
  const [name, value] = changes.find(([, given]) => !isValue(given)) ?? [];
  if (name === undefined) return structuredClone(changes);
  const kinds = 'a number, a text, true or false, a list of numbers, or null';
  throw new InputError(`setParameters: ${name}: it takes ${kinds}, not ${String(value)}`);
}

export class Tuning {
  /** Enough of all changes so far to make the present car from the first. */
  changes: Changes = [];
  readonly first: CarDesign;
  private readonly car: Car;

  constructor(car: Car) {
    this.car = car;
    this.first = car.description;
  }

  /** This and `replace` say whether the engine had to start afresh. */
  add(changes: Changes): boolean {
    const restarted = this.tune(this.car.description, changes);
    // A name's first change may have added an element that a later name finds, and its first value
    // an attribute, so those stay.
    const names = new Set(changes.map(([name]) => name));
    const [seen, valued] = [new Set<string>(), new Set<string>()];
    const kept = this.changes.filter(([name, value]) => {
      const isFirst = !(value === null ? seen : valued).has(name);
      seen.add(name);
      if (value !== null) valued.add(name);
      return isFirst || !names.has(name);
    });
    this.changes = [...kept, ...changes];
    return restarted;
  }

  /** Undoes all changes but these. */
  replace(changes: Changes): boolean {
    const isSame =
      changes === this.changes || JSON.stringify(changes) === JSON.stringify(this.changes);
    const restarted = isSame ? this.car.tune(this.car.description) : this.tune(this.first, changes);
    this.changes = changes;
    return restarted;
  }

  /** The same for a car that is about to be given a whole state, and mostly has them already. */
  restore(changes: Changes): void {
    if (changes !== this.changes && changes.length + this.changes.length > 0) this.replace(changes);
  }

  private tune(from: CarDesign, changes: Changes): boolean {
    const designWith = (some: Changes): CarDesign =>
      designOf(withParameters(from.model, some), from.model);
    try {
      return this.car.tune(designWith(changes));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const isCause = (change: Changes[number]): boolean => {
        try {
          this.car.figuresOf(designWith([change]));
          return false;
        } catch (own) {
          return (own as Error).message === error.message;
        }
      };
      const cause = changes.find(isCause);
      const names = (cause ? [cause] : changes).map(([name]) => name).join(', ');
      throw new InputError(`setParameters: ${names}: ${error.message}`);
    }
  }
}
