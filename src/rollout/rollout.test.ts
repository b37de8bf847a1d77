import { describe, expect, it } from 'vitest';
import { loadWorld } from '../disk/files.ts';
import { body, mechanism } from '../kinematics/testing/mechanisms.ts';
import { IDENTITY } from '../math/pose.ts';
import { InputError } from '../model/errors.ts';
import { startCar } from '../sim/testing/buggy.ts';
import { boxedCart } from '../vehicle/driveline/testing/cars.ts';
import { flatWorld } from '../world/flat.ts';
import { functionWorld } from '../world/own-ground.ts';
import { SOILS } from '../world/surfaces.ts';

const wiggle = (length, phase) =>
  Array.from({ length }, (_, i) => ({
    throttle: 0.7 + 0.5 * Math.sin(phase + (7 * i) / length),
    steer: 0.3 * Math.cos(2 * phase + (11 * i) / length),
  }));

/** What the manual says that a sequence is. */
function byHand(simulation, from, sequence, steps) {
  simulation.setState(from);
  return sequence.map((input, i) => {
    const share = (k) => Math.floor((k * steps) / sequence.length);
    simulation.setInput(input);
    simulation.step(share(i + 1) - share(i));
    return simulation.telemetry();
  });
}

const CRATE = {
  kind: 'crate',
  shape: { type: 'box', size: [0.6, 0.6, 1.2] },
  pose: { ...IDENTITY, position: [3.5, 0, 0.6] },
  mass: 15,
};
const CASES = [
  ['flat ground', 'exact', () => flatWorld()],
  ['a hard landing', 'exact', () => flatWorld(), { height: 2.5, roll: 0.9 }],
  ['the circuit', 'exact', () => loadWorld('circuit')],
  ['sand', 'exact', () => flatWorld({ surface: Object.values(SOILS)[0] })],
  ['a crate', 'exact', () => ({ ...flatWorld(), props: [CRATE] })],
  ['a crate', 'rapier', () => ({ ...flatWorld(), props: [CRATE] })],
];

describe('rollout', () => {
  it.each(CASES)('on %s (%s) is stepping, and leaves no trace', async (_, engine, make, drop) => {
    const world = make();
    const model = world.props[0] === CRATE ? boxedCart() : undefined;
    const [car, undisturbed] = await Promise.all(
      [0, 1].map(() => startCar({ engine, world }, model)),
    );
    for (const each of [car, undisturbed]) {
      each.place({ speed: 8, ...drop });
      each.setInput({ throttle: 0.5, assisted: true });
      each.step(330);
    }
    if (world.props[0] === CRATE) expect(car.propPoses()[0]).not.toEqual(CRATE.pose);
    const [from, snapshot, steps] = [car.getState(), car.snapshot(), 510];
    const inputs = [wiggle(7, 0), wiggle(steps, 1), [{ brake: 1, steer: null }]];
    const results = car.rollout({ from, inputs, steps, samples: 1 });
    expect(car.snapshot()).toEqual(snapshot);
    for (const each of [car, undisturbed]) each.step(50);
    expect(car.snapshot()).toEqual(undisturbed.snapshot());
    expect(car.stateHash()).toBe(undisturbed.stateHash());

    inputs.forEach((sequence, i) => {
      car.restore(snapshot);
      const { pose, speed } = byHand(car, from, sequence, steps).at(-1);
      expect(results[i].state).toEqual(car.getState());
      expect([results[i].pose, results[i].speed]).toEqual([pose, speed]);
    });
  });

  it('samples the end of each input, and takes arrays of controls alike', async () => {
    const car = await startCar({ engine: 'exact' });
    car.place({ speed: 10 });
    const [from, sequence] = [car.getState(), wiggle(6, 0)];
    const column = (name) => Float64Array.from(sequence, (input) => input[name]);
    const packed = { throttle: column('throttle'), steer: [...column('steer')], brake: 0 };
    const [listed, other] = car.rollout({ inputs: [sequence, packed], steps: 100 });
    expect(other).toEqual(listed);
    const seen = byHand(car, from, sequence, 100);
    expect([...listed.times]).toEqual(seen.map(({ time }) => time));
    expect([...listed.positions]).toEqual(seen.flatMap(({ pose }) => pose.position));
    expect([...listed.quaternions]).toEqual(seen.flatMap(({ pose }) => pose.quaternion));
    expect([...listed.velocities]).toEqual(seen.flatMap(({ velocity }) => velocity));
    expect([...listed.angularVelocities]).toEqual(seen.flatMap((each) => each.angularVelocity));
  });

  it('reports a sequence that diverges, and goes on with the next', async () => {
    const { ground, ...rest } = functionWorld(() => 0);
    const sample = (x, y, z, out) => {
      ground.sample(x, y, z, out);
      out.velocityX = x > 2 ? NaN : 0;
    };
    const world = { ...rest, ground: { height: () => 0, sample } };
    const car = await startCar({ engine: 'exact', world }, boxedCart());
    const inputs = [{ brake: 1 }, { throttle: 1 }, { brake: 1 }];
    const [first, wild, last] = car.rollout({ inputs, steps: 1200, samples: 4 });
    expect(wild.error).toMatch(/diverged at/);
    expect(wild.positions.at(-1)).toBeNaN();
    expect(first.error).toBeUndefined();
    expect(last).toEqual(first);
  });

  it("has the car's present parameters", async () => {
    const car = await startCar({ engine: 'exact' });
    const run = () => car.rollout({ inputs: [{ throttle: 1 }], steps: 300 })[0].state;
    const before = run();
    car.setParameters({ 'link[chassis]/inertial/origin/xyz': [0.1, 0, 0.2] });
    const after = run();
    byHand(car, car.getState(), [{ throttle: 1 }], 300);
    expect(after).toEqual(car.getState());
    expect(after).not.toEqual(before);
  });

  it('presses no ground', async () => {
    let presses = 0;
    const world = flatWorld();
    const ground = { ...world.ground, press: () => presses++ };
    const car = await startCar({ engine: 'exact', world: { ...world, ground } }, boxedCart());
    const [{ state }] = car.rollout({ inputs: [{}], steps: 20 });
    expect(presses).toBe(0);
    car.step(20);
    expect([presses > 0, state]).toEqual([true, car.getState()]);
  });

  it('names the input that is wrong', async () => {
    const car = await startCar(
      { engine: 'exact' },
      mechanism([{ parent: 0, link: body(1, [1, 0, 0]) }]),
    );
    const refusals = [
      [{ inputs: [[{}], [{}, { trottle: 1 }]] }, /inputs\[1\]\[1\].*did you mean "throttle"/],
      [{ inputs: [{ steer: [0, NaN] }] }, /inputs\[0\].steer\[1\] must be a finite number/],
      [{ inputs: [{ steer: [0, 1], brake: [1] }] }, /1 of brake and 2 of steer/],
      [{ inputs: [[]] }, /has 0 inputs/],
      [{ inputs: [wiggle(11, 0)] }, /has 11 inputs, but needs from 1 to 10/],
      [{ inputs: [[0.5]] }, /inputs\[0\]\[0\] must be an input/],
      [{ inputs: [new Float64Array(3)] }, /arrays by control/],
      [{ inputs: { throttle: 1 } }, /array of sequences/],
      [{ inputs: [], steps: 0.5 }, /steps must be a whole number/],
      [{ inputs: [], samples: 11 }, /11 samples/],
      [{ inputs: [], from: new Float64Array(3) }, /the state has 3 numbers/],
    ];
    for (const [options, message] of refusals) {
      expect(() => car.rollout({ steps: 10, ...options })).toThrow(message);
      expect(() => car.rollout({ steps: 10, ...options })).toThrow(InputError);
    }
  });
});
