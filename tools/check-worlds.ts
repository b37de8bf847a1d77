// Sends the buggy round seeded worlds under the autopilot, and prints a table of the laps.

import { Command, InvalidArgumentError, Option } from 'commander';
import { Vector3 } from 'three';
import { loadModel } from '../src/disk/files.ts';
import { norm } from '../src/math/elementary.ts';
import type { Model } from '../src/model/model.ts';
import { ENGINE_NAMES, type EngineName } from '../src/sim/api.ts';
import { SCENARIOS } from '../src/sim/scenarios.ts';
import { createSimulation } from '../src/sim/simulation.ts';
import { centreLine, PathCursor } from '../src/vehicle/driving/path.ts';
import type { Circuit } from '../src/world/circuit.ts';
import { DEFAULT_SEEDS, generateWorld, LARGEST_SEED } from '../src/world/worlds.ts';
import { loopGap } from '../validate/reference/loop-gap.ts';
import { Odometer } from '../validate/reference/odometer.ts';

/** m from the origin. */
const FAR = 1000;
/** Steps between looks at the car's place. Its loops are measured at every one. */
const LOOK_INTERVAL = 10;

interface Lap {
  readonly finished: boolean;
  /** s */
  readonly time: number;
  /** m/s */
  readonly topSpeed: number;
  /** m, the most between the car and the centre line. */
  readonly stray: number;
  /** m, the widest gap in a loop: anywhere, and beyond `FAR` if the car got there. */
  readonly gap: number;
  readonly farGap: number | undefined;
}

async function driveLap(model: Model, world: Circuit, engine: EngineName): Promise<Lap> {
  const simulation = await createSimulation(model, { world, engine });
  const { drive, defaultSeconds } = SCENARIOS.lap.start(simulation);
  const odometer = new Odometer(world.track, new Vector3(world.start.x, world.start.y, 0));
  const cursor = new PathCursor(centreLine(world.track));
  let [finished, topSpeed, stray, gap] = [false, 0, 0, 0];
  let farGap: number | undefined;
  for (let step = 0; !finished && simulation.time < defaultSeconds; step++) {
    drive();
    simulation.step();
    const poses = simulation.linkPoses();
    const [x, y] = poses[0].position;
    const widest = Math.max(...model.closures.map((closure) => loopGap(closure, poses)));
    gap = Math.max(gap, widest);
    if (norm([x, y]) >= FAR) farGap = Math.max(farGap ?? 0, widest);
    if (step % LOOK_INTERVAL > 0) continue;
    Object.assign(cursor, { x, y }).locate();
    stray = Math.max(stray, Math.abs(cursor.offset));
    topSpeed = Math.max(topSpeed, simulation.feel().speed);
    finished = odometer.read(new Vector3(x, y, 0)) >= odometer.lapLength;
  }
  const { time } = simulation;
  simulation.dispose();
  return { finished, time, topSpeed, stray, gap, farGap };
}

/** `limit` is the widest gap on the bundled circuit, m. */
function faultOf(lap: Lap, world: Circuit, limit: number): string | undefined {
  if (!lap.finished) return 'not finished';
  if (lap.stray > world.track.width / 2) return 'left the road';
  if (world.name !== 'rally') return undefined;
  if (lap.farGap === undefined) return `stayed within ${FAR} m`;
  return lap.farGap <= limit ? undefined : 'loops worse than on the circuit';
}

const COLUMNS = [
  'World',
  'Seed',
  'Engine',
  'Lap, s',
  'Top, m/s',
  'Stray, m',
  'Gap, µm',
  'Far gap, µm',
  'Verdict',
];

function printRow(cells: readonly (string | number)[]): void {
  const padded = cells.map((cell, i) => String(cell).padEnd(Math.max(7, COLUMNS[i].length)));
  console.log(`| ${padded.join(' | ')} |`);
}

function printLap(world: Circuit, engine: EngineName, lap: Lap, verdict: string): void {
  const figures = [lap.time, lap.topSpeed, lap.stray].map((value) => value.toFixed(1));
  const gaps = [lap.gap, lap.farGap].map((gap) =>
    gap === undefined ? '' : (gap * 1e6).toPrecision(2),
  );
  printRow([world.name, world.seed, engine, ...figures, ...gaps, verdict]);
}

function parseSeeds(text: string): number[] {
  if (text === 'none') return [];
  const parts = text.split(',');
  if (parts.every((part) => /^\d+$/.test(part) && Number(part) <= LARGEST_SEED))
    return parts.map(Number);
  throw new InvalidArgumentError(
    `Give "none", or whole numbers from 0 to ${LARGEST_SEED} with commas between.`,
  );
}

const { engine, circuits, stages } = new Command('check-worlds')
  .description('Laps the bundled circuit, which sets the limit for loop gaps, and then the seeds.')
  .addOption(
    new Option('--engine <name>', 'what to drive on').choices(ENGINE_NAMES).default('exact'),
  )
  .option(
    '--circuits <seeds>',
    'such as 1,2,3, or none',
    parseSeeds,
    [0, 1, 2, 3, 4, 5, 6, 7, 9, 10],
  )
  .option('--stages <seeds>', 'the same for rally stages', parseSeeds, [1, 2, 3, 4, 5])
  .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ engine: EngineName; circuits: number[]; stages: number[] }>();

const model = loadModel();
const runs = [
  ...[DEFAULT_SEEDS.circuit, ...circuits].map((seed) => ['circuit', seed] as const),
  ...stages.map((seed) => ['rally', seed] as const),
];
let limit: number | undefined;
printRow(COLUMNS);
printRow(COLUMNS.map(() => '-------'));
for (const [name, seed] of runs) {
  const world = generateWorld(name, seed);
  const lap = await driveLap(model, world, engine);
  limit ??= lap.gap;
  const fault = faultOf(lap, world, limit);
  printLap(world, engine, lap, fault ?? 'ok');
  if (fault) process.exitCode = 1;
}
