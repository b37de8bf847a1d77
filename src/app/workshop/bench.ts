// One axle on the workshop's bench: its table, drawings and curves, kept in step with the design.

import type { AxleName } from '../../design/car.ts';
import { pointsOf, type Design } from '../../design/design.ts';
import type { Curves } from '../../kinematics/curves/curves.ts';
import type { CurveRow } from '../../kinematics/curves/row.ts';
import { add, type Vec3 } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import { fixed } from '../panels/format.ts';
import { element } from '../ui/dom.ts';
import { slider, type Slider } from '../ui/fields.ts';
import { createDrawing, VIEWS } from './drawing.ts';
import { figureTiles, plotsHtml } from './plots.ts';
import { createPointTable, pointName } from './points.ts';
import { bareSketch, studyOf, type LiveCurves, type Sketch } from './study.ts';
import type { Work } from './work.ts';

export interface PointEditor {
  readonly element: HTMLElement;
  /** Follows any change since the last call. */
  refresh(): void;
  /** Marks a point, by its short key. */
  choose(key: string): void;
  endTyping(): void;
}

/** m, to which a drag is rounded. */
const GRAIN = 0.001;

function rangeOf(rows: readonly CurveRow[], key: string): [number, number] {
  const values = [0, ...rows.map((row) => row[key] ?? 0)];
  return [Math.ceil(Math.min(...values)), Math.floor(Math.max(...values))];
}

/** What `job` gives, or why it could not: a linkage that locks or cannot be built is still shown. */
function attempt<Result>(job: () => Result): { result?: Result; fault: string } {
  try {
    return { result: job(), fault: '' };
  } catch (error) {
    const { message } = error as Error;
    const fault = error instanceof InputError ? message : `No linkage can be built: ${message}`;
    return { fault };
  }
}

/** A linkage that locks has a sketch but no curves, and one that cannot be built has neither. */
interface Findings {
  readonly sketch?: LiveCurves['sketch'];
  readonly curves?: Curves;
  readonly fault: string;
}

function examine(design: Design, axle: AxleName): Findings {
  const { result: study, fault } = attempt(() => studyOf(design, axle));
  if (!study) return { fault };
  const curves = attempt(study.curves);
  return { sketch: study.sketch, curves: curves.result, fault: curves.fault };
}

export function createBench(work: Work, axle: AxleName): PointEditor {
  const before = examine(work.before, axle);
  let now = before;
  /** Those of the last design that had any. */
  let sound = before.curves;
  let studied: Design | undefined;
  let chosen: string | undefined;
  let stale = true;
  /** mm */
  const pose = { travel: 0, rack: 0 };

  function choose(key: string): void {
    chosen = key;
    stale = true;
  }
  function pickUp(key: string): (shift: Vec3) => void {
    (document.activeElement as HTMLElement | null)?.blur();
    const drag = { from: pointsOf(work.design, axle)[key] };
    choose(key);
    return (shift) => {
      const [x, y, z] = shift.map((part) => GRAIN * Math.round(part / GRAIN));
      work.move(`${axle}.points.${key}`, add(drag.from, [x, y, z]), drag);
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

  const table = createPointTable(work, axle, choose);
  const drawings = VIEWS.map((view) => createDrawing(view, { nameOf: pointName, pickUp }));
  const [sliders, tiles] = [element('div', 'stack'), element('div', 'tiles')];
  const plots = element('div', 'curves');
  const complaint = element('p', 'fault');
  complaint.role = 'alert';

  /** The first linkage that works sets the sliders' ranges and the drawings' scale. */
  function fitTo(curves: Curves, { sketch }: Findings): void {
    const travels = rangeOf(curves.bump, 'travel_mm');
    const extremes = travels.flatMap((mm) => attempt(() => sketch?.(mm / 1000, 0)).result ?? []);
    for (const drawing of drawings) drawing.frame([bareSketch(work.design, axle), ...extremes]);
    sliders.append(poser('Travel', 'travel', travels).element);
    if (curves.steer.length === 0) return;
    sliders.append(poser('Rack', 'rack', rangeOf(curves.steer, 'rack_mm')).element);
  }
  if (sound) fitTo(sound, before);
  else for (const drawing of drawings) drawing.frame([bareSketch(work.design, axle)]);

  function study(design: Design): void {
    now = design === work.before ? before : examine(design, axle);
    if (!sound && now.curves) fitTo(now.curves, now);
    sound = now.curves ?? sound;
    for (const figures of [plots, tiles]) figures.classList.toggle('outdated', !now.curves);
    if (!sound) return;
    plots.innerHTML = plotsHtml(sound, before.curves);
    tiles.replaceChildren(...figureTiles(sound, before.curves));
  }

  /** Returns why the linkage cannot take the sliders' pose, if it cannot. */
  function draw(): string {
    const sketchOf = ({ sketch }: Findings): { result?: Sketch; fault: string } =>
      attempt(() => sketch?.(pose.travel / 1000, pose.rack / 1000));
    const { result = bareSketch(work.design, axle), fault } = sketchOf(now);
    const earlier = now === before ? undefined : sketchOf(before).result;
    for (const drawing of drawings) drawing.draw(result, earlier, chosen);
    return fault;
  }

  const views = element('div', 'views', ...drawings.map((drawing) => drawing.element));
  return {
    element: element(
      'div',
      'bench',
      element('div', 'stack', table.element, complaint, sliders, tiles),
      element('div', 'results', views, plots),
    ),
    choose,
    endTyping: table.endTyping,
    refresh() {
      if (studied !== work.design) study((studied = work.design));
      else if (!stale) return;
      stale = false;
      table.show(chosen);
      const locked = draw();
      complaint.textContent = now.fault || locked || now.curves!.warnings.join(' ');
    },
  };
}
