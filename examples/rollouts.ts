// Steers to a point by trying steering sequences ahead of each move: first here, then over threads.

import { createSimulation, type Rollout } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';
import { createRolloutPool } from 'wishbone-sim/node';

const car = await createSimulation(await loadBuggy(), { timeStep: 0.002 });
car.place({ speed: 10 });
const pool = await createRolloutPool(car, { threads: 2 });

const goal = [30, 12];
const locks = [-0.4, -0.2, -0.05, 0, 0.05, 0.2, 0.4];
const inputs = locks.flatMap((first) =>
  locks.map((second) => ({ throttle: 0.2, steer: [first, second] })),
);

/** m: the nearest that a sequence comes to the goal. */
function cost({ positions, error }: Rollout): number {
  if (error) return Infinity;
  const gaps = Array.from({ length: positions.length / 3 }, (_, i) =>
    Math.hypot(positions[3 * i] - goal[0], positions[3 * i + 1] - goal[1]),
  );
  return Math.min(...gaps);
}

let nearest = Infinity;
for (let move = 0; move < 16; move++) {
  const request = { inputs, steps: 500, samples: 50 };
  const results = move === 0 ? car.rollout(request) : await pool.rollout(request);
  const costs = results.map(cost);
  car.setInput({ throttle: 0.2, steer: inputs[costs.indexOf(Math.min(...costs))].steer[0] });
  for (let step = 0; step < 125; step++) {
    car.step();
    const [x, y] = car.telemetry().pose.position;
    nearest = Math.min(nearest, Math.hypot(x - goal[0], y - goal[1]));
  }
}
console.log(`passed the goal at ${nearest.toFixed(2)} m`);
await pool.dispose();
car.dispose();
