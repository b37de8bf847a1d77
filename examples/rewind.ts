// Rolls the car, goes back to just before, and rolls it again. Then replays all that in another.

import { createSimulation } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';

const model = await loadBuggy();
const car = await createSimulation(model, { engine: 'exact' });
const recorder = car.record();
car.place({ speed: 12, height: 0.2, roll: 0.6, angularVelocity: [5, 0, 0] });
car.step(50);
const snapshot = car.snapshot();

for (const attempt of ['first', 'second']) {
  car.restore(snapshot);
  car.step(600);
  console.log(`${attempt}: ${car.telemetry().upright ? 'upright' : 'rolled'}, ${car.stateHash()}`);
}

const other = await createSimulation(model, { engine: 'exact' });
const playback = other.replay(recorder.finish());
playback.advance(playback.steps);
console.log(`replay: ${other.telemetry().upright ? 'upright' : 'rolled'}, ${other.stateHash()}`);
car.dispose();
other.dispose();
