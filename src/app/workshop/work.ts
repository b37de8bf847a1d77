// The design in the workshop and the steps that led to it. The browser keeps it after every change.

import { axlesOf, templateOf, type Design } from '../../design/design.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { axesOf } from '../../sheets/convention.ts';
import { METRES } from '../../sheets/units.ts';
import { recall, store, type Format } from '../storage.ts';

/** The points that are not where they were opened, by their keys in `Design.values`. */
type Moved = Readonly<Record<string, Vec3>>;

interface KeptWork {
  readonly opened: Design;
  /** The design after each step, the oldest first. Those past `at` have been undone. */
  readonly steps: readonly Moved[];
  readonly at: number;
  /** As it was last driven, if it has been. */
  readonly driven?: Moved;
}

export const WORK_KEY = 'workshop';
const MOST_STEPS = 200;

function isPoint(value: unknown): boolean {
  return Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
}

function isDesign(design: Design): boolean {
  const { file, values, sources, warnings, convention } = design;
  const points = Object.keys(values).filter((key) => key.includes('.points.'));
  const hasFrame = convention.units in METRES && axesOf(convention).every(isPoint);
  const hasParts = typeof file === 'string' && sources instanceof Object && Array.isArray(warnings);
  // It throws for an axle that lacks a point.
  for (const axle of axlesOf(design)) templateOf(design, axle);
  return hasFrame && hasParts && points.length > 0 && points.every((key) => isPoint(values[key]));
}

const FORMAT: Format<KeptWork> = {
  version: 1,
  title: 'Your work in the workshop',
  fits(content): content is KeptWork {
    try {
      const { opened, steps, at, driven = {} } = content as KeptWork;
      const points = [...steps, driven].flatMap(Object.values);
      return isDesign(opened) && steps[at] !== undefined && points.every(isPoint);
    } catch {
      return false;
    }
  },
};

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** A template that was told from the points is stated, so that moving them cannot change it. */
function designOf(opened: Design, moved: Moved): Design {
  if (Object.keys(moved).length === 0) return opened;
  const templates = axlesOf(opened).map((axle) => [`${axle}.template`, templateOf(opened, axle)]);
  return { ...opened, values: { ...opened.values, ...Object.fromEntries(templates), ...moved } };
}

export class Work {
  design!: Design;
  /** What it is compared with: as it was opened, or last driven. */
  before!: Design;
  private kept!: KeptWork;
  /** The drag or the typing that made the newest step, and goes on with it. */
  private gesture?: object;

  private constructor(kept: KeptWork) {
    this.take(kept);
  }

  /** It takes the place of the work that is kept. */
  static begin(opened: Design): Work {
    const work = new Work({ opened, steps: [{}], at: 0 });
    work.change({});
    return work;
  }

  static recall(): Work | undefined {
    const kept = recall(WORK_KEY, FORMAT);
    return kept && new Work(kept);
  }

  get opened(): Design {
    return this.kept.opened;
  }

  get driven(): Design | undefined {
    return this.kept.driven && this.before;
  }

  /** The number of points that are not where they were opened. */
  get movedPoints(): number {
    return Object.keys(this.moved).length;
  }

  get canUndo(): boolean {
    return this.kept.at > 0;
  }

  get canRedo(): boolean {
    return this.kept.at < this.kept.steps.length - 1;
  }

  get canUndoAll(): boolean {
    return !isSame(this.moved, this.kept.driven ?? {});
  }

  private get moved(): Moved {
    return this.kept.steps[this.kept.at];
  }

  /** Moves that are given the same `gesture`, one after the other, are one step. */
  move(key: string, point: Vec3, gesture: object): void {
    const all = Object.entries({ ...this.moved, [key]: point });
    const moved = all.filter(([name, place]) => !isSame(place, this.opened.values[name]));
    this.step(Object.fromEntries(moved), gesture);
  }

  undo(): void {
    if (this.canUndo) this.change({ at: this.kept.at - 1 });
  }

  redo(): void {
    if (this.canRedo) this.change({ at: this.kept.at + 1 });
  }

  /** Back to `before`, in a step that can itself be undone. */
  undoAll(): void {
    this.step(this.kept.driven ?? {}, {});
  }

  /** Returns the function to call once the design, as it is now, has been driven. */
  setOut(): () => void {
    const driven = this.moved;
    return () => this.change({ driven });
  }

  private step(moved: Moved, gesture: object): void {
    if (isSame(moved, this.moved)) return;
    const { steps, at } = this.kept;
    const earlier = steps.slice(0, gesture === this.gesture ? at : at + 1);
    // A gesture that ends where it began leaves no step.
    const isBack = isSame(moved, earlier.at(-1));
    const next = isBack ? earlier : [...earlier, moved].slice(-MOST_STEPS - 1);
    this.change({ steps: next, at: next.length - 1 });
    if (!isBack) this.gesture = gesture;
  }

  private change(change: Partial<KeptWork>): void {
    this.take({ ...this.kept, ...change });
    store(WORK_KEY, FORMAT, this.kept);
  }

  private take(kept: KeptWork): void {
    const { opened, driven } = kept;
    if (!this.before || driven !== this.kept.driven) this.before = designOf(opened, driven ?? {});
    [this.kept, this.gesture] = [kept, undefined];
    this.design = isSame(this.moved, driven ?? {}) ? this.before : designOf(opened, this.moved);
  }
}
