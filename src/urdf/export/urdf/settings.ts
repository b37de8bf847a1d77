// Writes a model's settings as <wishbone>.

import type { Model } from '../../../model/model.ts';
import { NO_SETTINGS, SETTINGS_VERSION } from '../../../model/settings.ts';
import type { DamperSettings } from '../../../model/suspension.ts';
import { snakeCase } from '../../../model/text.ts';
import { writePower } from '../../dialects/wishbone-power.ts';
import { element, type WrittenElement } from '../xml.ts';
import type { MeshNamer } from './links.ts';

export function settingElements(
  { settings, links, joints }: Model,
  nameFile: MeshNamer,
): WrittenElement[] {
  if (settings === NO_SETTINGS) return [];
  const entry = (tag: string, fields: object): WrittenElement[] => {
    const pairs = Object.entries(fields).filter(
      ([key, value]) => key !== 'source' && value !== undefined,
    );
    const attributes = Object.fromEntries(pairs.map(([key, value]) => [snakeCase(key), value]));
    return pairs.length > 0 || tag === 'tyre' ? [element(tag, attributes)] : [];
  };
  // What was read from a file stays in that file.
  const named = (file?: string): object => ({ file: file && nameFile(file), fit: undefined });
  const part = (tag: string, { joint, table, file, ...rest }: DamperSettings): WrittenElement[] =>
    entry(tag, {
      joint: joints[joint ?? -1]?.name,
      ...rest,
      ...(file ? named(file) : { table: table?.flat() }),
    });
  const { springs = [], dampers = [], bars = [] } = settings.suspension ?? {};
  const { tyres, drive, brakes, steering, aero, stops } = settings;
  return [
    element('wishbone', { version: SETTINGS_VERSION }, [
      ...tyres.flatMap((tyre) =>
        entry('tyre', { ...tyre, ...named(tyre.file), wheel: links[tyre.wheel ?? -1]?.name }),
      ),
      ...entry('drive', drive),
      ...entry('brakes', brakes),
      ...entry('steering', { ...steering, joint: joints[steering.joint ?? -1]?.name }),
      ...entry('aero', aero),
      ...writePower(settings.power),
      ...springs.flatMap((spring) => part('spring', spring)),
      ...dampers.flatMap((damper) => part('damper', damper)),
      ...bars.flatMap((bar) => part('anti_roll_bar', bar)),
      ...stops.flatMap((stop) => entry('stop', { ...stop, joint: joints[stop.joint].name })),
    ]),
  ];
}
