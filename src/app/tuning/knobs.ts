// What can be tuned on a car, and the parameters that each figure sets.

import type { Model } from '../../model/model.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Knob } from './knob.ts';
import { AXLES, suspensionKnobs } from './suspension-knobs.ts';

type Part = Omit<Knob, 'group'>;

const SHARE = { range: [0, 1], unit: '%', per: 0.01 } as const;

/** `name` is of an attribute in `<wishbone>`. */
function setting(name: string): Knob['set'] {
  return (value) => ({ [`wishbone/${name}`]: value });
}

/** A tyre whose friction comes from a file has no plain grip to set. */
function tyreKnobs({ links }: Model, { wheels }: Vehicle): Part[] {
  return AXLES.flatMap((axle) => {
    const number = axle === 'front' ? 0 : wheels.at(-1)!.axle;
    const own = wheels.filter((wheel) => wheel.axle === number);
    if (own.some(({ tyre }) => tyre.fit) || (axle === 'rear' && number === 0)) return [];
    const set: Knob['set'] = (grip) =>
      Object.fromEntries(
        own.flatMap(({ link, tyre }) => {
          const path = `wishbone/tyre[${links[link].name}]`;
          // The whole curve is scaled, and so keeps its shape.
          const cornering = (tyre.corneringCoefficient * grip) / tyre.grip;
          return [
            [`${path}/grip`, grip],
            [`${path}/cornering_coefficient`, cornering],
          ];
        }),
      );
    const value = own[0].tyre.grip;
    return { name: `${axle} grip`, value, range: [0.4 * value, 1.4 * value], unit: '', set };
  });
}

function sourceKnobs({ driveline, drive }: Vehicle): Part[] {
  const { engine, motor } = driveline ?? {};
  if (engine) {
    const { curveRpm, curveTorque } = engine;
    const peak = Math.max(...curveTorque);
    const set: Knob['set'] = (torque) => ({
      'wishbone/engine/curve_rpm': curveRpm,
      'wishbone/engine/curve_torque': curveTorque.map((each) => (each * torque) / peak),
      // The clutch keeps its margin over the engine.
      'wishbone/clutch/torque': (driveline!.clutch.torque * torque) / peak,
    });
    return [{ name: 'engine torque', value: peak, unit: 'N·m', set }];
  }
  const setter = (field: string): Knob['set'] => setting(`${motor ? 'motor' : 'drive'}/${field}`);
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
    const { type, powerLock: value } = driveline[`${place}Differential`];
    const set = setting(`${place}_differential/power_lock`);
    return type === 'limited-slip' ? [{ name: `${place} diff lock`, value, ...SHARE, set }] : [];
  });
  const set = setting('gearbox/final_drive');
  return [{ name: 'final drive', value: driveline.gearbox.finalDrive, unit: ': 1', set }, ...locks];
}

export function knobsOf(model: Model, vehicle: Vehicle): Knob[] {
  const { drive, brakes, aero } = vehicle;
  const downforce = aero.downforceArea;
  const groups: Record<string, Part[]> = {
    Suspension: suspensionKnobs(model, vehicle),
    Tyres: tyreKnobs(model, vehicle),
    Drive: [
      ...sourceKnobs(vehicle),
      {
        name: 'drive to front',
        value: drive.frontShare,
        ...SHARE,
        set: setting('drive/front_share'),
      },
      ...drivelineKnobs(vehicle),
    ],
    'Brakes and air': [
      { name: 'brake torque', value: brakes.torque, unit: 'N·m', set: setting('brakes/torque') },
      {
        name: 'brake bias',
        value: brakes.frontShare,
        ...SHARE,
        set: setting('brakes/front_share'),
      },
      {
        name: 'downforce',
        value: downforce,
        range: [Math.min(0, downforce), Math.max(2 * downforce, 2 * aero.dragArea)],
        unit: 'm²',
        set: setting('aero/downforce_area'),
      },
    ],
  };
  return Object.entries(groups)
    .flatMap(([group, parts]) => parts.map((part): Knob => ({ group, ...part })))
    .filter(({ value, range }) => (range ? range[1] > range[0] : value > 0));
}
