import type { Constants } from './commons.ts';

const DOUBLES_PER_PAGE = 8192;

/** Each takes the byte address of one mechanism's slot. */
export type Routines<Name extends string> = Readonly<Record<Name, (base: number) => void>>;

/** A memory with room for several mechanisms of one model. A process can have only so many. */
export class Arena {
  /** The first double of each slot that is not in use. */
  readonly free: number[];
  readonly doubles: Float64Array;
  private readonly memory: WebAssembly.Memory;
  private readonly constants: Constants;
  private readonly instances = new Map<WebAssembly.Module, Routines<string>>();

  /** `slotSize` is in doubles, and even. */
  constructor(constants: Constants, slots: number, slotSize: number) {
    const pages = Math.ceil((constants.end + slots * slotSize) / DOUBLES_PER_PAGE);
    this.constants = constants;
    this.memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.doubles = new Float64Array(this.memory.buffer);
    this.free = Array.from({ length: slots }, (_, i) => constants.end + i * slotSize);
  }

  link<Name extends string>(module: WebAssembly.Module): Routines<Name> {
    if (!this.instances.has(module)) {
      const { exports } = new WebAssembly.Instance(module, { env: { memory: this.memory } });
      this.constants.copyTo(this.doubles);
      this.instances.set(module, { ...exports } as Routines<string>);
    }
    return this.instances.get(module)!;
  }
}
