import { expect, it } from 'vitest';
import { toInner } from '../math/pose.ts';
import { between, createRandom } from '../math/random.ts';
import { addScaled, distance, normalize, type Vec3 } from '../math/vec3.ts';
import type { Solid } from '../world/world.ts';
import { TrainingField } from './field.ts';
import { RANGE, RangeFinder } from './rays.ts';

function holds({ shape, pose }: Solid, point: Vec3) {
  const local = toInner(pose, point);
  if (shape.type === 'box') return local.every((part, i) => Math.abs(part) < shape.size[i] / 2);
  if (shape.type !== 'cylinder') throw new Error(shape.type);
  return Math.hypot(local[0], local[1]) < shape.radius && Math.abs(local[2]) < shape.length / 2;
}

it('rays end where a walk in steps of 1 cm first meets the ground or a solid', () => {
  const field = new TrainingField();
  field.reshape({ seed: 1, roughness: 1, grip: 1 });
  const finder = new RangeFinder(field, field.solids);
  const random = createRandom(1);
  const met: Record<string, number> = { ground: 0, post: 0, block: 0, nothing: 0 };
  let missedCrests = 0;
  for (let ray = 0; ray < 400; ray++) {
    const [x, y] = [between(random, -50, 50), between(random, -50, 50)];
    const origin: Vec3 = [x, y, field.height(x, y) + 1.2];
    const yaw = between(random, 0, 2 * Math.PI);
    const direction = normalize([Math.cos(yaw), Math.sin(yaw), between(random, -0.2, 0.25)]);
    const near = field.solids.filter(({ pose }) => distance(pose.position, origin) < RANGE + 3);
    const whatIsAt = (point: Vec3) =>
      point[2] < field.height(point[0], point[1])
        ? 'ground'
        : near.find((solid) => holds(solid, point))?.kind;
    let walked = 0;
    while (walked < RANGE && !whatIsAt(addScaled(origin, direction, walked))) walked += 0.01;
    const kind = walked < RANGE ? whatIsAt(addScaled(origin, direction, walked))! : 'nothing';
    met[kind]++;

    finder.moveTo(origin);
    const error = finder.cast(direction) - walked;
    if (kind === 'ground' && error > 0.05) missedCrests++;
    else expect(Math.abs(error)).toBeLessThan(kind === 'ground' ? 0.05 : 0.0101);
  }
  expect(Math.min(...Object.values(met))).toBeGreaterThan(5);
  expect(missedCrests / met['ground']).toBeLessThan(0.03);
});
