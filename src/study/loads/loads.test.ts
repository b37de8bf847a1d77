import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { rotateTensor, times } from '../../math/mat3.ts';
import { toOuter, type Pose } from '../../math/pose.ts';
import { conjugate, multiply, unrotate } from '../../math/quat.ts';
import { add, cross, length, normalize, scale, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Link } from '../../model/model.ts';
import { bundledBuggy, startCar } from '../../sim/testing/buggy.ts';
import { flatWorld } from '../../world/flat.ts';
import { MANOEUVRES, setUp } from '../manoeuvres/manoeuvres.ts';
import { LoadWatch } from './load-watch.ts';
import { StrikeWatch } from './strikes.ts';

const model = bundledBuggy();
type Row = Record<string, number | string>;

/** The force and the moment that three poses in a row call for, in the last one's frame. */
function needed({ mass, com, inertia }: Link, poses: Pose[], step: number): Vec3[] {
  const [a, b, c] = poses.map((pose) => toOuter(pose, com));
  const [before, after] = [0, 1].map((i) => {
    const [x, y, z, w] = multiply(poses[i + 1].quaternion, conjugate(poses[i].quaternion));
    const sine = length([x, y, z]);
    const spin = sine > 0 ? scale(normalize([x, y, z]), (2 * Math.atan(sine / w)) / step) : ZERO;
    const both = [i, i + 1].map((j) => times(rotateTensor(poses[j].quaternion, inertia), spin));
    return scale(add(both[0], both[1]), 0.5);
  });
  const force = scale(sub(sub(c, b), sub(b, a)), mass / step ** 2);
  return [force, scale(sub(after, before), 1 / step)].map((v) => unrotate(poses[2].quaternion, v));
}

test.each([
  ['drop', { height: 1, wheel: 'fl' }, 0.8],
  ['kerb', { speed: 8 }, 1.5],
])('exported loads balance each part to a hundredth in a %s', async (run, given, seconds) => {
  const { values, world } = setUp(MANOEUVRES[run], model, given, flatWorld());
  const car = await startCar({ engine: 'exact', world }, model);
  const { drive } = MANOEUVRES[run].start(car, values);
  const strikes = new StrikeWatch(car);
  const watch = new LoadWatch(car, strikes);
  const peaks = new Map<string, number>();
  const poses = [car.linkPoses()];
  while (car.time < seconds) {
    drive();
    car.step();
    strikes.watch();
    watch.watch();
    for (const { name, force } of car.jointLoads().joints) {
      peaks.set(name, Math.max(peaks.get(name) ?? 0, length(force)));
    }
    poses.push(car.linkPoses());
  }
  const options = { header: true, dynamicTyping: true, skipEmptyLines: true };
  const rows = Papa.parse<Row>(watch.casesCsv(), options).data;

  const vector = (row: Row, key: string) =>
    [...'xyz'].map((a) => row[key.replace('#', a)]) as unknown as Vec3;

  // Both parts of every joint have the case of its peak, whenever their other joints peak.
  for (const { name, parent, child } of model.joints) {
    for (const link of [parent, child]) {
      const row = rows.find(
        (own) =>
          own.part === model.links[link].name &&
          own.name === name &&
          `${own.peak_of}`.split(' + ').includes(`${name} force`),
      )!;
      expect(length(vector(row, 'f#_n')), name).toBeCloseTo(peaks.get(name)!, 5);
    }
  }

  for (const [index, link] of model.links.entries()) {
    const all = rows.filter(({ part }) => part === link.name);
    const own = all.filter(({ time_s }) => time_s === all[0].time_s);
    const total = (loads: Row[]) => [
      loads.map((row) => vector(row, 'f#_n')).reduce(add),
      loads
        .map((row) =>
          add(vector(row, 'm#_nm'), cross(sub(vector(row, '#_m'), link.com), vector(row, 'f#_n'))),
        )
        .reduce(add),
    ];
    const peak = Math.max(...own.map((row) => length(vector(row, 'f#_n'))));
    const reach = Math.max(0.1, ...own.map((row) => length(sub(vector(row, '#_m'), link.com))));
    for (const time of new Set(all.map(({ time_s }) => time_s))) {
      for (const sum of total(all.filter(({ time_s }) => time_s === time))) {
        expect(length(sum), link.name).toBeLessThan(1e-6 * peak);
      }
    }

    const step = Math.round(Number(own[0].time_s) / car.timeStep);
    const near = [-1, 0, 1].map((offset) => poses[step + offset][index]);
    const [force, moment] = total(own.filter(({ kind }) => kind !== 'inertia'));
    const [wantedForce, wantedMoment] = needed(link, near, car.timeStep);
    expect.soft(length(sub(force, wantedForce)) / peak, `${link.name} force`).toBeLessThan(0.01);
    expect
      .soft(length(sub(moment, wantedMoment)) / peak / reach, `${link.name} moment`)
      .toBeLessThan(0.01);
  }

  // A tie rod is a strut: in its own frame, nearly all of its force is along its length.
  const history = Papa.parse<Row>(watch.historyCsv(), options).data;
  const most = (axis: string) =>
    Math.max(...history.map((row) => Math.abs(Number(row[`fl_tie_rod_joint f${axis}_n`]))));
  expect(most('z')).toBeGreaterThan(5 * Math.max(most('x'), most('y')));
});
