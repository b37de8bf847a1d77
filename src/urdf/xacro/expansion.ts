import type { XmlElement } from '../element.ts';
import type { Budget } from './budget.ts';
import type { ExpandedElement, Scope } from './scope.ts';
import type { TextExpander } from './text.ts';

/** The only way by which the expander reads. Each file goes by its name in messages. */
export interface Includes {
  /** The file that `name` means where it is written in the file `from`, if there is one. */
  find(name: string, from: string): string | undefined;
  /** Why `find` gave nothing, to follow the name. */
  whyNotFound?(name: string): string;
  /** May throw an `InputError`. */
  read(file: string): Uint8Array;
}

/** One xacro file and its includes, while they are being expanded. */
export interface Expansion {
  readonly budget: Budget;
  readonly texts: TextExpander;
  readonly files: Includes;
  /** Where each include led, by the including file and the name. */
  readonly found: Map<string, string | undefined>;
  /** Each included file, parsed. */
  readonly included: Map<string, XmlElement>;
  includedBytes: number;
  /** The elements that are being expanded, outermost first. */
  readonly open: XmlElement[];
  /** Expands what is inside `element`. */
  expandInside(element: XmlElement, into: ExpandedElement, scope: Scope): void;
}

/** Carries out one `<xacro:...>` element. */
export type Directive = (
  element: XmlElement,
  into: ExpandedElement,
  scope: Scope,
  run: Expansion,
) => void;
