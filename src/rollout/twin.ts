// A second car beside a simulation's own, on which anything can be tried without leaving a trace.

import { Car } from '../sim/car.ts';
import type { CarDesign } from '../sim/design.ts';
import type { Obstacle, Obstacles } from '../world/obstacles.ts';

/** The same obstacles, standing where they are now: no impulse reaches their owners. */
function standing(obstacles: Obstacles): Obstacles {
  const copies = new WeakMap<Obstacle, Obstacle>();
  const copyOf = (own: Obstacle): Obstacle => {
    const { shape, pose, bearsTyres, mover } = own;
    if (!mover) return own;
    const copy = Object.assign(copies.get(own) ?? {}, { shape, pose, bearsTyres });
    copies.set(own, copy);
    return copy;
  };
  return {
    includeGround: obstacles.includeGround,
    near: (centre, radius) => obstacles.near(centre, radius).map(copyOf),
  };
}

export class Twin {
  readonly car: Car;

  constructor({ rapier, design, setting }: Car['origin']) {
    const { obstacles } = setting.world;
    const world = obstacles ? { ...setting.world, obstacles: standing(obstacles) } : setting.world;
    this.car = new Car(rapier, design, { ...setting, world, isTrial: true, checksStep: false });
  }

  /** Its engine has yet to `resume` from that state. */
  take(design: CarDesign, state: Float64Array): void {
    const { car } = this;
    if (design !== car.description) {
      // Tuning has the engine resume, so it needs a sound state too.
      car.takeState(state);
      car.tune(design);
    }
    car.takeState(state);
  }
}
