import type { XmlElement } from '../element.ts';
import type { Budget } from './budget.ts';
import type { Namespace, PythonValue } from './python/values.ts';

/** An element after expansion. `from` is the one in the user's file that gave it. */
export interface ExpandedElement {
  readonly tag: string;
  readonly attributes: Map<string, string>;
  readonly children: ExpandedElement[];
  readonly from: XmlElement;
  text: string;
}

/** Writes a block of XML into an element. `scope` is that of the `insert_block`. */
export type Block = (into: ExpandedElement, scope: Scope) => void;

export interface Parameter {
  /** With the `*` or `**` of a block. */
  readonly name: string;
  /** `name:=^` takes the value of that name where the macro is called. */
  readonly inherits: boolean;
  readonly fallback?: string;
}

export interface Macro {
  readonly parameters: readonly Parameter[];
  readonly body: XmlElement;
}

/** The names of the top file, of one macro call, or of a file that was included with `ns`. */
export class Scope implements Namespace {
  /** Functions, because a property is worked out when it is first used. */
  readonly properties = new Map<string, () => PythonValue>();
  readonly blocks = new Map<string, Block>();
  readonly macros = new Map<string, Macro>();
  /** As in xacro, a macro sees the names of its caller, not those round its definition. */
  readonly parent?: Scope;
  readonly isNamespace: boolean;
  private readonly budget: Budget;

  constructor(budget: Budget, parent?: Scope, isNamespace = false) {
    this.budget = budget;
    this.parent = parent;
    this.isNamespace = isNamespace;
  }

  /** What `look` finds in the nearest scope in which it finds anything. */
  nearest<Found>(look: (scope: Scope) => Found | undefined): Found | undefined {
    this.budget.spend(0.25);
    return look(this) ?? this.parent?.nearest(look);
  }

  get(name: string): PythonValue | undefined {
    return this.nearest((scope) => scope.properties.get(name))?.();
  }

  set(name: string, value: PythonValue): void {
    this.properties.set(name, () => value);
  }
}
