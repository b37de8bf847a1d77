import type { Model } from '../model/model.ts';
import type { XmlElement } from './element.ts';
import type { ElementTree } from './tree.ts';
import type { Warnings } from './warnings.ts';

/** One file, while it is being read. */
export interface Reading {
  readonly robot: XmlElement;
  readonly tree: ElementTree;
  readonly warnings: Warnings;
}

/** Adds what one tool's extension of URDF says to the model that has been read so far. */
export type Dialect = (model: Model, reading: Reading) => Model;
