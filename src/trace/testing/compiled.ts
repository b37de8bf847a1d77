import { Layout } from '../layout.ts';
import { Trace, type Value } from '../trace.ts';
import { emit } from '../wasm/emit.ts';
import { Pool, type Routines } from '../wasm/memory.ts';

const MOST_VALUES = 256;
const pool = new Pool(new Layout({ inputs: 2 * MOST_VALUES }, { outputs: 2 * MOST_VALUES }), 512);
const memory = pool.take();

/** `law` as generated code. Each of its `count` inputs, and each result, is a pair of lanes. */
export function compiled(
  count: number,
  law: (inputs: Value[]) => Value[],
  trace: Trace = new Trace(),
): (inputs: number[][]) => number[][] {
  const cellAt = (field: 'inputs' | 'outputs', i: number): number[] =>
    [0, 1].map((lane) => pool.layout.start[field] + 2 * i + lane);
  const results = law(Array.from({ length: count }, (_, i) => trace.load(cellAt('inputs', i))));
  const stores = results.map((value, i) => ({ cell: cellAt('outputs', i), value }));
  const { run } = memory.link<Routines<'run'>>(
    emit(trace, [{ name: 'run', stores }], pool.constants),
  );
  return (inputs) => {
    memory.fields.inputs.set(inputs.flat());
    run(memory.base);
    return stores.map(({ cell }) => cell.map((address) => memory.doubles[address]));
  };
}
