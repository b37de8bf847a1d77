import RAPIER from '@dimforge/rapier3d-compat';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { rotate } from '../math/quat.ts';
import { DEGREE, GRAVITY } from '../math/scalar.ts';
import { distance, UNIT_Z } from '../math/vec3.ts';
import { bundledBuggy } from '../sim/testing/buggy.ts';
import { addCar, type GameCar, type GameOptions } from './game-car.ts';

const model = bundledBuggy();
const { ColliderDesc, RigidBodyDesc } = RAPIER;

beforeAll(() => RAPIER.init());

function floor() {
  return ColliderDesc.cuboid(200, 1, 200).setTranslation(0, -1, 0);
}

async function start(level: RAPIER.ColliderDesc[], options: Partial<GameOptions> = {}) {
  const down = options.up === 'z' ? { x: 0, y: 0, z: -GRAVITY } : { x: 0, y: -GRAVITY, z: 0 };
  const world = new RAPIER.World(down);
  const colliders = level.map((description) => world.createCollider(description));
  const car = await addCar(model, { rapier: RAPIER, world, ...options });
  onTestFinished(() => [() => car.dispose(), () => world.free()].forEach((end) => end()));
  const play = (seconds: number, each?: () => void) => {
    for (let frame = 0; frame < 60 * seconds; frame++) {
      car.step();
      world.step();
      each?.();
    }
  };
  return { world, car, colliders, play };
}

function where(car: GameCar) {
  return car.poses()[0].position;
}

describe("a car in a game's world", () => {
  it.each([
    [{ x: 0, y: -10, z: 0 }, []],
    [{ x: 0, y: -20, z: 0 }, [expect.stringContaining('(0, -20, 0), but the car falls at 9.81')]],
    [{ x: 0, y: 0, z: -9.81 }, [expect.stringContaining('the option `up` is "y"')]],
  ])('warns if a gravity of %o is not its own', async (gravity, warnings) => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const world = new RAPIER.World(gravity);
    world.createCollider(floor());
    (await addCar(model, { rapier: RAPIER, world })).dispose();
    world.free();
    expect(warn.mock.calls.flat()).toEqual(warnings);
  });

  it('is at once where `setState` puts it, and goes on as it did', async () => {
    const { world, car, play } = await start([floor()]);
    car.setInput({ throttle: 1 });
    play(0.2);
    const [state, there] = [car.simulation.getState(), where(car)];
    play(1);
    const end = where(car);
    car.simulation.setState(state);
    expect(distance(car.poses(0)[0].position, there)).toBeLessThan(0.01);
    expect(world.getRigidBody(car.bodyHandle).translation().x).toBeCloseTo(there[0], 2);
    play(1);
    expect(distance(where(car), end)).toBeLessThan(0.01);
  });

  it('climbs a kerb, and passes a sensor and a wall of another group undisturbed', async () => {
    const kerb = () => ColliderDesc.cuboid(50, 0.075, 5).setTranslation(54, 0.075, 0);
    const gate = (x: number) => ColliderDesc.cuboid(0.5, 2, 5).setTranslation(x, 0.1, 0);
    const ghosts = [gate(8).setSensor(true), gate(10).setCollisionGroups(0x00020002)];
    const plain = await start([floor(), kerb()]);
    const haunted = await start([floor(), kerb(), ...ghosts], { collisionGroups: 0x00010001 });
    const height = where(plain.car)[1];
    let sensed = false;
    for (const { car } of [plain, haunted]) car.setInput({ throttle: 0.4 });
    plain.play(5);
    haunted.play(5, () =>
      haunted.world.intersectionPairsWith(haunted.colliders[2], (other) => {
        sensed ||= other.parent()?.handle === haunted.car.bodyHandle;
      }),
    );
    expect(where(plain.car)[0]).toBeGreaterThan(14);
    expect(where(plain.car)[1] - height).toBeCloseTo(0.15, 1);
    expect(haunted.car.poses()).toEqual(plain.car.poses());
    expect(sensed).toBe(true);
  });

  it('shares its momentum with a crate that it hits', async () => {
    const { world, car, play } = await start([floor()]);
    const crate = world.createRigidBody(
      RigidBodyDesc.dynamic().setTranslation(4, 0.6, 0).setGravityScale(0).lockRotations(),
    );
    world.createCollider(ColliderDesc.cuboid(0.4, 0.4, 0.4).setMass(200), crate);
    car.place({ speed: 10 });
    const before = car.simulation.telemetry().speed;
    play(0.4);
    const after = car.simulation.telemetry().speed;
    const { mass } = car.simulation.vehicle;
    expect(crate.linvel().x).toBeGreaterThan(0.95 * after);
    // The wheels' spin, drag and rolling resistance account for the rest.
    expect((mass * after + 200 * crate.linvel().x) / (mass * before)).toBeCloseTo(1, 1);
    expect(after).toBeLessThan(0.88 * before);
  });

  it('is stopped by a locked body, and not by a wall that has shrunk out of its way', async () => {
    const wall = ColliderDesc.cuboid(0.2, 2, 6).setTranslation(3, 1, 5);
    const { world, car, colliders, play } = await start([floor(), wall]);
    const locked = RigidBodyDesc.dynamic()
      .setTranslation(7, 1, 0)
      .lockTranslations()
      .lockRotations();
    world.createCollider(ColliderDesc.cuboid(0.5, 1, 2), world.createRigidBody(locked));
    play(0.05);
    colliders[1].setHalfExtents({ x: 0.2, y: 2, z: 1 });
    car.place({ speed: 8 });
    play(1.2);
    expect(where(car)[0]).toBeGreaterThan(3.5);
    expect(where(car)[0]).toBeLessThan(5);
    expect(() => car.simulation.snapshot()).toThrow(/cannot be saved or rewound/);
  });

  it('parks on a 20° slope of a Z-up world', async () => {
    const tilt = { x: 0, y: Math.sin(10 * DEGREE), z: 0, w: Math.cos(10 * DEGREE) };
    const slope = ColliderDesc.cuboid(20, 20, 0.5).setRotation(tilt);
    const { car, play } = await start([slope], { up: 'z' });
    car.setInput({ brake: 1 });
    play(8);
    const parked = where(car);
    play(6);
    // A tenth of the minute, and of the millimetre, that the game example is held to.
    expect(distance(where(car), parked)).toBeLessThan(1e-4);
    expect(rotate(car.poses()[0].quaternion, UNIT_Z)[2]).toBeCloseTo(Math.cos(20 * DEGREE), 1);
  });

  it('drives on a height field, and is stopped by a wall of triangles', async () => {
    const rising = Float32Array.from({ length: 121 }, (_, i) => Math.floor(i / 11) * 0.4 - 2);
    const field = ColliderDesc.heightfield(10, 10, rising, { x: 80, y: 1, z: 80 });
    const corners = Float32Array.of(15, -5, -20, 15, -5, 20, 15, 20, 0);
    const { car, play } = await start([
      field,
      ColliderDesc.trimesh(corners, Uint32Array.of(0, 1, 2)),
    ]);
    const height = where(car)[1];
    car.setInput({ throttle: 0.6 });
    play(7);
    const [x, y] = where(car);
    expect(x).toBeGreaterThan(12);
    expect(x).toBeLessThan(14);
    expect(y - height).toBeCloseTo(0.05 * x, 0);

    // On its roof, only the body's colliders hold it up.
    car.place({ position: { x: 10, y: 3, z: 0 }, roll: Math.PI });
    car.setInput({ throttle: 0 });
    play(2);
    expect(car.simulation.telemetry().upright).toBe(false);
    expect(where(car)[1]).toBeGreaterThan(0.5 + 0.8);
    expect(where(car)[1]).toBeLessThan(0.5 + 2);
  });

  it('rides a moving platform, and gives evenly spaced poses', async () => {
    const { world, car, play } = await start([floor()]);
    const lift = RigidBodyDesc.kinematicVelocityBased()
      .setTranslation(0, 5, 0)
      .setLinvel(1, 0.5, 0);
    world.createCollider(ColliderDesc.cuboid(5, 0.2, 5), world.createRigidBody(lift));
    car.place({ position: { x: 0, y: 7, z: 0 }, heading: 1 });
    car.setInput({ brake: 1 });
    play(5);
    play(0.1, () => {
      const [from, middle, to] = [0, 0.5, 1].map((alpha) => car.poses(alpha)[0].position);
      expect(distance(to, [from[0] + 1 / 60, from[1] + 0.5 / 60, from[2]])).toBeLessThan(1e-4);
      expect(middle[0]).toBeCloseTo((from[0] + to[0]) / 2, 9);
    });
  });

  it('says what is wrong with its options', async () => {
    await expect(start([])).rejects.toThrow(/no collider for the car to stand on/);
    await expect(start([floor()], { world: {} })).rejects.toThrow(/needs `rapier`/);
    const { car } = await start([floor()]);
    expect(() => car.step(16)).toThrow(/from 0 to 0.25 seconds, not 16/);
    car.dispose();
    expect(() => car.step()).toThrow(/disposed/);
  });
});
