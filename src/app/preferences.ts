// The switches that the page remembers from one visit to the next.

import { ASSIST_NAMES, type AssistName } from '../model/power-settings.ts';
import { recall, store, type Format } from './storage.ts';

/** An assist that is absent is as the car's file has it. */
export type Preferences = Partial<Record<'muted' | 'ghostHidden' | AssistName, boolean>>;

const FORMAT: Format<Preferences> = {
  version: 1,
  fits: (content): content is Preferences =>
    content instanceof Object && Object.values(content).every((on) => typeof on === 'boolean'),
};

export function recallPreferences(): Preferences {
  return recall('preferences', FORMAT) ?? {};
}

export function storePreferences(preferences: Preferences): void {
  store('preferences', FORMAT, preferences);
}

export function assistsIn(preferences: Preferences): Partial<Record<AssistName, boolean>> {
  return Object.fromEntries(ASSIST_NAMES.map((name) => [name, preferences[name]]));
}
