// Version 1 kept each force element's memory in an array of its own. This names what was in them.

import { TIME_STEP, type EngineState } from '../../engine/engine.ts';
import { stateFromMotion, type MechanismFields } from '../../engine/state.ts';
import { LAID } from '../../vehicle/soil/strip.ts';
import type { CarDesign } from '../design.ts';
import type { SavedState } from './entries.ts';

export interface Version1State extends Omit<SavedState, 'state'> {
  readonly memory: EngineState;
}

/** The fields that lay one after another in an array. A number after a colon is a width. */
const PACKED = {
  score: 'steps distance loopError maxLoopError',
  tractionControl: 'throttleRelief',
  selfRighting: 'overturnedFor rightingFor',
  gearbox: 'gear sinceShift eagerness freshGear',
  air: 'drag downforce',
  driveline: `crankSpeed clutchWindUp crankThrottle crankTorque clutchTorque clutchSlip energySupplied
    clutchHeat differentialHeat`,
  joint: 'held holdGoal holdTarget holdTrim',
  tyre: `stationPhase groundDrift:2 strain:3 tyreForce:3 tyreMoment:3 contactPoint:3 tyreLoad deflection
    slipRatio slipTangent slip lean longitudinalForce lateralForce aligningMoment`,
};

/** Each field, gathered from the arrays of one thing after another. */
function unpacked(
  kind: keyof typeof PACKED,
  arrays: readonly Float64Array[],
): Record<string, number[]> {
  let at = 0;
  const entries = PACKED[kind].split(/\s+/).map((word) => {
    const [name, width = 1] = word.split(':');
    const [start, end] = [at, (at += Number(width))];
    return [name, arrays.flatMap((array) => [...array.subarray(start, end)])];
  });
  return Object.fromEntries(entries);
}

/** Fields that are left out, or short, are zero. */
export function fromVersion1(moment: Version1State, { vehicle, mechanism }: CarDesign): SavedState {
  const castors = vehicle.wheels.map(({ castor }) => castor);
  const { links } = mechanism.model;
  const { engine, memory, soil } = moment;
  const { drive, holds, gearbox, steering = [0] } = memory;
  const each = (from: EngineState, prefix: string): Float64Array[] =>
    castors.map((_, i) => from[prefix + i]);
  const strips = soil?.['strip0'] ? each(soil, 'strip') : [];
  const firstTorque = gearbox ? 9 : 1;
  let geared = 0;
  const fields = {
    stepLength: [TIME_STEP],
    rootCentre: links[0].com,
    ballRotation: new Float64Array(4 * links.length),
    ballSpin: new Float64Array(3 * links.length),
    rootPosition: engine['position'].subarray(0, 3),
    rootRotation: engine['rotation'].subarray(0, 4),
    rootVelocity: engine['velocity'].subarray(0, 3),
    rootSpin: engine['angularVelocity'].subarray(0, 3),
    jointPosition: engine['jointPosition'],
    jointVelocity: engine['jointVelocity'],
    ...(engine['pivots'] && {
      ...Object.fromEntries(
        'payload ballRotation ballSpin lead pivotScales'
          .split(' ')
          .map((name) => [name, engine[name]]),
      ),
      force: engine['heldForce'],
      torque: engine['heldTorque'],
      jointEffort: engine['heldEffort'],
      disturbed: [1],
      strayGap: [engine['status'][4]],
      plan: [engine['paired'][0], engine['pivots'].length / 2, ...engine['pivots']],
    }),
    ...unpacked('score', [memory['score']]),
    ...unpacked('tractionControl', [memory['tractionControl']]),
    ...unpacked('selfRighting', [memory['selfRighting']]),
    ...unpacked('air', [memory['air']]),
    ...unpacked('tyre', each(memory, 'tyre')),
    ...unpacked(
      'joint',
      Array.from(memory['friction'], (_, i) => holds.subarray(1 + 4 * i)),
    ),
    ...(gearbox
      ? { ...unpacked('gearbox', [gearbox]), ...unpacked('driveline', [drive]) }
      : { energySupplied: [drive[0]] }),
    driveTorque: drive.subarray(firstTorque, firstTorque + castors.length),
    lockWindUp: drive.subarray(firstTorque + castors.length),
    holds: [holds[0]],
    anchor: memory['friction'],
    assists: memory['assists'],
    brakeRelief: memory['abs'],
    brakeTorque: memory['brakes'],
    steerTarget: [steering[0]],
    treadLead: castors.map((castor) => (castor ? 0 : (steering[++geared] ?? 0))),
    strips: strips.flatMap((strip) => [...strip]),
    inSoil: strips.map((strip) => strip[LAID]),
  };
  const state = Object.fromEntries(
    Object.entries(fields).map(([name, values]) => [name, Float64Array.from(values)]),
  );
  // Rapier kept the motion of every body, from which the balls' follows.
  if (!engine['pivots'])
    stateFromMotion({ ...engine, ...state } as MechanismFields, mechanism.model);
  return { ...moment, state };
}
