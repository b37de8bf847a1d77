// Cars in one world that collide. Each contact is solved once, by the car that steps first, and the
// other takes the opposite impulse in the same step.
//
// Many cars do not fit in the processor's cache together. So they are sorted into packs that cannot
// touch one another for a while, and each pack takes several steps before the next takes any.

import { TIME_STEP } from '../engine/engine.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import type { Simulation } from '../sim/api.ts';
import { carOf, createSimulation } from '../sim/simulation.ts';
import type { Obstacle } from '../world/obstacles.ts';
import type { World } from '../world/world.ts';
import { Rival } from './rival.ts';

const NONE: readonly Obstacle[] = [];

/** m that a rival may come between two looks. */
const MARGIN = 0.6;

/** Steps for which the packs stand. */
const TURN_STEPS = 10;
/** m between packs, besides their travel: for changes of speed, and for a tyre's feel for ruts. */
const PACK_GAP = 0.3;

export class RaceField {
  readonly cars: Simulation[] = [];
  private readonly rivals: Rival[] = [];
  /** Each car's pack, which lists its cars in ascending order. */
  private packOf: number[][] = [];
  private stepsToSort = 0;

  /** Only the first car meets the world's props, since each engine moves its own. */
  async add(model: Model, world: World): Promise<Simulation> {
    const index = this.cars.length;
    const near = (centre: Vec3, radius: number): readonly Obstacle[] =>
      this.laterNear(index, centre, radius);
    const props = index === 0 ? world.props : [];
    const own = { ...world, props, obstacles: { includeGround: false, near } };
    const car = await createSimulation(model, { engine: 'exact', world: own });
    if (index > 0) carOf(car).ruts = carOf(this.cars[0]).ruts;
    this.cars.push(car);
    this.rivals.push(new Rival(car));
    return car;
  }

  step(count: number): void {
    const { cars, rivals } = this;
    for (let car = 0; car < cars.length; car++) {
      if (rivals[car].isOutdated) rivals[car] = new Rival(cars[car]);
    }
    for (let left = count; left > 0;) {
      if (this.stepsToSort === 0) this.sortIntoPacks();
      const steps = Math.min(left, this.stepsToSort);
      this.stepsToSort -= steps;
      left -= steps;
      for (let car = 0; car < cars.length; car++) {
        if (this.packOf[car][0] === car) this.stepPack(this.packOf[car], steps);
      }
    }
  }

  dispose(): void {
    for (const car of this.cars) car.dispose();
  }

  private stepPack(pack: readonly number[], steps: number): void {
    const { cars, rivals } = this;
    for (let step = 0; step < steps; step++) {
      for (let i = 0; i < pack.length; i++) rivals[pack[i]].read();
      for (let i = 0; i < pack.length; i++) {
        rivals[pack[i]].takeImpulses();
        cars[pack[i]].step();
      }
    }
  }

  private sortIntoPacks(): void {
    const { rivals } = this;
    const packOf = rivals.map((_, car) => [car]);
    // Two turns' travel, since what a car sees in the last step of one stands through the next.
    const reaches = rivals.map(({ radius, motion: { velocity: v } }) => {
      const speed = Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
      return radius + PACK_GAP / 2 + 2 * TURN_STEPS * TIME_STEP * speed;
    });
    for (let car = 1; car < rivals.length; car++) {
      const here = rivals[car].motion.position;
      for (let other = 0; other < car; other++) {
        const there = rivals[other].motion.position;
        const x = here[0] - there[0];
        const y = here[1] - there[1];
        const reach = reaches[car] + reaches[other];
        if (x * x + y * y > reach * reach || packOf[car] === packOf[other]) continue;
        const joined = [...packOf[car], ...packOf[other]].toSorted((a, b) => a - b);
        for (const member of joined) packOf[member] = joined;
      }
    }
    this.packOf = packOf;
    this.stepsToSort = TURN_STEPS;
  }

  private laterNear(index: number, centre: Vec3, radius: number): readonly Obstacle[] {
    let found = NONE;
    for (const i of this.packOf[index] ?? []) {
      if (i <= index) continue;
      const rival = this.rivals[i];
      const { position } = rival.motion;
      const x = position[0] - centre[0];
      const y = position[1] - centre[1];
      const z = position[2] - centre[2];
      const reach = radius + rival.radius + MARGIN;
      if (x * x + y * y + z * z < reach * reach) found = [...found, ...rival.obstacles];
    }
    return found;
  }
}
