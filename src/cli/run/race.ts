// `run lap --opponents N`: the lap as a race, which ends when your own car finishes.

import { TIME_STEP } from '../../engine/engine.ts';
import { InputError } from '../../model/errors.ts';
import type { Race, Standing } from '../../race/race.ts';
import { analyseLap } from '../../study/manoeuvres/drives.ts';
import type { ManoeuvreRun } from '../../study/manoeuvres/manoeuvre.ts';
import { columns } from '../common/output.ts';

interface RaceOptions {
  readonly opponents?: number;
  readonly record?: string;
  readonly timeStep?: number;
}

export function checkRaceOptions(scenario: string, options: RaceOptions): void {
  const { opponents, record, timeStep = TIME_STEP } = options;
  if (!opponents) return;
  if (scenario !== 'lap') throw new InputError(`--opponents applies to lap, not to ${scenario}`);
  if (timeStep !== TIME_STEP) throw new InputError(`a race has steps of ${TIME_STEP} s only`);
  if (record !== undefined) {
    throw new InputError('a race cannot be recorded, since a recording holds one car; --log works');
  }
}

/** `lap` has been started on the race's first car. The race then does the driving. */
export function asRace(lap: ManoeuvreRun, race: Race): ManoeuvreRun {
  const { points, spacing } = race.cars[0].world.track!;
  race.restart();
  race.autopilot = true;
  const finished = (): boolean => race.distanceOf(0) >= points.length * spacing;
  return {
    ...lap,
    drive: () => {},
    finished,
    analyse: (history) => analyseLap(race.cars[0], history, finished()),
    progress: () => race.distanceOf(0),
  };
}

export function standingsText(standings: readonly Standing[]): string {
  const rows = standings.map(({ car, distance, gap, recoveries }, place) => [
    String(place + 1),
    car === 0 ? 'yours' : String(car),
    `${distance.toFixed(1)} m`,
    place === 0 ? '' : `+${gap.toFixed(2)} s`,
    String(recoveries),
  ]);
  return `standings\n${columns([['place', 'car', 'distance', 'gap', 'put back'], ...rows])}`;
}
