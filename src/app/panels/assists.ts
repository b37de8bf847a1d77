import { ASSIST_NAMES, type AssistName } from '../../model/power-settings.ts';
import { tag, type Instrument } from './instrument.ts';

/** A lamp's few letters, and the name in full. */
export const ASSIST_TITLES: Record<AssistName, readonly [string, string]> = {
  abs: ['ABS', 'ABS'],
  tractionControl: ['TC', 'Traction control'],
  steeringLimit: ['LIM', 'Steering limit'],
  countersteer: ['CS', 'Countersteer'],
  selfRighting: ['UP', 'Self-righting'],
};

/** Each is struck out while its assist is off, and lit while it acts. */
export function assistLamps(): Instrument {
  const lamps = ASSIST_NAMES.map((name) => tag('span', '', ASSIST_TITLES[name][0]));
  return {
    element: tag('div', 'hud-lamps', ...lamps),
    paint({ telemetry }) {
      ASSIST_NAMES.forEach((name, i) => (lamps[i].dataset.state = telemetry.assists[name]));
    },
  };
}
