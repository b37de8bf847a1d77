// What the sections share: their options, and the way in which they print.

import { columns } from '../../src/cli/common/output.ts';
import type { EngineName } from '../../src/sim/api.ts';
import type { Cost } from './thread.ts';

export interface BenchOptions {
  /** An absolute path; the bundled buggy if absent. */
  readonly urdf?: string;
  readonly engines: readonly EngineName[];
  /** s simulated, at least, for a timing on the circuit. */
  readonly seconds: number;
  /** s of the clock, at most, for an engine's hour of driving. */
  readonly patience: number;
}

/** Returns the lines to print. */
export type Section = (options: BenchOptions) => Promise<string[]>;

/** The engine that the targets for speed, allocation and scaling are set for. */
export const FAST_ENGINE: string = 'exact';

/** Below this share of a core, timings say more about the machine than about the code. */
const QUIET = 0.9;

/** Three significant digits, and every digit before the point. */
export function figure(value: number): string {
  return Math.abs(value) >= 99.95 ? value.toFixed(0) : value.toPrecision(3);
}

export function table(heading: readonly string[], rows: readonly string[][]): string[] {
  return columns([heading, ...rows]).split('\n');
}

export function atMost(value: number, target: number): string {
  return `${value.toFixed(2)} (target at most ${target}: ${value <= target ? 'met' : 'MISSED'})`;
}

export function atLeast(value: number, target: number): string {
  return `${value.toFixed(2)} (target at least ${target}: ${value >= target ? 'met' : 'MISSED'})`;
}

export function busyWarning(costs: readonly Cost[]): string[] {
  const share = Math.min(...costs.map(({ cpu, wall }) => cpu / wall));
  if (share >= QUIET) return [];
  return [`  The machine was busy: a workload had only ${(100 * share).toFixed(0)} % of a core.`];
}
