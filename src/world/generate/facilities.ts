// What stands on the pads and over the start line. All lengths are in m.

import { between, type Random } from '../../math/random.ts';
import type { Spot } from '../world.ts';
import { offsetFrom } from './plane.ts';
import type { LandUse } from './plot.ts';
import { spotAt, type Road } from './road.ts';

/** A spot `ahead` of the start line and `inward` of the centre line, with its +y facing the track. */
function beside({ course }: LandUse<Road>, ahead: number, inward: number): Spot {
  const start = spotAt(course, 0, 0);
  const left = inward * course.infield;
  const heading = start.heading + (left > 0 ? Math.PI : 0);
  return { ...offsetFrom(start, start.heading, ahead, left), heading };
}

export function buildGantry(plot: LandUse<Road>): void {
  const [halfSpan, post, clearance] = [6.2, 0.6, 5.2];
  for (const side of [-1, 1]) {
    plot.standBox('gantryPost', beside(plot, 0, side * halfSpan), [post, post, clearance]);
  }
  const start = spotAt(plot.course, 0, 0);
  const across = { ...start, heading: start.heading + Math.PI / 2 };
  plot.hangBox('gantryBeam', across, [2 * halfSpan + post, post, 1.3], clearance);
}

function buildStands(plot: LandUse<Road>): void {
  for (const ahead of [-18.5, 0, 18.5]) {
    for (let tier = 0; tier < 6; tier++) {
      plot.standBox('standTier', beside(plot, ahead, -13 - tier), [16, 1, 0.5 * (tier + 1)]);
    }
  }
  for (let ahead = -28; ahead <= 28; ahead += 8) {
    plot.standCylinder('flagPole', beside(plot, ahead, -21), 0.07, 8);
  }
}

function buildPitBox(plot: LandUse<Road>, ahead: number, random: Random): void {
  const [inward, half, clearance] = [19.5, 2.9, 2.7];
  for (const along of [-half, half]) {
    for (const across of [-half, half]) {
      plot.standCylinder(
        'canopyPost',
        beside(plot, ahead + along, inward + across),
        0.05,
        clearance,
      );
    }
  }
  plot.hangBox('canopyRoof', beside(plot, ahead, inward), [6, 6, 0.7], clearance);
  const hand = random() < 0.5 ? 1 : -1;
  const chest = beside(plot, ahead + hand * between(random, 0.6, 1.6), inward + 2.2);
  plot.standBox('toolChest', chest, [1.4, 0.6, 1.05]);
  plot.standCylinder('fuelDrum', beside(plot, ahead - hand * 2, inward + 2.1), 0.3, 0.9);
  for (const across of [-0.4, 0.6]) {
    const tyres = 2 + Math.floor(3 * random());
    const spot = beside(plot, ahead + hand * 2.2, inward + across);
    plot.standCylinder('spareTyres', spot, 0.4, 0.28 * tyres);
  }
}

export function buildPits(plot: LandUse<Road>, random: Random): void {
  for (let ahead = -26; ahead <= 26; ahead += 4) {
    plot.standBox('pitWall', beside(plot, ahead, 7.6), [4, 0.4, 1]);
  }
  for (let ahead = -25; ahead <= 25; ahead += 10) buildPitBox(plot, ahead, random);
  for (const ahead of [-35, -32, 32, 35]) {
    plot.standCylinder('flagPole', beside(plot, ahead, 22.5), 0.07, 8);
  }
}

function parkCars(plot: LandUse<Road>, random: Random): void {
  for (const inward of [28, 38.5]) {
    for (let ahead = -21; ahead <= 21; ahead += 3.5) {
      if (random() < 0.3) continue;
      const bay = beside(plot, ahead, inward + between(random, -0.3, 0.3));
      const nose = random() < 0.5 ? 1 : -1;
      const heading = bay.heading + (nose * Math.PI) / 2 + between(random, -0.06, 0.06);
      const isVan = random() < 0.3;
      plot.standBox('parkedCar', { ...bay, heading }, isVan ? [5.3, 2, 2.2] : [4.4, 1.8, 1.5]);
    }
  }
}

export function buildFacilities(plot: LandUse<Road>, random: Random): void {
  buildGantry(plot);
  buildStands(plot);
  buildPits(plot, random);
  parkCars(plot, random);
}
