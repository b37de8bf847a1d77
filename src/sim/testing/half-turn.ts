import { atan2 } from '../../math/elementary.ts';
import type { Turn } from '../../vehicle/driving/circle.ts';
import type { Simulation } from '../api.ts';
import { comfortableTurn, SCENARIOS } from '../scenarios.ts';

/** Speed and curvature are means over the last quarter of the way. */
export interface HalfTurn extends Turn {
  readonly commanded: Turn;
  /** rad, by which the nose has turned to the left. */
  readonly turned: number;
  /** All the way. */
  readonly upright: boolean;
}

const STEPS_BETWEEN_LOOKS = 20;
/** It is given up after this many times what it takes at the commanded speed. */
const PATIENCE = 3;

/** Runs the `circle` scenario until the vehicle has turned about. */
export function driveHalfTurn(simulation: Simulation): HalfTurn {
  const commanded = comfortableTurn(simulation);
  const run = SCENARIOS.circle.start(simulation);
  const deadline = simulation.time + (PATIENCE * Math.PI) / (commanded.speed * commanded.curvature);
  let now = simulation.telemetry();
  let from = { ...now, turned: 0 };
  let turned = 0;
  let upright = true;
  while (turned < Math.PI && now.time < deadline) {
    const [x, y] = simulation.feel().nose;
    for (let step = 0; step < STEPS_BETWEEN_LOOKS; step++) {
      run.drive();
      simulation.step();
    }
    const { nose } = simulation.feel();
    turned += atan2(x * nose[1] - y * nose[0], x * nose[0] + y * nose[1]);
    now = simulation.telemetry();
    upright &&= now.upright;
    if (turned < 0.75 * Math.PI && now.time < deadline) from = { ...now, turned };
  }
  const distance = now.distance - from.distance;
  const speed = distance / (now.time - from.time);
  return { commanded, speed, curvature: (turned - from.turned) / distance, turned, upright };
}
