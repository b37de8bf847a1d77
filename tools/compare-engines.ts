// Compares Rapier with the exact engine on seeded random mechanisms and on variants of the buggy.
// Usage: npx tsx tools/compare-engines.ts [SEEDS]. It fails if Rapier is the default where it is wrong.

import { loadModel } from '../src/disk/files.ts';
import { columns } from '../src/cli/common/output.ts';
import { KIND_NAMES, randomMechanism } from '../src/engine/testing/random-mechanisms.ts';
import type { Model } from '../src/model/model.ts';
import { scaleModel } from '../src/model/testing/transform.ts';
import {
  compareEngines,
  withLightLinkage,
  type Comparison,
} from '../src/sim/testing/compare-engines.ts';

const SECONDS = 2;

/** Of a model's size. */
const TOLERANCE = 0.01;

function worst(results: readonly Comparison[]): string {
  if (results.length === 0) return '';
  return `${(100 * Math.max(...results.map(({ error }) => error))).toPrecision(2)} %`;
}

const seeds = Array.from({ length: Number(process.argv[2] ?? 10) }, (_, i) => i + 1);
const buggy = loadModel();
const groups: [string, Model[]][] = [
  ...KIND_NAMES.map((kind): [string, Model[]] => [
    kind,
    seeds.map((seed) => randomMechanism(kind, seed)),
  ]),
  ...[3, 1, 0.3, 0.15, 0.07].map((factor): [string, Model[]] => [
    `buggy, size × ${factor}`,
    [scaleModel(buggy, factor)],
  ]),
  ...[0.3, 0.15, 0.05, 0.01, 0].map((factor): [string, Model[]] => [
    `buggy, linkage's mass × ${factor}`,
    [withLightLinkage(buggy, factor)],
  ]),
];

const rows = [
  ['', 'Rapier is default', 'worst error', 'exact is default', 'stopped', 'worst error till then'],
];
for (const [name, models] of groups) {
  const results: Comparison[] = [];
  for (const model of models) results.push(await compareEngines(model, SECONDS));
  const trusted = results.filter(({ chosen }) => chosen === 'rapier');
  const doubted = results.filter(({ chosen }) => chosen === 'exact');
  const stops = doubted.filter(({ stopped }) => stopped).length;
  rows.push([
    name,
    `${trusted.length}`,
    worst(trusted),
    `${doubted.length}`,
    `${stops}`,
    worst(doubted),
  ]);
  if (trusted.some(({ error, stopped }) => error > TOLERANCE || stopped)) process.exitCode = 1;
}
console.log(columns(rows));
