import type { PanelReading } from './instrument.ts';

/** s of simulated time that the plots show. */
export const HISTORY_SPAN = 8;
/** s. Closer readings are thinned out, so slow motion and fast screens do not swell the record. */
const LEAST_GAP = 0.015;

/** The readings of the last few simulated seconds, oldest first. The last is always the newest. */
export class RecentReadings {
  readonly readings: PanelReading[] = [];

  add(reading: PanelReading): void {
    const { readings } = this;
    const timeAt = (index: number): number => readings.at(index)?.telemetry.time ?? NaN;
    const { time } = reading.telemetry;
    if (time < timeAt(-1)) readings.length = 0;
    if (time === timeAt(-1) || timeAt(-1) - timeAt(-2) < LEAST_GAP) readings.pop();
    readings.push(reading);
    while (timeAt(1) < time - HISTORY_SPAN) readings.shift();
  }
}
