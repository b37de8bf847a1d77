// Piles of tyres: painted in the walls, and on their rims in the pits.

import { between } from '../../../math/random.ts';
import { lerp, scale, type Vec3 } from '../../../math/vec3.ts';
import { posed, rgb, type Colour, type Mesher } from '../mesher.ts';
import type { Maker } from '../model.ts';
import { BLACK, RED, RUBBER, STEEL, WHITE } from '../palette.ts';
import { block, lathe, type LathePoint } from '../shapes.ts';

/** m */
const TYRE_WIDTH = 0.28;
/** Stacks in a row that share a colour. */
const RUN = 3;
const LUGS = 12;
const DUST = rgb(0x8a7458);

/** The outline of a pile, up its outside and in over its top. `colours` has one for each tyre. */
function pile([diameter, , height]: Vec3, colours: readonly Colour[], level: number): LathePoint[] {
  const [radius, width] = [diameter / 2, height / colours.length];
  const outside = colours.flatMap((colour, i): LathePoint[] => {
    if (level > 0) return [[radius, i * width, colour]];
    return [
      [0.84 * radius, i * width, scale(colour, 0.6)],
      [radius, (i + 0.22) * width, colour],
      [radius, (i + 0.78) * width, colour],
    ];
  });
  const top = colours[colours.length - 1];
  return [...outside, [0.86 * radius, height, top], [0.55 * radius, height, scale(top, 0.4)]];
}

export const tyreStack: Maker = ({ size, index, random }) => {
  const count = Math.max(1, Math.round(size[2] / TYRE_WIDTH));
  const isRed = Math.floor(index / RUN) % 2 === 0;
  const paint = isRed ? RED : WHITE;
  const colours = Array.from({ length: count }, (_, i) => {
    const fromTop = count - 1 - i;
    return lerp(fromTop === 0 || fromTop === 2 ? paint : RUBBER, DUST, 0.04 + 0.05 * fromTop);
  });
  const build = (mesh: Mesher, level: number): void => {
    const hollow: LathePoint[] = [
      [0.5 * (size[0] / 2), size[2] - 0.2, BLACK],
      [0, size[2] - 0.2, BLACK],
    ];
    const distant: LathePoint[] = [
      [size[0] / 2, 0, RUBBER],
      [size[0] / 2, size[2] - 0.6, lerp(paint, RUBBER, 0.3)],
      [size[0] / 2, size[2], paint],
      [0, size[2], paint],
    ];
    const profile = level < 2 ? [...pile(size, colours, level), ...hollow] : distant;
    lathe(mesh, profile, [12, 7, 4][level]);
  };
  const tint = scale([1, 1, 1], between(random, 0.8, 1));
  return [{ key: `${count} ${isRed}`, finish: 'paint', reaches: [45, 110, 300], tint, build }];
};

export const spareTyres: Maker = ({ size, team }) => {
  const count = Math.max(1, Math.round(size[2] / TYRE_WIDTH));
  const [radius, height] = [size[0] / 2, size[2]];
  const build = (mesh: Mesher, level: number): void => {
    const carcass = pile([0.94 * size[0], size[1], height], Array(count).fill(RUBBER), level);
    const rim: LathePoint[] = [
      [0.5 * radius, height - 0.01, team.colour],
      [0.4 * radius, height - 0.01, STEEL],
      [0.3 * radius, height - 0.1, STEEL],
      [0, height - 0.05, STEEL],
    ];
    lathe(mesh, [...carcass, ...rim], level === 0 ? LUGS : 6);
    if (level > 0) return;
    for (let lug = 0; lug < count * LUGS; lug++) {
      const z = (height / count) * (Math.floor(lug / LUGS) + 0.12 + 0.3 * (lug % 2));
      mesh.within(posed([0, 0, z], [0, 0, (2 * Math.PI * lug) / LUGS]), () =>
        block(
          mesh,
          [0.9 * radius, 0, 0],
          [0.2 * radius, 0.4 * radius, 0.45 * (height / count)],
          RUBBER,
        ),
      );
    }
  };
  return [{ key: `${count} ${team.name}`, finish: 'paint', reaches: [30, 160], build }];
};
