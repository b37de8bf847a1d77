// What a file says, still in its own units and axes. Every format is read into this.

import type { AxleName } from '../design/car.ts';
import type { DesignField } from '../design/fields.ts';
import type { Source } from '../model/errors.ts';
import type { Measure } from './numbers.ts';

/** One setting, or one coordinate of a point. */
export interface Entry {
  readonly field: DesignField;
  readonly axle?: AxleName;
  readonly component?: number;
  readonly content: Measure | string;
  readonly source: Source;
  /** The words beside it, which may tell its sign. */
  readonly remarks?: readonly string[];
  /** Why it may no longer count, such as "it is hidden". It then yields to any other entry. */
  readonly doubt?: string;
}

/** What a sheet says of its own conventions. */
export interface Statement {
  readonly topic: 'units' | 'forward' | 'up';
  readonly text: string;
  readonly source: Source;
}

/** A title, a heading or a note. */
export interface Prose {
  readonly text: string;
  readonly source: Source;
}

/** A number under a name that is none of ours. */
export interface Stranger extends Prose {
  readonly unit: string;
}

export interface Content {
  readonly entries: Entry[];
  readonly statements: Statement[];
  readonly prose: Prose[];
  readonly strangers: Stranger[];
  readonly warnings: string[];
  /** What was understood and set aside. */
  readonly notes: string[];
}

export function emptyContent(): Content {
  return { entries: [], statements: [], prose: [], strangers: [], warnings: [], notes: [] };
}
