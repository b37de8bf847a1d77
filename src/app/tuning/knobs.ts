// What can be tuned on a car, and how each figure changes its model.

import type { Model } from '../../model/model.ts';
import type { PowerSettings } from '../../model/power-settings.ts';
import type { VehicleSettings } from '../../model/settings.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Knob } from './knob.ts';
import { AXLES, suspensionKnobs } from './suspension-knobs.ts';

type Part = Omit<Knob, 'group'>;

const SHARE = { range: [0, 1], unit: '%', per: 0.01 } as const;

function inSection(section: 'drive' | 'brakes' | 'aero', field: string): Knob['set'] {
  return (model, value) => {
    const { settings } = model;
    const changed: VehicleSettings = {
      ...settings,
      [section]: { ...settings[section], [field]: value },
    };
    return { ...model, settings: changed };
  };
}

export function withPower(model: Model, section: keyof PowerSettings, fields: object): Model {
  const { power = {} } = model.settings;
  const changed = { ...power, [section]: { ...power[section], ...fields } };
  return { ...model, settings: { ...model.settings, power: changed } };
}

/** A tyre whose friction comes from a file has no plain grip to set. */
function tyreKnobs({ wheels }: Vehicle): Part[] {
  return AXLES.flatMap((axle) => {
    const number = axle === 'front' ? 0 : wheels.at(-1)!.axle;
    const own = wheels.filter((wheel) => wheel.axle === number);
    if (own.some(({ tyre }) => tyre.fit) || (axle === 'rear' && number === 0)) return [];
    const set: Knob['set'] = (model, grip) => {
      const { tyres } = model.settings;
      const changed = own.map(({ link, tyre }) => {
        const given = tyres.find(({ wheel }) => wheel === link);
        // The whole curve is scaled, and so keeps its shape.
        const corneringCoefficient = (tyre.corneringCoefficient * grip) / tyre.grip;
        return { source: model.source, ...given, wheel: link, grip, corneringCoefficient };
      });
      const others = tyres.filter(({ wheel }) => !own.some(({ link }) => link === wheel));
      return { ...model, settings: { ...model.settings, tyres: [...others, ...changed] } };
    };
    const value = own[0].tyre.grip;
    return { name: `${axle} grip`, value, range: [0.4 * value, 1.4 * value], unit: '', set };
  });
}

function sourceKnobs({ driveline, drive }: Vehicle): Part[] {
  const { engine, motor } = driveline ?? {};
  if (engine) {
    const { curveRpm, curveTorque } = engine;
    const peak = Math.max(...curveTorque);
    const set: Knob['set'] = (model, torque) => {
      const scaled = curveTorque.map((each) => (each * torque) / peak);
      // The clutch keeps its margin over the engine.
      const clutch = { torque: (driveline!.clutch.torque * torque) / peak };
      return withPower(
        withPower(model, 'engine', { curveRpm, curveTorque: scaled }),
        'clutch',
        clutch,
      );
    };
    return [{ name: 'engine torque', value: peak, unit: 'N·m', set }];
  }
  const setter = (field: string): Knob['set'] =>
    motor
      ? (model, value) => withPower(model, 'motor', { [field]: value })
      : inSection('drive', field);
  const { torque, power } = motor ?? drive;
  const watts = power < 1000 ? { unit: 'W' } : { unit: 'kW', per: 1000 };
  return [
    { name: 'drive torque', value: torque, unit: 'N·m', set: setter('torque') },
    { name: 'drive power', value: power, ...watts, set: setter('power') },
  ];
}

function drivelineKnobs({ driveline }: Vehicle): Part[] {
  if (!driveline) return [];
  const locks = (['front', 'centre', 'rear'] as const).flatMap((place): Part[] => {
    const section = `${place}Differential` as const;
    const { type, powerLock: value } = driveline[section];
    const set: Knob['set'] = (model, powerLock) => withPower(model, section, { powerLock });
    return type === 'limited-slip' ? [{ name: `${place} diff lock`, value, ...SHARE, set }] : [];
  });
  const set: Knob['set'] = (model, finalDrive) => withPower(model, 'gearbox', { finalDrive });
  return [{ name: 'final drive', value: driveline.gearbox.finalDrive, unit: ': 1', set }, ...locks];
}

export function knobsOf(model: Model, vehicle: Vehicle): Knob[] {
  const { drive, brakes, aero } = vehicle;
  const downforce = aero.downforceArea;
  const groups: Record<string, Part[]> = {
    Suspension: suspensionKnobs(model, vehicle),
    Tyres: tyreKnobs(vehicle),
    Drive: [
      ...sourceKnobs(vehicle),
      {
        name: 'drive to front',
        value: drive.frontShare,
        ...SHARE,
        set: inSection('drive', 'frontShare'),
      },
      ...drivelineKnobs(vehicle),
    ],
    'Brakes and air': [
      {
        name: 'brake torque',
        value: brakes.torque,
        unit: 'N·m',
        set: inSection('brakes', 'torque'),
      },
      {
        name: 'brake bias',
        value: brakes.frontShare,
        ...SHARE,
        set: inSection('brakes', 'frontShare'),
      },
      {
        name: 'downforce',
        value: downforce,
        range: [Math.min(0, downforce), Math.max(2 * downforce, 2 * aero.dragArea)],
        unit: 'm²',
        set: inSection('aero', 'downforceArea'),
      },
    ],
  };
  return Object.entries(groups)
    .flatMap(([group, parts]) => parts.map((part): Knob => ({ group, ...part })))
    .filter(({ value, range }) => (range ? range[1] > range[0] : value > 0));
}
