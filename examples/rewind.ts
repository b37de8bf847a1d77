// Rolls the car, goes back to just before, and rolls it again. Then replays all that in another.

import { createSimulation } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';

const model = await loadBuggy();
const car = await createSimulation(model, { engine: 'exact' });
const recorder = car.record();
car.place({ speed: 12, height: 0.5, angularVelocity: [4, 0, 0] });
car.step(100);
const snapshot = car.snapshot();

for (const attempt of ['first', 'second']) {
  car.restore(snapshot);
  car.step(800);
  console.log(`${attempt}: ${car.telemetry().upright ? 'upright' : 'rolled'}, ${car.stateHash()}`);
}

const other = await createSimulation(model, { engine: 'exact' });
const playback = other.replay(recorder.finish());
playback.advance(playback.steps);
console.log(`replay: ${other.telemetry().upright ? 'upright' : 'rolled'}, ${other.stateHash()}`);
car.dispose();
other.dispose();
