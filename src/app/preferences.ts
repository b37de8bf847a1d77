// The switches that the page remembers from one visit to the next.

import { ASSIST_NAMES, type AssistName } from '../model/power-settings.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import { recall, store, type Format } from './storage.ts';

/** An assist that is absent is as the car's file has it. */
export type Preferences = Partial<Record<'muted' | 'ghostHidden' | AssistName, boolean>>;

const FORMAT: Format<Preferences> = {
  version: 1,
  title: 'Your choice of switches',
  fits: (content): content is Preferences =>
    content instanceof Object && Object.values(content).every((on) => typeof on === 'boolean'),
};

export function recallPreferences(): Preferences {
  return recall('preferences', FORMAT) ?? {};
}

/** Only the change is written, since another tab may have made others. */
export function storePreferences(change: Preferences): void {
  store('preferences', FORMAT, { ...recallPreferences(), ...change });
}

/** Whether an assist is on for the person at the page. */
export function isAssisting(name: AssistName, preferences: Preferences, vehicle: Vehicle): boolean {
  return preferences[name] ?? vehicle.assists[name] ?? true;
}

export function assistsIn(preferences: Preferences): Partial<Record<AssistName, boolean>> {
  return Object.fromEntries(ASSIST_NAMES.map((name) => [name, preferences[name]]));
}
