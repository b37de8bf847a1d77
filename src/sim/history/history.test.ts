import { describe, expect, it } from 'vitest';
import { NO_ROTATION } from '../../math/quat.ts';
import { flatWorld } from '../../world/flat.ts';
import type { Prop, World } from '../../world/world.ts';
import { ENGINE_NAMES, type Simulation } from '../api.ts';
import { bundledBuggy, startCar } from '../testing/buggy.ts';
import { readRecording } from './stored.ts';

const model = bundledBuggy();

function crate(x: number, y: number): Prop {
  const pose = { position: [x, y, 0.3], quaternion: NO_ROTATION } as const;
  return { kind: 'crate', shape: { type: 'box', size: [0.6, 0.6, 0.6] }, pose, mass: 15 };
}

const yard: World = { ...flatWorld(), props: [crate(6, 0), crate(7, 0.3), crate(50, 0)] };

/** The car lands on its side and ploughs into the crates. */
function tumble(car: Simulation) {
  car.place({ speed: 12, height: 0.2, roll: 1, angularVelocity: [5, 0, 0] });
  car.setInput({ throttle: 0.6, steer: 0.3 });
}

function outcome(car: Simulation) {
  return [car.stateHash(), car.telemetry()];
}

describe.each(ENGINE_NAMES)('rewinding on the %s engine', (engine) => {
  const start = () => startCar({ engine, world: yard }, model);

  it('goes on from a snapshot in mid-crash as a run that was never looked at', async () => {
    const [watched, plain, other] = [await start(), await start(), await start()];
    const shove = (car: Simulation) => car.push(3, [0, 0, 500], [0, 0, 0]);
    tumble(plain);
    plain.step(620);
    shove(plain);
    plain.step(400);
    expect(plain.telemetry().upright).toBe(false);
    expect(plain.propPoses()[0].position[0]).toBeGreaterThan(7);

    tumble(watched);
    for (let i = 0; i < 620 / 4; i++) {
      watched.step(4);
      watched.stateHash();
    }
    shove(watched);
    const snapshot = watched.snapshot();
    const then = outcome(watched);
    watched.step(400);
    expect(outcome(watched)).toEqual(outcome(plain));

    for (const car of [watched, other]) {
      car.restore(snapshot);
      expect(outcome(car)).toEqual(then);
      car.step(400);
      expect(outcome(car)).toEqual(outcome(plain));
    }
  });

  it('leaves nothing stale after a reset, and replays a recording', async () => {
    const [car, fresh] = [await start(), await start()];
    const recorder = car.record();
    tumble(car);
    car.step(300);
    car.push(0, [0, 9000, 0], [0, 0, 1]);
    car.setInput({ steer: null, brake: 1 });
    car.step(300);
    car.reset();
    for (const each of [car, fresh]) {
      each.setInput({ throttle: 1 });
      each.step(100);
    }
    expect(outcome(car)).toEqual(outcome(fresh));
    tumble(car);
    car.step(100);
    const recording = recorder.finish({ driver: 'test' });

    expect(readRecording(recording).about).toEqual({ driver: 'test' });
    const playback = fresh.replay(recording);
    playback.advance(Infinity);
    expect(playback.position).toBe(800);
    expect(outcome(fresh)).toEqual(outcome(car));
    expect(playback.stateHash).toBe(car.stateHash());
  });
});

it('refuses a damaged or foreign snapshot with the cause, and changes nothing', async () => {
  const car = await startCar({ engine: 'exact' }, model);
  car.step(10);
  const [snapshot, hash] = [car.snapshot(), car.stateHash()];
  const later = Uint8Array.from(snapshot);
  later['wishbone snapshot '.length] = '9'.charCodeAt(0);
  const joints = model.joints.map((joint, i) => (i === 0 ? { ...joint, name: 'other' } : joint));
  const cases: [Uint8Array, RegExp][] = [
    [new Uint8Array(), /not a Wishbone snapshot/],
    [snapshot.subarray(0, -1), /damaged or cut short/],
    [snapshot.map((byte, i) => (i === 200 ? byte ^ 1 : byte)), /damaged/],
    [later, /version 9, from a later Wishbone/],
    [car.record().finish(), /a recording, not a snapshot/],
    [(await startCar({ engine: 'rapier' }, model)).snapshot(), /engine "rapier", not on "exact"/],
    [
      (await startCar({ engine: 'exact', world: flatWorld({ slope: 0.1 }) }, model)).snapshot(),
      /world .* differs/,
    ],
    [(await startCar({ engine: 'exact', world: yard }, model)).snapshot(), /world .* differs/],
    [(await startCar({ engine: 'exact' }, { ...model, joints })).snapshot(), /joints differ/],
  ];
  for (const [bytes, message] of cases) expect(() => car.restore(bytes)).toThrow(message);
  expect(car.stateHash()).toBe(hash);
});

it('replays a run that diverged as far as its divergence', async () => {
  const car = await startCar({ engine: 'exact' }, model);
  const recorder = car.record();
  car.step(5);
  car.push(0, [1e12, 0, 0], [0, 0, 0]);
  expect(() => car.step(5)).toThrow(/diverged at 0.006 s|singular/);
  const playback = car.replay(recorder.finish());
  expect(() => playback.advance(Infinity)).toThrow(/diverged at 0.006 s|singular/);
  expect(playback.position).toBe(6);
});
