// The memory of one car. Cars of one model share WebAssembly memories, of which a process can have
// only so many.

import type { Fields, Layout } from '../layout.ts';
import { Constants, TABLE_DOUBLES, TABLE_START } from './commons.ts';

const DOUBLES_PER_PAGE = 8192;

/** Most models have one car, and the others many. */
const FIRST_SLOTS = 2;
const LATER_SLOTS = 64;

/** Each takes the byte address of one car's slot. */
export type Routines<Name extends string> = Readonly<Record<Name, (base: number) => void>>;

interface Arena {
  readonly memory: WebAssembly.Memory;
  readonly table: Float64Array;
  /** The first double of each slot that is not in use. */
  readonly free: number[];
  readonly instances: WeakMap<object, object>;
  readonly joins: WeakMap<object, WeakMap<object, object>>;
}

/** Hands out the memories of cars that have one layout. */
export class Pool<Name extends string = string> {
  readonly layout: Layout<Name>;
  readonly constants: Constants;
  private readonly arenas: Arena[] = [];

  /** It has room for `constants` pairs of them; any further ones are slower. */
  constructor(layout: Layout<Name>, constants: number) {
    this.layout = layout;
    this.constants = new Constants(constants);
  }

  take(): Memory<Name> {
    return new Memory(this, this.arenas.find(({ free }) => free.length > 0) ?? this.grow());
  }

  private grow(): Arena {
    const length = this.arenas.length === 0 ? FIRST_SLOTS : LATER_SLOTS;
    // An odd number of cache lines apart, so that the cars' fields do not evict each other.
    const stride = 8 * (Math.ceil(this.layout.end / 8) | 1);
    const first = this.constants.end;
    const pages = Math.ceil((first + length * stride) / DOUBLES_PER_PAGE);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const table = new Float64Array(memory.buffer, 8 * TABLE_START, TABLE_DOUBLES);
    const free = Array.from({ length }, (_, i) => first + i * stride);
    this.arenas.push({ memory, table, free, instances: new WeakMap(), joins: new WeakMap() });
    return this.arenas.at(-1)!;
  }
}

export class Memory<Name extends string = string> {
  readonly pool: Pool<Name>;
  /** The byte address of `doubles`, which routines are called with. */
  readonly base: number;
  readonly doubles: Float64Array;
  /** The first of `doubles`: all that changes in the car. */
  readonly state: Float64Array;
  readonly fields: Fields<Name>;
  /** Room for the inputs of many steps, which other cars use too. */
  readonly table: Float64Array;
  private readonly arena: Arena;

  constructor(pool: Pool<Name>, arena: Arena) {
    const { layout } = pool;
    this.pool = pool;
    this.arena = arena;
    this.base = 8 * arena.free.shift()!;
    this.doubles = new Float64Array(arena.memory.buffer, this.base, layout.end);
    this.state = this.doubles.subarray(0, layout.stateSize);
    this.fields = layout.fieldsOf(this.doubles);
    this.table = arena.table;
  }

  /** The module's exports, on this memory. */
  link<Exports extends object>(module: WebAssembly.Module): Exports {
    const { instances } = this.arena;
    if (!instances.has(module)) instances.set(module, this.instantiate(module, {}));
    return instances.get(module) as Exports;
  }

  /** As `link`, for the one module that calls these two sets of routines. */
  join<Exports extends object>(module: WebAssembly.Module, first: object, second: object): Exports {
    const { joins } = this.arena;
    const known = joins.get(first) ?? new WeakMap<object, object>();
    if (!known.has(second)) known.set(second, this.instantiate(module, { ...first, ...second }));
    joins.set(first, known);
    return known.get(second) as Exports;
  }

  /** Nothing may use it afterwards: it is wiped for another car. */
  release(): void {
    this.state.fill(0);
    this.arena.free.push(this.base / 8);
  }

  private instantiate(module: WebAssembly.Module, imports: object): object {
    const { memory } = this.arena;
    this.pool.constants.copyTo(new Float64Array(memory.buffer));
    return { ...new WebAssembly.Instance(module, { env: { ...imports, memory } }).exports };
  }
}
