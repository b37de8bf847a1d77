// The <wishbone> element that would say what was inferred, for a user to paste and change.

import type { Model } from '../../model/model.ts';
import { SETTINGS_VERSION } from '../../model/settings.ts';
import { element, writeElement, type WrittenElement } from '../../urdf/export/xml.ts';
import type { Vehicle, Wheel } from '../../vehicle/vehicle.ts';
import { brief } from '../common/output.ts';

/** Those of `values` that `given` leaves out, under their names in the file. */
function inferred<Key extends string>(
  values: Readonly<Record<Key, number | undefined>>,
  keys: readonly Key[],
  given: readonly Partial<Record<NoInfer<Key>, unknown>>[],
): WrittenElement['attributes'] {
  const open = keys.filter((key) => given.every((settings) => settings[key] === undefined));
  const snake = (key: string): string => key.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`);
  return Object.fromEntries(open.map((key) => [snake(key), values[key]]));
}

/** One element for all wheels if their tyres are alike, and otherwise one for each. */
function tyreElements({ links, settings }: Model, wheels: readonly Wheel[]): WrittenElement[] {
  const tyres = wheels.map(({ tyre, radialSlide }) => {
    // With a slide, the file's spring is the tyre's rate.
    const rate = radialSlide === undefined ? (['radialStiffness'] as const) : [];
    return inferred(tyre, ['radius', 'width', 'grip', ...rate], settings.tyres);
  });
  const texts = tyres.map((tyre) => writeElement(element('tyre', tyre), brief));
  if (texts.every((text) => text === texts[0])) return [element('tyre', tyres[0])];
  return tyres.map((tyre, i) => element('tyre', { wheel: links[wheels[i].link].name, ...tyre }));
}

/** A titled block of text, or nothing if the file leaves nothing to infer. */
export function overridesText(model: Model, vehicle: Vehicle): string[] {
  const { settings, joints } = model;
  const { steering, drive, brakes, aero } = vehicle;
  const driveKeys = ['torque', 'power', 'frontShare', 'topSpeed', 'reverseSpeed'] as const;
  const brakeKeys = ['torque', 'frontShare', 'handbrakeTorque'] as const;
  const guessedJoint = steering && settings.steering.joint === undefined;
  const children = [
    ...tyreElements(model, vehicle.wheels),
    element(
      'drive',
      settings.power?.engine || settings.power?.motor
        ? {}
        : inferred(drive, driveKeys, [settings.drive]),
    ),
    element('brakes', inferred(brakes, brakeKeys, [settings.brakes])),
    element('steering', guessedJoint ? { joint: joints[steering.joint].name } : {}),
    element('aero', inferred(aero, ['dragArea'], [settings.aero])),
  ].filter(({ attributes }) => Object.keys(attributes).length > 0);
  if (children.length === 0) return [];

  const lines = [
    `<wishbone version="${SETTINGS_VERSION}">`,
    ...children.map((child) => `  ${writeElement(child, brief)}`),
    '</wishbone>',
  ];
  const title = 'Inferred. To override a value, put it in this element, inside <robot>';
  return [[title, ...lines.map((line) => `  ${line}`)].join('\n')];
}
