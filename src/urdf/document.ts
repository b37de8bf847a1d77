// The file that a model was read from, kept so that its attributes can be changed by name.

import type { Source } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { XmlElement } from './element.ts';

/** By `Model.source`, which a model keeps when it is spread into another. */
const documents = new WeakMap<Source, XmlElement>();

export function keepDocument({ source }: Model, robot: XmlElement): void {
  documents.set(source, robot);
}

/** A model that was built in code, or sent from another thread, has none. */
export function documentOf({ source }: Model): XmlElement | undefined {
  return documents.get(source);
}
