// The task: drive to a goal. What a seed decides, the reward, and how an episode ends.

import { cos, sin, square } from '../math/elementary.ts';
import { toOuter, type Pose } from '../math/pose.ts';
import { below, between, createRandom } from '../math/random.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Telemetry } from '../sim/api.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import type { Spot } from '../world/world.ts';
import { clearanceAt, FIELD_REACH, PLOT } from './field.ts';
import type { EnvironmentSettings } from './options.ts';

/** What a seed decides. */
export interface Episode {
  readonly seed: number;
  readonly grip: number;
  readonly roughness: number;
  /** kg, and m in the vehicle frame. */
  readonly payload: number;
  readonly payloadAt: Vec3;
  /** The value drawn for each of the options' `parameters`. */
  readonly parameters: Readonly<Record<string, number>>;
  readonly start: Spot;
  /** m, x and y in the world. */
  readonly goal: readonly [number, number];
}

/** Every end but `timeout` is a termination; that one is a truncation. */
export const OUTCOMES = [
  'running',
  'goal',
  'rolled',
  'crashed',
  'strayed',
  'diverged',
  'timeout',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Added to the last reward, which like the others is in m of progress. */
export const FINAL_REWARD: Readonly<Record<Outcome, number>> = {
  running: 0,
  goal: 10,
  rolled: -10,
  crashed: -10,
  strayed: -10,
  diverged: -10,
  timeout: 0,
};

/** m from the goal that count as reaching it. */
export const GOAL_RADIUS = 3;

/** Plots from the start to the goal, and from the middle to the furthest start along each axis. */
const GOAL_PLOTS = 2.7;
const START_PLOTS = 1;

/** Each from a stream of its own, so that one more changes no other draw. */
export function drawParameters(
  seed: number,
  { parameters }: EnvironmentSettings,
): Record<string, number> {
  const draws = Object.entries(parameters).map(([name, range]) => [
    name,
    between(createRandom(seed, name), ...range),
  ]);
  return Object.fromEntries(draws);
}

/** Starts and goals are at corners of plots, which no solid comes near. */
export function drawEpisode(
  seed: number,
  settings: EnvironmentSettings,
  vehicle: Vehicle,
): Episode {
  const random = createRandom(seed, 'episode');
  const corner = (): number => PLOT * (below(random, 2 * START_PLOTS + 1) - START_PLOTS);
  const [x, y, bearing] = [corner(), corner(), between(random, -Math.PI, Math.PI)];
  const away = (part: number): number => PLOT * Math.round(GOAL_PLOTS * part);
  const [comX, comY, comZ] = vehicle.com;
  return {
    seed,
    start: { x, y, heading: bearing + between(random, -1, 1) * (Math.PI / 2) },
    goal: [x + away(cos(bearing)), y + away(sin(bearing))],
    grip: between(random, ...settings.grip),
    roughness: between(random, ...settings.roughness),
    parameters: drawParameters(seed, settings),
    payload: between(random, ...settings.payload) * vehicle.mass,
    payloadAt: [
      comX + between(random, -0.25, 0.25) * vehicle.wheelbase,
      comY + between(random, -0.15, 0.15) * vehicle.track,
      comZ * between(random, 1, 2),
    ],
  };
}

/** m in plan. */
export function distanceToGoal({ goal }: Episode, position: ArrayLike<number>): number {
  return Math.sqrt(square(goal[0] - position[0]) + square(goal[1] - position[1]));
}

/** The car takes up three discs along its length, which hold its wheels with a little to spare. */
function meetsSolid({ wheelbase, track, wheels }: Vehicle, pose: Pose): boolean {
  const radius = track / 2 + wheels[0].tyre.radius;
  return [-0.5, 0, 0.5].some((along) => {
    const [x, y] = toOuter(pose, [along * wheelbase, 0, 0]);
    return clearanceAt(x, y) < radius;
  });
}

export function judge(episode: Episode, vehicle: Vehicle, { pose, upright }: Telemetry): Outcome {
  const [x, y] = pose.position;
  if (!upright) return 'rolled';
  if (meetsSolid(vehicle, pose)) return 'crashed';
  if (distanceToGoal(episode, pose.position) < GOAL_RADIUS) return 'goal';
  return Math.max(Math.abs(x), Math.abs(y)) > FIELD_REACH ? 'strayed' : 'running';
}
