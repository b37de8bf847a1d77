// Loads every file of a corpus of real URDFs and compares it with the corpus's facts.json, which
// gives { "path": { links, joints, mass, expanded? } }. Usage: tsx tools/check-corpus.ts FOLDER

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '../src/disk/files.ts';
import { takeCensus } from '../src/model/census.ts';
import { DivergenceError, InputError } from '../src/model/errors.ts';
import type { Model } from '../src/model/model.ts';
import { exportFaults, HAS_CHECK_URDF } from './corpus/export.ts';
import { loopFaults } from './corpus/loops.ts';
import { twinFaults } from './corpus/twins.ts';

interface Facts {
  readonly links: number;
  readonly joints: number;
  /** kg */
  readonly mass: number;
  /** For a xacro file: the URDF that the xacro program made of it. */
  readonly expanded?: string;
  /** What it was given for that, each as `name:=value`. */
  readonly xacro_args?: readonly string[];
}

interface Entry {
  readonly folder: string;
  readonly file: string;
  readonly facts: Facts;
  readonly model: Model;
}

/** Returns what is wrong. */
type Check = (entry: Entry) => string[] | Promise<string[]>;

/** kg, the rounding of the facts. */
const MASS_TOLERANCE = 1e-8;

function matchesFacts({ model, facts }: Entry): string[] {
  const census = takeCensus(model);
  return (['links', 'joints', 'mass'] as const)
    .filter((key) => !(Math.abs(census[key] - facts[key]) <= MASS_TOLERANCE))
    .map((key) => `${key} is ${census[key]}, not ${facts[key]}`);
}

const CHECKS: readonly Check[] = [
  matchesFacts,
  ({ folder, file, facts: { expanded, xacro_args } }) =>
    expanded ? twinFaults(join(folder, file), join(folder, expanded), xacro_args) : [],
  ({ model }) => exportFaults(model),
  ({ model }) => loopFaults(model),
];

async function faultsOf(folder: string, file: string, facts: Facts): Promise<string[]> {
  try {
    const model = loadModel(join(folder, facts.expanded ?? file));
    const faults: string[] = [];
    for (const check of CHECKS) faults.push(...(await check({ folder, file, facts, model })));
    return faults;
  } catch (error) {
    if (error instanceof InputError) return [`refused: ${error.message}`];
    if (error instanceof DivergenceError) return [`diverged: ${error.message}`];
    throw error;
  }
}

async function checkCorpus(folder: string): Promise<boolean> {
  const all: Record<string, Facts> = JSON.parse(readFileSync(join(folder, 'facts.json'), 'utf8'));
  let passed = true;
  for (const [file, facts] of Object.entries(all)) {
    const faults = await faultsOf(folder, file, facts);
    console.log(`${faults.length === 0 ? 'ok  ' : 'FAIL'} ${file}`);
    for (const fault of faults) console.log(`       ${fault}`);
    passed &&= faults.length === 0;
  }
  if (!HAS_CHECK_URDF) console.log('check_urdf is not on the PATH, so urdfdom read no export');
  return passed;
}

const [corpus] = process.argv.slice(2);
if (corpus) process.exitCode = (await checkCorpus(corpus)) ? 0 : 1;
else {
  console.error('Usage: tsx tools/check-corpus.ts FOLDER');
  process.exitCode = 2;
}
