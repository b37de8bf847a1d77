// Drives eight seeded episodes at once with a hand-written policy, and replays the first.

import { createEnvironment } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';

const CARS = 8;
const environment = await createEnvironment(await loadBuggy(), { cars: CARS });
const { channels, observations, observationSize, simulations } = environment;

function read(car: number, name: string): Float32Array {
  const { start, size } = channels.find((channel) => channel.name === name)!;
  return observations.subarray(car * observationSize + start).subarray(0, size);
}

/** Heads for the goal at 6 m/s, and turns away from what the level rays see. */
function policy(car: number): [drive: number, steer: number] {
  const [ahead, left] = read(car, 'goal');
  const nearness = read(car, 'ranges').map((range) => Math.max(0, 1 - range / 10));
  const onRight = Math.max(...nearness.subarray(2, 6));
  const onLeft = Math.max(...nearness.subarray(6, 9));
  const swerve = onRight >= onLeft ? onRight : -onLeft;
  return [0.3 * (6 - read(car, 'velocity')[0]), Math.atan2(left, ahead) + 3 * swerve];
}

const episodes = simulations.map((_, car) => environment.reset(car, 100 + car));
const recorder = simulations[0].record();
const returns = episodes.map(() => 0);
while (environment.outcomes.includes('running')) {
  environment.step(episodes.flatMap((_, car) => policy(car)));
  environment.rewards.forEach((reward, car) => (returns[car] += reward));
}
episodes.forEach(({ seed, grip, payload }, car) => {
  const drawn = `grip ${grip.toFixed(2)}, payload ${payload.toFixed(0)} kg`;
  const result = `${environment.outcomes[car]}, return ${returns[car].toFixed(1)}`;
  console.log(`seed ${seed}: ${drawn}: ${result}`);
});

// The seed makes the ground again, and the recording does the rest.
const recording = recorder.finish();
environment.reset(1, episodes[0].seed);
const playback = simulations[1].replay(recording);
playback.advance(playback.steps);
const same = simulations[1].stateHash() === playback.stateHash;
console.log(`the replay ${same ? 'ends in the same state' : 'DIFFERS'}`);
environment.dispose();
