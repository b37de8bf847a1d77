// A controller of your own on the circuit: it steers for a point ahead on the centre line.

import { createSimulation, type Quat, type Telemetry, type Vec3 } from 'wishbone-sim';
import { loadBuggy, loadCircuit } from 'wishbone-sim/bundled';

/** s to drive for, m/s to hold, and m to look ahead. */
const SECONDS = Number(process.argv[2] ?? 30);
const SPEED = 10;
const LOOK_AHEAD = 7;

const world = await loadCircuit();
const { points, spacing } = world.track!;
const car = await createSimulation(await loadBuggy(), { world });

/** m in plan from a position to a point of the track, counted on past the finish. */
function distanceTo([x, y]: Vec3, index: number): number {
  const { position } = points[index % points.length];
  return Math.hypot(position[0] - x, position[1] - y);
}

/** rad from +x towards +y. */
function headingOf([x, y, z, w]: Quat): number {
  return Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z));
}

function drive({ pose, speed }: Telemetry, nearest: number): void {
  const [x, y] = pose.position;
  const target = points[(nearest + Math.round(LOOK_AHEAD / spacing)) % points.length].position;
  const bearing = Math.atan2(target[1] - y, target[0] - x) - headingOf(pose.quaternion);
  // Each control is held to its own range, so a negative throttle or brake is none.
  const push = 0.5 * (SPEED - speed);
  car.setInput({ steer: 1.5 * Math.sin(bearing), throttle: Math.min(push, 0.6), brake: -push });
}

let nearest = 0;
let widest = 0;
while (car.time < SECONDS) {
  const telemetry = car.telemetry();
  const { position } = telemetry.pose;
  while (distanceTo(position, nearest + 1) < distanceTo(position, nearest)) nearest++;
  if (nearest > 0) widest = Math.max(widest, distanceTo(position, nearest));
  drive(telemetry, nearest);
  car.step(20);
}

const along = (nearest * spacing).toFixed(0);
console.log(`Drove ${along} m of the track, within ${widest.toFixed(1)} m of its centre line.`);
car.dispose();
