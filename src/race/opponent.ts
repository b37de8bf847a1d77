// An autopilot that keeps to its own lane, and does not run into the car ahead if it can help it.

import { clamp, GRAVITY } from '../math/scalar.ts';
import type { Driver, Simulation } from '../sim/api.ts';
import { requireSteering, thinkingDriver } from '../sim/drivers.ts';
import { Autopilot } from '../vehicle/driving/autopilot.ts';
import type { CarState } from '../vehicle/driving/senses.ts';
import type { Track } from '../world/world.ts';

/** m/s² of braking that it counts on, and s of travel that it leaves free. */
const BRAKING = 0.35 * GRAVITY;
const HEADWAY = 0.25;

/** From centre to centre, in wheelbases and in tracks: nose to tail, and side by side. */
const LENGTH = 1.7;
const WIDTH = 1.25;

/** m/s at which it goes on regardless, and shoves its way past a car that has stopped. */
const SHOVING_SPEED = 2;

/** The track with its racing line moved `shift` m to the left, as far as a car of `width` fits. */
export function lane(track: Track, shift: number, width: number): Track {
  const most = Math.max(0, track.width / 2 - width);
  const points = track.points.map((point) => {
    return { ...point, lineOffset: clamp(point.lineOffset / 2 + shift, -most, most) };
  });
  return { ...track, points };
}

/** `others` are overwritten in place as their cars move, and may include this car's own. */
export function createOpponent(car: Simulation, track: Track, others: readonly CarState[]): Driver {
  const { vehicle, world } = car;
  const autopilot = new Autopilot(vehicle, requireSteering(car), track, world.ground);
  const isTooClose = ({ position, nose, speed }: CarState, other: CarState): boolean => {
    const x = other.position[0] - position[0];
    const y = other.position[1] - position[1];
    const ahead = x * nose[0] + y * nose[1];
    if (ahead <= 0 || Math.abs(y * nose[0] - x * nose[1]) > WIDTH * vehicle.track) return false;
    const leading = Math.max(0, other.velocity[0] * nose[0] + other.velocity[1] * nose[1]);
    const needed = HEADWAY * speed + (speed * speed - leading * leading) / (2 * BRAKING);
    return ahead - LENGTH * vehicle.wheelbase < needed;
  };
  return thinkingDriver(car, (own) => {
    const controls = autopilot.think(own);
    for (let i = 0; i < others.length && own.speed > SHOVING_SPEED; i++) {
      if (!isTooClose(own, others[i])) continue;
      controls.throttle = 0;
      controls.brake = Math.max(controls.brake, BRAKING / GRAVITY);
    }
    car.setInput(controls);
  });
}
