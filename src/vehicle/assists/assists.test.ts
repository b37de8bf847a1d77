import { describe, expect, it } from 'vitest';
import { rotate } from '../../math/quat.ts';
import { GRAVITY, mean } from '../../math/scalar.ts';
import { cross, dot, length, UNIT_X } from '../../math/vec3.ts';
import { startCar } from '../../sim/testing/buggy.ts';
import { flatWorld } from '../../world/flat.ts';
import { SURFACES } from '../../world/surfaces.ts';
import { describeVehicle } from '../describe/describe.ts';
import { boxedCart, BUGGY, trace, withPower } from '../driveline/testing/cars.ts';
import { USUAL_ASSISTS } from './describe.ts';

const HASTY = boxedCart({ assists: { rightingDelay: 0.3 } });
const REAR_DRIVE = withPower({ engine: {}, rearDifferential: { type: 'limited-slip' } });

/** The same run with an assist off and then on. */
async function compare(
  name,
  { surface = SURFACES.tarmac, model = BUGGY, engine = 'exact', place },
  run,
) {
  const car = await startCar({ engine, world: flatWorld({ surface }) }, model);
  return [false, true].map((on) => {
    car.reset();
    car.place(place);
    car.setInput({ assists: { [name]: on } });
    const samples = run(car);
    expect(samples.some((now) => now.assists[name] === 'acting')).toBe(on);
    return samples;
  });
}

const hold = (input, seconds) => (car) => {
  car.setInput(input);
  return trace(car, seconds, 20);
};

/** rad from the direction of travel to the nose. */
function drift({ pose, velocity }) {
  const nose = rotate(pose.quaternion, UNIT_X);
  return Math.atan2(length(cross(nose, velocity)), dot(nose, velocity));
}

describe('ABS', () => {
  it.each(['tarmac', 'gravel', 'ice'])('keeps the car steerable on %s', async (name) => {
    const surface = SURFACES[name];
    const run = hold({ brake: 1, steer: 0.15 }, 1.5);
    const [locked, rolling] = await compare('abs', { surface, place: { speed: 22 } }, run);
    const aside = (samples) => samples.at(-1).pose.position[1];
    expect(locked.at(-1).wheels[0].slipRatio).toBeLessThan(-0.9);
    expect(Math.min(...rolling.slice(15).map((now) => now.wheels[0].slipRatio))).toBeGreaterThan(
      -0.3,
    );
    expect(aside(rolling)).toBeGreaterThan((0.1 * surface.grip * GRAVITY * 1.5 ** 2) / 2);
    expect(aside(rolling)).toBeGreaterThan(3 * Math.abs(aside(locked)));
    expect(drift(rolling.at(-1))).toBeLessThan(0.3);
  });

  it('keeps the wheels turning when the car is going backwards', async () => {
    const setting = { surface: SURFACES.gravel, place: { speed: -12 } };
    const [locked, rolling] = await compare('abs', setting, hold({ brake: 1 }, 0.6));
    const { radius } = describeVehicle(BUGGY).wheels[0].tyre;
    const slowest = (samples) => {
      const { wheels, speed } = samples.at(-1);
      return Math.min(...wheels.map(({ spin }) => (spin * radius) / speed));
    };
    expect(slowest(locked)).toBeLessThan(0.1);
    expect(slowest(rolling)).toBeGreaterThan(0.7);
  });

  it('stops shorter on tarmac, and lets the brakes hold at the end', async () => {
    const [locked, rolling] = await compare(
      'abs',
      { place: { speed: 15 } },
      hold({ brake: 1 }, 3.5),
    );
    expect(rolling.at(-1).distance).toBeLessThan(0.95 * locked.at(-1).distance);
    expect(rolling.at(-1).brakeTorques).toEqual(locked.at(-1).brakeTorques);
    expect(Math.abs(rolling.at(-1).speed)).toBeLessThan(0.05);
  });
});

it.each([
  ['an engine', REAR_DRIVE],
  ['hub motors', withPower({})],
])('traction control holds down the wheelspin of %s', async (_, model) => {
  const setting = { surface: SURFACES.mud, model, place: { speed: 6 } };
  const [free, held] = await compare('tractionControl', setting, hold({ throttle: 1 }, 2));
  const slip = (samples) => mean(samples.slice(50).map((now) => now.wheels[2].slipRatio));
  const { tractionSlip } = USUAL_ASSISTS;
  expect(slip(free)).toBeGreaterThan(slip(held) + 0.1);
  expect(slip(held)).toBeCloseTo(tractionSlip * BUGGY.settings.tyres[0].peakSlipRatio!, 1);
});

it('the steering limit holds the front tyres near their peak, and leaves full lock for parking', async () => {
  const [ploughing, held] = await compare(
    'steeringLimit',
    { place: { speed: 22 } },
    hold({ steer: 1, throttle: 0.3 }, 1.5),
  );
  const angle = (samples) =>
    -mean(
      samples
        .at(-1)
        .wheels.slice(0, 2)
        .map((wheel) => wheel.slipAngle),
    );
  const peak = BUGGY.settings.tyres[0].peakSlipAngle!;
  expect(angle(ploughing)).toBeGreaterThan(2.5 * peak);
  expect(Math.abs(angle(held) / peak - 1)).toBeLessThan(0.15);

  const car = await startCar({ engine: 'exact' }, BUGGY);
  car.place({ speed: 3 });
  expect(hold({ steer: 1, assisted: true }, 1)(car).at(-1)!.assists.steeringLimit).toBe('ready');
});

it('countersteer catches a slide that would otherwise be a spin', async () => {
  const place = { speed: 20, angularVelocity: [0, 0, 1.6] };
  const setting = { surface: SURFACES.gravel, place };
  const [spun, caught] = await compare('countersteer', setting, hold({ throttle: 0.3 }, 3));
  expect(Math.max(...spun.map(drift))).toBeGreaterThan(1.3 * Math.max(...caught.map(drift)));
  expect(drift(caught.at(-1))).toBeLessThan(0.1);
});

it.each([Math.PI, -1.7])(
  'self-righting brings the car back from a roll of %f rad',
  async (roll) => {
    const place = { roll, height: 0.05 };
    const run = (car) => {
      const start = hold({ brake: 1 }, 0.6)(car);
      return start.at(-1).assists.selfRighting === 'off' ? start : [...start, ...trace(car, 4, 20)];
    };
    const [left, righted] = await compare(
      'selfRighting',
      { model: HASTY, engine: 'rapier', place },
      run,
    );
    expect(left.at(-1).upright).toBe(false);
    expect(righted.at(-1).wheels.every((wheel) => wheel.load > 0)).toBe(true);
  },
);

it('the input outweighs the file, and the file outweighs `assisted`', async () => {
  const car = await startCar(
    { engine: 'exact' },
    withPower({ assists: { abs: true, countersteer: false } }),
  );
  const on = (input) => {
    const { assists } = hold(input, 0.02)(car)[0];
    return Object.keys(assists).filter((name) => assists[name] !== 'off');
  };
  expect(on({})).toEqual(['abs']);
  expect(on({ assisted: true })).toEqual([
    'abs',
    'tractionControl',
    'steeringLimit',
    'selfRighting',
  ]);
  expect(on({ assisted: false, assists: { abs: false, countersteer: true } })).toEqual([
    'countersteer',
  ]);
  expect(on({ assists: { abs: null } })).toEqual(['abs', 'countersteer']);
  expect(() => on({ assists: { esp: true } })).toThrow(/no option "assists.esp"/);
  expect(() => on({ assists: { abs: 'no' } })).toThrow(/abs must be true, false or null/);
});
