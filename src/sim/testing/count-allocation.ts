// Prints the bytes that a step of the force elements and a driver allocates, once V8 has compiled
// it. It needs a process of its own: the test runner rewrites imports, which changes what is inlined.

import { getHeapSpaceStatistics } from 'node:v8';
import { loadModel, loadWorld } from '../../cli/files.ts';
import type { Circuit } from '../../world/circuit.ts';
import type { Placement, Simulation } from '../api.ts';
import { SCENARIOS } from '../scenarios.ts';
import { Replay } from './replay.ts';

const RECORDED_STEPS = 1200;
const WARM_UP_PLAYS = 200;
const BATCHES = 5;
const PLAYS_A_BATCH = 20;

/** Every small object starts life in the new space. */
function youngBytes(): number {
  return getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')!
    .space_used_size;
}

const scenario = SCENARIOS[process.argv[2] as keyof typeof SCENARIOS];
const world = loadWorld(scenario.world);
const replay = new Replay(loadModel(process.argv[3]), world);
const { drive } = scenario.start(replay as unknown as Simulation);

// A crooked landing at speed, among stones if there are any, brings in stops, rims and sliding.
const { x, y } = (world as Partial<Circuit>).stones?.[0] ?? world.start;
const landing: Placement = { x, y, height: 0.8, roll: 0.3, speed: 8 };
await replay.record(drive, landing, RECORDED_STEPS);

for (let i = 0; i < WARM_UP_PLAYS; i++) replay.play(drive);
globalThis.gc!({ type: 'minor' });
const growths = Array.from({ length: BATCHES }, () => {
  const before = youngBytes();
  for (let i = 0; i < PLAYS_A_BATCH; i++) replay.play(drive);
  return youngBytes() - before;
});
// The median, because a function that is compiled late takes some heap once.
const growth = growths.toSorted((a, b) => a - b)[BATCHES >> 1];
console.log(growth / (PLAYS_A_BATCH * RECORDED_STEPS));
