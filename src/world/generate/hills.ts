// The land before erosion, and the track's height along the lap.

import type { Random } from '../../math/random.ts';
import { clamp, mean, sum } from '../../math/scalar.ts';
import { presence, type Course } from './course.ts';
import { derivative, ease, smoothed } from './curves.ts';
import { fractalNoise, type ScalarField } from './fields.ts';
import { distanceToPad } from './road.ts';

/** Rise over run. */
const STEEPEST_GRADE = 0.11;
/** m, wanted between the lowest and highest points of the lap. */
const WANTED_CLIMB = 12;
/** Rise over run, wanted at most between a pad and the track's verge. */
const STEEPEST_BANK = 0.3;
const SITES_TRIED = 60;

export interface HillSite {
  /** m */
  readonly hills: ScalarField;
  /** m, the track's z at each metre before jumps and bumps; 0 on the start straight. */
  readonly profile: readonly number[];
}

/** Fractal hills seen through a fractal lens, in a ring of higher ground that closes the view. */
function raiseHills(random: Random): ScalarField {
  const warpX = fractalNoise(random, 130, 2);
  const warpY = fractalNoise(random, 130, 2);
  const rolling = fractalNoise(random, 230, 5, 0.5);
  const summits = fractalNoise(random, 140, 2);
  return (x, y) => {
    const u = x + 13 * warpX(x, y);
    const v = y + 13 * warpY(x, y);
    const outward = Math.sqrt(Math.sqrt(u * u * u * u + v * v * v * v));
    return 13 * rolling(u, v) + (14 + 12 * summits(u, v)) * ease(80, 155, outward);
  };
}

/**
 * A lap's z at each metre, from 0 at the start. It follows `natural` as closely as gentle grades
 * allow, and is level where `freedom` is 0.
 */
export function gradeProfile(natural: readonly number[], freedom: readonly number[]): number[] {
  let grades = derivative(smoothed(natural, 24));
  // Limiting the grade opens the loop and closing it steepens the grade, so take turns.
  for (let round = 0; round < 4; round++) {
    const limited = smoothed(
      grades.map((grade) => clamp(grade, -STEEPEST_GRADE, STEEPEST_GRADE)),
      10,
    );
    const gap = sum(limited.map((grade, i) => grade * freedom[i])) / sum(freedom);
    grades = limited.map((grade) => grade - gap);
  }
  let height = 0;
  return grades.map((grade, i) => (height += grade * freedom[i]));
}

/** m: how far to lower the land so that cut and fill balance, and their mean depth then. */
export function earthworks(
  natural: readonly number[],
  profile: readonly number[],
): { datum: number; digging: number } {
  const datum = mean(natural) - mean(profile);
  const digging = mean(natural.map((height, i) => Math.abs(height - datum - profile[i])));
  return { datum, digging };
}

function gradeTrack(course: Course, natural: readonly number[]): number[] {
  const { startStraight, tabletop } = course.spans;
  const landing = { ...tabletop, to: tabletop.to + 6 };
  const freedom = natural.map(
    (_, i) => 1 - Math.max(presence(startStraight, i, 26), presence(landing, i, 22)),
  );
  return gradeProfile(natural, freedom);
}

/** Of several landscapes, the one that gives the lap its climb for the least digging. */
export function chooseSite(course: Course, random: Random): HillSite {
  const pads = Object.values(course.pads);
  const headroom = course.x.map((x, i) => {
    const toPad = Math.min(...pads.map((pad) => distanceToPad(pad, x, course.y[i])));
    return STEEPEST_BANK * Math.max(4, toPad - 10);
  });
  const candidates = Array.from({ length: SITES_TRIED }, () => {
    const raw = raiseHills(random);
    const natural = course.x.map((x, i) => raw(x, course.y[i]));
    const profile = gradeTrack(course, natural);
    const { datum, digging } = earthworks(natural, profile);
    const climb = Math.max(...profile) - Math.min(...profile);
    const cliff = Math.max(0, ...profile.map((height, i) => Math.abs(height) - headroom[i]));
    const hills: ScalarField = (x, y) => raw(x, y) - datum;
    return { hills, profile, cost: digging + cliff + 0.5 * Math.abs(climb - WANTED_CLIMB) };
  });
  return candidates.reduce((best, candidate) => (candidate.cost < best.cost ? candidate : best));
}
