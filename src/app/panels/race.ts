// Your position in a race, and the order with its gaps.

import { clamp } from '../../math/scalar.ts';
import { liveryOf } from '../liveries.ts';
import { fixed, lapTime } from './format.ts';
import { group, tag, value, type Instrument, type PanelReading } from './instrument.ts';

const MOST_ROWS = 6;

/** From 0 for the leader. */
function ownPlace({ readout }: PanelReading): number {
  return readout.race?.standings.findIndex(({ car }) => car === 0) ?? 0;
}

/** The places that are listed of `cars`, from 0: the leader's, and those round your `own`. */
export function listedPlaces(own: number, cars: number): number[] {
  const length = Math.min(cars, MOST_ROWS);
  const skipped = clamp(own - MOST_ROWS / 2, 0, cars - length);
  return Array.from({ length }, (_, row) => (row === 0 ? 0 : row + skipped));
}

export function racePosition(): Instrument {
  return group(
    'hud-position',
    group('hud-lap-number', 'Position'),
    value('race.position', (reading) => String(ownPlace(reading) + 1), 'hud-digits'),
    value('race.cars', ({ readout }) => `/ ${readout.race?.standings.length}`, 'hud-label'),
  );
}

function gapText(seconds: number): string {
  return `+${seconds < 60 ? fixed(seconds, 1) : lapTime(seconds).slice(0, -3)}`;
}

function orderRow(row: number, cars: number): Instrument {
  const [number, dot, name] = ['span', 'i', 'span'].map((kind) => tag(kind, ''));
  const gap = tag('span', 'hud-value');
  const element = tag('div', 'hud-place', number, dot, name, gap);
  return {
    element,
    paint(reading) {
      const { race } = reading.readout;
      if (!race) return;
      const place = listedPlaces(ownPlace(reading), cars)[row];
      const standing = race.standings[place];
      const livery = liveryOf(standing.car);
      element.classList.toggle('hud-own', standing.car === 0);
      number.textContent = String(place + 1);
      dot.style.background = livery.colour;
      name.textContent = livery.name;
      gap.textContent = place === 0 || race.waiting ? '' : gapText(standing.gap);
    },
  };
}

export function racePanel(cars: number): Instrument {
  return group('hud-order', ...listedPlaces(0, cars).map((row) => orderRow(row, cars)));
}
