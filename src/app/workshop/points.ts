// The table of an axle's hardpoints, in the units and axes of the design's sheet.

import type { AxleName } from '../../design/car.ts';
import { pointsOf, type Design } from '../../design/design.ts';
import { fieldOf } from '../../design/fields.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { axesOf } from '../../sheets/convention.ts';
import { METRES } from '../../sheets/units.ts';
import { inSheetFrame } from '../../sheets/write-sheet.ts';
import { element } from '../ui/dom.ts';
import { readTyped } from './typed.ts';
import type { Work } from './work.ts';

/** What an arrow key adds, in the unit that is shown. */
const NUDGE = { mm: 1, cm: 0.1, m: 1, in: 0.05 };

export interface PointTable {
  readonly element: HTMLElement;
  show(chosen: string | undefined): void;
  /** The cell that is being typed in shows the design again, and further typing is a new step. */
  endTyping(): void;
}

export function pointName(key: string): string {
  return fieldOf(`points.${key}`)?.names[0] ?? key;
}

/** A design in metres is shown in millimetres. */
function asShown(design: Design): Design {
  const { convention } = design;
  return convention.units === 'm'
    ? { ...design, convention: { ...convention, units: 'mm' } }
    : design;
}

/** `choose` is given the short key of a point whose cell takes the focus. */
export function createPointTable(
  work: Work,
  axle: AxleName,
  choose: (key: string) => void,
): PointTable {
  const { convention } = asShown(work.design);
  const { units } = convention;
  const shown = (design: Design, key: string): number[] =>
    inSheetFrame(asShown(design), pointsOf(design, axle)[key]);
  const complaint = element('p', 'fault');
  complaint.role = 'alert';
  /** `from` is where the point was when the typing began. */
  let typing: { readonly input: HTMLInputElement; readonly from: Vec3 } | undefined;

  /** Only the coordinate that lies along the sheet's `column` changes. */
  function withColumn(point: Vec3, column: number, value: number): Vec3 {
    const signs = axesOf(convention).map((axis) => axis[column]);
    const metres = Number((value * METRES[units]).toPrecision(12));
    const [x, y, z] = point.map((part, i) => (signs[i] === 0 ? part : signs[i] * metres + 0));
    return [x, y, z];
  }

  function cell(key: string, column: number): HTMLInputElement {
    // A browser's field for numbers drops a decimal comma without a word.
    const input = element('input');
    Object.assign(input, { type: 'text', autocomplete: 'off', spellcheck: false });
    input.ariaLabel = `${pointName(key)} ${'xyz'[column]}`;
    /** Text that is no length leaves the point where it was. Returns why it is none. */
    const follow = (): string => {
      if (typing?.input !== input) typing = { input, from: pointsOf(work.design, axle)[key] };
      let [point, fault] = [typing.from, ''];
      try {
        point = withColumn(point, column, readTyped(input.value, units));
      } catch (error) {
        fault = `The ${input.ariaLabel} has not changed. ${(error as Error).message}`;
      }
      work.move(`${axle}.points.${key}`, point, typing);
      input.ariaInvalid = String(fault !== '');
      complaint.textContent = '';
      return fault;
    };
    const finish = (): void => {
      if (typing?.input !== input) return;
      complaint.textContent = follow();
      endTyping();
    };
    input.addEventListener('focus', () => choose(key));
    input.addEventListener('input', follow);
    input.addEventListener('blur', finish);
    input.addEventListener('keydown', (event) => {
      if (event.key === 'Enter') finish();
      if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
      event.preventDefault();
      const nudge = event.key === 'ArrowUp' ? NUDGE[units] : -NUDGE[units];
      if (!event.repeat) endTyping();
      input.value = String(Number((shown(work.design, key)[column] + nudge).toFixed(9)));
      follow();
    });
    return input;
  }

  const rows = Object.keys(pointsOf(work.design, axle)).map((key) => {
    const inputs = [0, 1, 2].map((column) => cell(key, column));
    const cells = inputs.map((input) => element('td', '', input));
    return { key, inputs, row: element('tr', '', element('th', '', pointName(key)), ...cells) };
  });

  function showCells(): void {
    for (const { key, inputs } of rows) {
      const [now, was] = [work.design, work.before].map((design) => shown(design, key));
      inputs.forEach((input, i) => {
        input.classList.toggle('changed', now[i] !== was[i]);
        input.title = now[i] === was[i] ? '' : `was ${was[i]}`;
        if (input === typing?.input) return;
        input.ariaInvalid = 'false';
        if (input.value !== String(now[i])) input.value = String(now[i]);
      });
    }
  }

  function endTyping(): void {
    typing = undefined;
    showCells();
  }
  showCells();

  const headings = [units, ...'xyz'].map((text) => element('th', '', text));
  const head = element('tr', '', ...headings);
  const table = element('table', 'points', head, ...rows.map(({ row }) => row));
  return {
    element: element('div', '', table, complaint),
    show(chosen) {
      for (const { key, row } of rows) row.classList.toggle('chosen', key === chosen);
      showCells();
    },
    endTyping,
  };
}
