// What marks the road: chevron boards round tight corners, and poles along the rest. Lengths in m.

import { bearing, offsetFrom } from '../generate/plane.ts';
import type { LandUse } from '../generate/plot.ts';
import { bends, spotAt } from '../generate/road.ts';
import { presence, STAGE_LENGTH, type Route } from './route.ts';

/** 1/m; a corner tighter than this gets boards, and one tighter than that gets twice the poles. */
const SIGNED_CURVATURE = 1 / 42;
const BENDING_CURVATURE = 1 / 110;
/** `offset` is from the centre line, and `clearance` above the road or the ground, if higher. */
const BOARD = { offset: 8, pitch: 11, length: 1.8, thickness: 0.05, height: 0.6, clearance: 1 };
/** How far back along the road a board looks. */
const SIGHT_LINE = 20;
const LEG = { radius: 0.04, fromMiddle: 0.6 };
const POLE = { offset: 4.7, pitch: 17, radius: 0.045, height: 1.3 };

/** `turn` is +1 in a left-hand corner and −1 in a right-hand one. */
function standBoard(plot: LandUse<Route>, station: number, turn: number): void {
  const { offset, length, thickness, height } = BOARD;
  const place = spotAt(plot.course, station, -turn * offset);
  const heading = bearing(spotAt(plot.course, station - SIGHT_LINE, 0), place) + Math.PI / 2;
  const spot = { ...place, heading };
  const roadAbove = plot.heightAt(spotAt(plot.course, station, 0)) - plot.heightAt(spot);
  const clearance = BOARD.clearance + Math.max(0, roadAbove);
  const kind = turn > 0 ? 'chevronLeft' : 'chevronRight';
  plot.hangBox(kind, spot, [length, thickness, height], clearance);
  const top = plot.heightAt(spot) + clearance + height;
  for (const end of [-1, 1]) {
    const foot = offsetFrom(spot, heading, end * LEG.fromMiddle, -thickness / 2 - LEG.radius);
    plot.standCylinder('signPost', { ...foot, heading }, LEG.radius, top - plot.heightAt(foot));
  }
  // Keeps trees from hiding it.
  plot.claim(spot, 2.5);
}

export function placeSigns(plot: LandUse<Route>): void {
  const route = plot.course;
  for (const { from, to } of bends(route.curvature, SIGNED_CURVATURE)) {
    const turn = Math.sign(route.curvature[from]);
    // The outside of a corner is longer than its centre line.
    const stretch = 1 + BOARD.offset * Math.abs(route.curvature[Math.round((from + to) / 2)]);
    const boards = Math.max(2, Math.round(((to - from) * stretch) / BOARD.pitch));
    for (let i = 0; i < boards; i++)
      standBoard(plot, from + ((i + 0.5) * (to - from)) / boards, turn);
  }
  for (let i = 0; i * POLE.pitch < STAGE_LENGTH; i++) {
    const station = i * POLE.pitch;
    const bending = Math.abs(route.curvature[station]) > BENDING_CURVATURE;
    if (presence(route.startStraight, station, 4) > 0 || (i % 2 === 1 && !bending)) continue;
    for (const side of [-1, 1]) {
      const spot = spotAt(route, station, side * POLE.offset);
      plot.standCylinder('markerPole', spot, POLE.radius, POLE.height);
    }
  }
}
