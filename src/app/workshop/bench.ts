// One axle on the workshop's bench: its table, drawings and curves, kept in step with the design.

import type { AxleName } from '../../design/car.ts';
import { pointsOf, withValue, type Design } from '../../design/design.ts';
import type { CurveRow } from '../../kinematics/curves/row.ts';
import { add, type Vec3 } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import { fixed } from '../panels/format.ts';
import { element } from '../ui/dom.ts';
import { slider, type Slider } from '../ui/fields.ts';
import { createDrawing, VIEWS } from './drawing.ts';
import { figureTiles, plotsHtml } from './plots.ts';
import { createPointTable, pointName } from './points.ts';
import { studyOf, type Sketch, type Study } from './study.ts';

export interface Work {
  design: Design;
  /** What it is compared with: as it was opened, or last driven. */
  before: Design;
}

export interface Bench {
  readonly element: HTMLElement;
  /** Follows any change since the last call. */
  refresh(): void;
}

/** m, to which a drag is rounded. */
const GRAIN = 0.001;

function rangeOf(rows: readonly CurveRow[], key: string): [number, number] {
  const values = [0, ...rows.map((row) => row[key] ?? 0)];
  return [Math.ceil(Math.min(...values)), Math.floor(Math.max(...values))];
}

/** Throws an `InputError` if `work.before` has no such linkage. */
export function createBench(work: Work, axle: AxleName): Bench {
  const before = studyOf(work.before, axle);
  let study: Study = before;
  let studied = work.before;
  let fault = '';
  let chosen: string | undefined;
  let stale = true;
  /** mm */
  const pose = { travel: 0, rack: 0 };

  function choose(key: string): void {
    chosen = key;
    stale = true;
  }
  function move(key: string, point: Vec3): void {
    work.design = withValue(work.design, `${axle}.points.${key}`, point);
  }
  function pickUp(key: string): (shift: Vec3) => void {
    const from = pointsOf(work.design, axle)[key];
    choose(key);
    (document.activeElement as HTMLElement | null)?.blur();
    return (shift) => {
      const [x, y, z] = shift.map((part) => GRAIN * Math.round(part / GRAIN));
      move(key, add(from, [x, y, z]));
    };
  }
  function poser(name: string, key: keyof typeof pose, range: [number, number]): Slider {
    const onInput = (value: number): void => {
      pose[key] = value;
      stale = true;
    };
    const made = slider({ name, range, step: 1, text: (mm) => `${fixed(mm, 0)} mm`, onInput });
    made.show(0);
    return made;
  }

  const table = createPointTable(work.design, axle, { choose, move });
  const drawings = VIEWS.map((view) => createDrawing(view, { nameOf: pointName, pickUp }));
  const travels = rangeOf(before.curves.bump, 'travel_mm');
  const extremes = travels.map((travel) => before.sketch(travel / 1000, 0));
  for (const drawing of drawings) drawing.frame(extremes);
  const sliders = [poser('Travel', 'travel', travels)];
  if (before.curves.steer.length > 0) {
    sliders.push(poser('Rack', 'rack', rangeOf(before.curves.steer, 'rack_mm')));
  }
  const [tiles, plots] = [element('div', 'tiles'), element('div', 'curves')];
  const complaint = element('p', 'fault');
  complaint.role = 'alert';

  /** A linkage that cannot be built, or that locks, is told of. The last good one stays on show. */
  function attempt(job: () => void): string {
    try {
      job();
      return '';
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }

  function draw(): string {
    const sketchOf = (one: Study): Sketch => one.sketch(pose.travel / 1000, pose.rack / 1000);
    let earlier: Sketch | undefined;
    if (study !== before) attempt(() => (earlier = sketchOf(before)));
    return attempt(() => {
      const now = sketchOf(study);
      for (const drawing of drawings) drawing.draw(now, earlier, chosen);
    });
  }

  function showCurves(): void {
    plots.innerHTML = plotsHtml(study.curves, before.curves);
    tiles.replaceChildren(...figureTiles(study.curves, before.curves));
  }
  showCurves();

  const controls = sliders.map((one) => one.element);
  const views = element('div', 'views', ...drawings.map((drawing) => drawing.element));
  return {
    element: element(
      'div',
      'bench',
      element('div', 'stack', table.element, ...controls, tiles, complaint),
      element('div', 'results', views, plots),
    ),
    refresh() {
      if (studied !== work.design) {
        studied = work.design;
        fault = attempt(() => (study = studyOf(studied, axle)));
        showCurves();
      } else if (!stale) return;
      stale = false;
      table.show(work.design, work.before, chosen);
      const locked = draw();
      complaint.textContent = fault || locked || study.curves.warnings.join(' ');
      plots.classList.toggle('outdated', fault !== '');
    },
  };
}
