// The Python client against the same work in Node. The two take turns, so that a change in the
// machine's load falls on both.

import { spawn } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { loadModel } from '../../../src/disk/files.ts';
import { urdfPath } from '../../../src/disk/paths.ts';
import { InputError } from '../../../src/model/errors.ts';
import { createEnvironment } from '../../../src/training/environment.ts';
import { atLeast, figure, table, type BenchOptions } from '../report.ts';

/** This runs from `dist/tools/bench/sections`. */
const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));

const BATCHES = [1, 16];
/** The batch that the target is set for. */
const JUDGED = 16;
const TARGET = 0.7;

/** Control steps of single cars in a round, and the engine's steps in each of them. */
const ROUND = 640;
const STEPS_PER_ACTION = 20;
const WARM_UP_ROUNDS = 10;
const ROUNDS = 21;

/** Drive and steer: a slow circle. */
const ACTION = [0.15, 0.6];
/** s, so that resets are part of the work. */
const EPISODE = 4;

/** Plays a round, and gives the seconds that it took. */
interface Contender {
  play(): Promise<number>;
  close(): void;
}

async function inNode(cars: number, urdf?: string): Promise<Contender> {
  const environment = await createEnvironment(loadModel(urdf), { cars, seconds: EPISODE });
  const actions = environment.simulations.flatMap(() => ACTION);
  let seed = 0;
  for (let car = 0; car < cars; car++) environment.reset(car, seed++);
  return {
    async play(): Promise<number> {
      const start = performance.now();
      for (let step = 0; step < ROUND / cars; step++) {
        environment.step(actions);
        environment.outcomes.forEach((outcome, car) => {
          if (outcome !== 'running') environment.reset(car, seed++);
        });
      }
      return (performance.now() - start) / 1000;
    },
    close: () => environment.dispose(),
  };
}

function inPython(cars: number, urdf?: string): Contender {
  const { PYTHON = 'python3', PYTHONPATH = '' } = process.env;
  const work = {
    cars,
    urdf: urdfPath(urdf),
    seconds: EPISODE,
    action: ACTION,
    steps: ROUND / cars,
  };
  const child = spawn(PYTHON, [join(ROOT, 'tools', 'bench', 'client.py'), JSON.stringify(work)], {
    env: { ...process.env, PYTHONPATH: [join(ROOT, 'python'), PYTHONPATH].join(delimiter) },
  });
  let complaint = '';
  child.stderr.on('data', (text) => (complaint += text));
  child.on('error', (error) => (complaint = error.message));
  child.stdin.on('error', () => {});
  const closed = new Promise((resolve) => child.on('close', resolve));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async play(): Promise<number> {
      child.stdin.write('\n');
      const { value, done } = await lines.next();
      if (!done) return Number(value);
      await closed;
      const cause = complaint.trim().split('\n').at(-1);
      throw new InputError(`set PYTHON to a Python that has gymnasium (${cause})`);
    },
    close: () => child.stdin.end(),
  };
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Steps a second, of Node and of Python. */
async function race(cars: number, urdf?: string): Promise<number[]> {
  const contenders = [await inNode(cars, urdf), inPython(cars, urdf)];
  const seconds: number[][] = [[], []];
  try {
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (const [i, contender] of contenders.entries()) {
        const taken = await contender.play();
        if (round >= 0) seconds[i].push(taken);
      }
    }
  } finally {
    for (const contender of contenders) contender.close();
  }
  return seconds.map((taken) => (ROUND * STEPS_PER_ACTION) / median(taken));
}

export async function benchPython({ urdf }: BenchOptions): Promise<string[]> {
  const rows: string[][] = [];
  const verdicts: string[] = [];
  for (const cars of BATCHES) {
    const [node, python] = await race(cars, urdf);
    const share = python / node;
    rows.push([String(cars), figure(node / 1000), figure(python / 1000), share.toFixed(2)]);
    if (cars === JUDGED) verdicts.push(`  Python's share, ${cars} cars: ${atLeast(share, TARGET)}`);
  }
  return [
    'Training: thousands of 1 ms steps a second on one worker, at 50 Hz control, with sensors',
    ...table(['cars', 'Node', 'Python', 'share'], rows),
    ...verdicts,
  ];
}
