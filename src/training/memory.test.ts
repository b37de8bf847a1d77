import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { createSimulation } from '../sim/simulation.ts';
import { cart } from '../vehicle/describe/testing/cart.ts';
import { TrainingField } from './field.ts';

setFlagsFromString('--expose-gc');
const collect: () => void = runInNewContext('gc');

/** Bytes in V8's heap, in buffers and in WebAssembly's memories. */
async function bytesHeld() {
  collect();
  await new Promise((resolve) => setImmediate(resolve));
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

it('making and disposing 1000 simulations leaves memory flat', async () => {
  const [model, world] = [cart(), new TrainingField()];
  const churn = async (count: number) => {
    for (let i = 0; i < count; i++) {
      const engine = i % 10 === 0 ? 'rapier' : 'exact';
      const simulation = await createSimulation(model, { engine, world });
      // On its roof, so that the exact engine opens a Rapier world too.
      simulation.place({ roll: Math.PI });
      simulation.step();
      simulation.dispose();
    }
  };
  await churn(100);
  const before = await bytesHeld();
  await churn(1000);
  // A simulation's journal alone is over 20 kB.
  expect(((await bytesHeld()) - before) / 1000).toBeLessThan(2000);
});
