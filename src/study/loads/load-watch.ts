// Follows the joint loads through a run. Every step is looked at, since a hard stop's peak lasts one.

import { unrotate } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Simulation } from '../../sim/api.ts';
import type { Section } from '../report/page.ts';
import type { Point } from '../report/plot.ts';
import { toCsv, type Cell } from '../report/text.ts';
import {
  largestForces,
  partCase,
  vectorCells,
  type LoadMoment,
  type PartCase,
} from './part-loads.ts';

/** Steps between the rows of the history. */
const PERIOD = 10;
const PLOTTED_PARTS = 6;
/** m or rad. A joint this near to a hard limit is on it. */
const ON_LIMIT = 1e-5;

interface Row {
  readonly time: number;
  /** N on each joint's child, and then on each closure's second link, in that link's frame. */
  readonly forces: readonly Vec3[];
  /** N for each link: the largest since the row before. */
  readonly largest: readonly number[];
}

export class LoadWatch {
  private readonly simulation: Simulation;
  private readonly peaks: { force: number; moment?: LoadMoment }[];
  private readonly rows: Row[] = [];
  /** s at which each joint, by its name, first reached a hard limit. */
  private readonly strikes = new Map<string, number>();
  private recent: number[];
  private steps = 0;

  constructor(simulation: Simulation) {
    this.simulation = simulation;
    this.peaks = simulation.model.links.map(() => ({ force: -1 }));
    this.recent = this.peaks.map(() => 0);
  }

  /** Call it after every step. */
  watch(): void {
    const { simulation, peaks, recent } = this;
    const { model } = simulation;
    // The loads are those of the step just taken, so their time is that of its start.
    const time = simulation.time - simulation.timeStep;
    const loads = simulation.jointLoads();
    let moment: LoadMoment | undefined;
    const now = (): LoadMoment => (moment ??= { time, loads, poses: simulation.linkPoses() });
    largestForces(model, loads).forEach((force, link) => {
      recent[link] = Math.max(recent[link], force);
      if (force > peaks[link].force) peaks[link] = { force, moment: now() };
    });
    this.noteStrikes(time);
    if (this.steps++ % PERIOD !== 0) return;

    const inFrameOf = (link: number, force: Vec3): Vec3 =>
      unrotate(now().poses[link].quaternion, force);
    const forces = [
      ...model.joints.map(({ child }, i) => inFrameOf(child, loads.joints[i].force)),
      ...model.closures.map(({ link2 }, i) => inFrameOf(link2, loads.closures[i].force)),
    ];
    this.rows.push({ time, forces, largest: recent });
    this.recent = recent.map(() => 0);
  }

  private noteStrikes(time: number): void {
    const positions = this.simulation.jointPositions();
    this.simulation.model.joints.forEach(({ name, lower, upper }, i) => {
      const room = Math.min(positions[i] - lower, upper - positions[i]);
      // A joint whose limits are equal is locked, and strikes nothing.
      if (room < ON_LIMIT && lower < upper && !this.strikes.has(name)) this.strikes.set(name, time);
    });
  }

  /** One for each joint that has reached a hard limit. */
  warnings(): string[] {
    return [...this.strikes].map(
      ([name, time]) =>
        `joint "${name}" reached its hard limit at ${time.toFixed(3)} s; the loads of that strike depend on the time step`,
    );
  }

  /** For each link, in the model's order, all its loads at the moment of its peak. */
  cases(): PartCase[] {
    const { model } = this.simulation;
    return this.peaks.flatMap(({ moment }, link) => (moment ? partCase(model, moment, link) : []));
  }

  historyCsv(): string {
    const { joints, closures } = this.simulation.model;
    const given = [...joints, ...closures].map(({ name }) => name);
    const names = given.map((name, i) => (given.indexOf(name) < i ? `${name} ${i + 1}` : name));
    const cells = (force: Vec3, i: number): [string, Cell][] =>
      Object.entries(vectorCells((axis) => `${names[i]} f${axis}_n`, force));
    return toCsv(
      this.rows.map(({ time, forces }) => ({
        time_s: time,
        ...Object.fromEntries(forces.flatMap(cells)),
      })),
    );
  }

  section(): Section {
    const ranked = this.cases()
      .map((own, link) => ({ ...own, link }))
      .toSorted((a, b) => b.peak - a.peak);
    const half = Math.ceil(ranked.length / 2);
    const plots = ranked.slice(0, PLOTTED_PARTS).map(({ part, link }) => ({
      title: part,
      x: 'Time, s',
      y: 'N',
      series: [{ points: this.rows.map(({ time, largest }): Point => [time, largest[link]]) }],
    }));
    return {
      heading: 'Link loads',
      notes: [
        'The largest force in any joint of each part.',
        ...this.warnings().map((text) => `Warning: ${text}.`),
      ],
      tables: [ranked.slice(0, half), ranked.slice(half)].map((parts) => ({
        head: ['Part', 'Peak, N', 'At, s'],
        rows: parts.map(({ part, peak, time }) => [part, peak, time]),
      })),
      plots,
    };
  }
}
