// Follows the joint loads through a run. Every step is looked at, since a peak may last only a few.

import { unrotate } from '../../math/quat.ts';
import { length, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import type { JointLoads, Simulation } from '../../sim/api.ts';
import type { Section } from '../report/page.ts';
import type { PlotPoint } from '../report/plot.ts';
import { toCsv, type TableCell } from '../report/text.ts';
import {
  partCase,
  partCasesCsv,
  vectorCells,
  type LoadMoment,
  type PartCase,
} from './part-loads.ts';
import { strikesCsv, type StrikeWatch } from './strikes.ts';

/** Steps between the rows of the history. */
const PERIOD = 10;
const PLOTTED_MOUNTS = 6;
/** N·m. A smaller moment is rounding. */
const LEAST_MOMENT = 1e-6;

/** The force or the moment in one mount, which is a joint or a closure. */
interface Gauge {
  readonly mount: string;
  readonly quantity: 'force' | 'moment';
  /** The two links that it joins. */
  readonly links: readonly number[];
  read(loads: JointLoads): Vec3;
  /** N or N·m: the largest so far, and since the last row of the history. */
  peak: number;
  recent: number;
  atPeak?: LoadMoment;
}

interface Row {
  readonly time: number;
  /** N on each joint's child, and then on each closure's second link, in that link's frame. */
  readonly forces: readonly Vec3[];
  /** For each gauge, the largest since the row before. */
  readonly largest: readonly number[];
}

/** A name that is used twice gets a number. */
function mountNames({ joints, closures }: Model): string[] {
  const given = [...joints, ...closures].map(({ name }) => name);
  return given.map((name, i) => (given.indexOf(name) < i ? `${name} ${i + 1}` : name));
}

/** Those of forces come first. A hinge's moment is what loads its two bushes against each other. */
function gaugesOf(model: Model): Gauge[] {
  const { joints, closures } = model;
  const names = mountNames(model);
  const gauge = (
    index: number,
    quantity: Gauge['quantity'],
    links: number[],
    read: Gauge['read'],
  ): Gauge => ({
    mount: names[index],
    quantity,
    links,
    read,
    peak: quantity === 'force' ? -1 : LEAST_MOMENT,
    recent: 0,
  });
  return [
    ...joints.map(({ parent, child }, i) =>
      gauge(i, 'force', [parent, child], (loads) => loads.joints[i].force),
    ),
    ...closures.map(({ link1, link2 }, i) =>
      gauge(joints.length + i, 'force', [link1, link2], (loads) => loads.closures[i].force),
    ),
    ...joints.flatMap(({ type, parent, child }, i) =>
      type === 'spherical'
        ? []
        : gauge(i, 'moment', [parent, child], (loads) => loads.joints[i].moment),
    ),
  ];
}

export class LoadWatch {
  private readonly simulation: Simulation;
  private readonly strikes: StrikeWatch;
  private readonly gauges: readonly Gauge[];
  private readonly rows: Row[] = [];
  private steps = 0;

  /** `strikes` must watch the same run. If it finds one, no peak is given. */
  constructor(simulation: Simulation, strikes: StrikeWatch) {
    this.simulation = simulation;
    this.strikes = strikes;
    this.gauges = gaugesOf(simulation.model);
  }

  /** Call it after every step. */
  watch(): void {
    const { simulation, gauges } = this;
    const { model } = simulation;
    // The loads are those of the step just taken, so their time is that of its start.
    const time = simulation.time - simulation.timeStep;
    const loads = simulation.jointLoads();
    let moment: LoadMoment | undefined;
    const now = (): LoadMoment => (moment ??= { time, loads, poses: simulation.linkPoses() });
    for (const gauge of gauges) {
      const size = length(gauge.read(loads));
      gauge.recent = Math.max(gauge.recent, size);
      if (size > gauge.peak) [gauge.peak, gauge.atPeak] = [size, now()];
    }
    if (this.steps++ % PERIOD !== 0) return;

    const inFrameOf = (link: number, force: Vec3): Vec3 =>
      unrotate(now().poses[link].quaternion, force);
    const forces = [
      ...model.joints.map(({ child }, i) => inFrameOf(child, loads.joints[i].force)),
      ...model.closures.map(({ link2 }, i) => inFrameOf(link2, loads.closures[i].force)),
    ];
    this.rows.push({ time, forces, largest: gauges.map(({ recent }) => recent) });
    for (const gauge of gauges) gauge.recent = 0;
  }

  /** The load cases; or the strikes, in their place. */
  casesCsv(): string {
    const strikes = this.strikes.hardest();
    return strikes.length > 0 ? strikesCsv(strikes) : partCasesCsv(this.cases());
  }

  /** From the first strike on, the rows have only their time. */
  historyCsv(): string {
    const names = mountNames(this.simulation.model);
    const [[struck] = [Infinity]] = this.strikes.spans();
    const cells = (force: Vec3, i: number): [string, TableCell][] =>
      Object.entries(vectorCells((axis) => `${names[i]} f${axis}_n`, force));
    return toCsv(
      this.rows.map(({ time, forces }) => ({
        time_s: time,
        ...(time < struck && Object.fromEntries(forces.flatMap(cells))),
      })),
    );
  }

  section(): Section {
    const heading = 'Link loads';
    if (this.strikes.spans().length > 0) return { heading };
    const ranked = this.gauges
      .map((gauge, index) => ({ ...gauge, index }))
      .filter(({ quantity }) => quantity === 'force')
      .toSorted((a, b) => b.peak - a.peak);
    const half = Math.ceil(ranked.length / 2);
    return {
      heading,
      notes: ['The largest force in each joint and closure.'],
      tables: [ranked.slice(0, half), ranked.slice(half)].map((gauges) => ({
        head: ['Mount', 'Peak, N', 'At, s'],
        rows: gauges.map(({ mount, peak, atPeak }) => [mount, peak, atPeak?.time]),
      })),
      plots: ranked.slice(0, PLOTTED_MOUNTS).map(({ mount, index }) => ({
        title: mount,
        x: 'Time, s',
        y: 'N',
        series: [
          { points: this.rows.map(({ time, largest }): PlotPoint => [time, largest[index]]) },
        ],
      })),
    };
  }

  /**
   * For each link, in the model's order, all its loads at each moment when one of its mounts peaks.
   * The case of its largest force comes first.
   */
  private cases(): PartCase[] {
    const { model } = this.simulation;
    const rank = ({ quantity, peak }: Gauge): number => (quantity === 'force' ? peak : -1);
    const ranked = this.gauges.toSorted((a, b) => rank(b) - rank(a));
    return model.links.flatMap((_, link) => {
      const peaks = new Map<LoadMoment, string[]>();
      for (const { links, atPeak, mount, quantity } of ranked) {
        if (!atPeak || !links.includes(link)) continue;
        peaks.set(atPeak, [...(peaks.get(atPeak) ?? []), `${mount} ${quantity}`]);
      }
      return [...peaks].map(([moment, peakOf]) => partCase(model, moment, link, peakOf));
    });
  }
}
