// The table of an axle's hardpoints, in the units and axes of the design's sheet.

import type { AxleName } from '../../design/car.ts';
import { pointsOf, type Design } from '../../design/design.ts';
import { fieldOf } from '../../design/fields.ts';
import { scale, type Vec3 } from '../../math/vec3.ts';
import { axesOf } from '../../sheets/convention.ts';
import { METRES } from '../../sheets/units.ts';
import { inSheetFrame } from '../../sheets/write-sheet.ts';
import { element } from '../ui/dom.ts';

/** What an arrow key adds, in the unit that is shown. */
const NUDGE = { mm: 1, cm: 0.1, m: 1, in: 0.05 };

export interface PointTable {
  readonly element: HTMLElement;
  show(design: Design, before: Design, chosen: string | undefined): void;
}

export interface PointEvents {
  choose(key: string): void;
  /** m, in the design's frame. */
  move(key: string, point: Vec3): void;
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

export function createPointTable(first: Design, axle: AxleName, events: PointEvents): PointTable {
  const { convention } = asShown(first);
  const fromSheet = (numbers: number[]): Vec3 => {
    const [x, y, z] = axesOf(convention).map(
      (axis) => axis[0] * numbers[0] + axis[1] * numbers[1] + axis[2] * numbers[2],
    );
    return scale([x, y, z], METRES[convention.units]);
  };

  const rows = Object.keys(pointsOf(first, axle)).map((key) => {
    const inputs = [...'xyz'].map((axis) => {
      const input = element('input');
      Object.assign(input, { type: 'number', step: NUDGE[convention.units] });
      input.ariaLabel = `${pointName(key)} ${axis}`;
      input.addEventListener('focus', () => events.choose(key));
      input.addEventListener('input', () => {
        const numbers = inputs.map(({ valueAsNumber }) => valueAsNumber);
        if (numbers.every(Number.isFinite)) events.move(key, fromSheet(numbers));
      });
      return input;
    });
    const cells = inputs.map((input) => element('td', '', input));
    return { key, inputs, row: element('tr', '', element('th', '', pointName(key)), ...cells) };
  });
  const headings = [convention.units, ...'xyz'].map((text) => element('th', '', text));

  return {
    element: element(
      'table',
      'points',
      element('tr', '', ...headings),
      ...rows.map(({ row }) => row),
    ),
    show(design, before, chosen) {
      for (const { key, inputs, row } of rows) {
        const [now, was] = [design, before].map((one) =>
          inSheetFrame(asShown(one), pointsOf(one, axle)[key]),
        );
        row.classList.toggle('chosen', key === chosen);
        inputs.forEach((input, i) => {
          // What is being typed is left alone.
          if (input !== document.activeElement) input.valueAsNumber = now[i];
          input.classList.toggle('changed', now[i] !== was[i]);
          input.title = now[i] === was[i] ? '' : `was ${was[i]}`;
        });
      }
    },
  };
}
