import { sum } from '../../math/scalar.ts';
import type { Simulation } from '../api.ts';

/** m between the points at which the ruts are measured. */
const SPACING = 0.05;

/** The car's place, and its ruts from 2 m behind the start to 4 m ahead and 1.5 m to each side. */
export function measureRuts(car: Simulation) {
  const depths: number[] = [];
  for (let i = -40; i <= 80; i++) {
    for (let j = -30; j <= 30; j++) depths.push(car.rutDepth(i * SPACING, j * SPACING));
  }
  return {
    time: car.time,
    x: car.telemetry().pose.position[0],
    ruttedPoints: depths.filter((depth) => depth > 0).length,
    totalDepth: sum(depths),
    deepest: Math.max(...depths),
  };
}
