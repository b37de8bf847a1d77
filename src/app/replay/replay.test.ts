import { afterEach, expect, it, vi } from 'vitest';
import { LapTracer } from '../physics/lap-tracer.ts';
import { store, storageTrouble, whyUnkept } from '../storage.ts';
import { betterOf, LAP_FORMAT, poseOnLap, recallLap } from './best-lap.ts';
import { Reel } from './reel.ts';

const poseAt = (x) => ({ position: [x, 0, 0], quaternion: [0, 0, 0, 1] });

afterEach(() => vi.unstubAllGlobals());

it.each([0.00004, 0.00006])('traces whole laps whose clock begins at %s s', (offset) => {
  const tracer = new LapTracer();
  let results = { completed: 0 };
  const drive = (time, counts = true) => {
    for (let current = offset; current < time; current += 0.02) {
      for (const _ of [1, 2])
        tracer.follow({ ...results, current }, poseAt((100 * current) / time));
    }
    if (counts) results = { completed: results.completed + 1, last: time };
    tracer.follow({ ...results, current: offset }, poseAt(0));
    return tracer.take();
  };
  const laps = [drive(10), drive(12), drive(3, false), drive(8), drive(9)];
  expect(laps.map((lap) => lap?.time)).toEqual([10, 12, undefined, 8, 9]);
  const best = laps.filter(Boolean).reduce(betterOf);
  expect(best.path.length / 8).toBeGreaterThan(8 / 0.07);
  expect(poseOnLap(best, 2.013).position[0]).toBeCloseTo((100 * 2.013) / 8, 2);
  expect(poseOnLap(best, 8.1)).toBeUndefined();
  // A best time that has no ghost stands, and the quickest lap since then lends it one.
  expect(laps.filter(Boolean).reduce(betterOf, { time: 7, path: [] })).toEqual({
    ...best,
    time: 7,
  });
});

const SAMPLE = '{"version":1,"content":{"time":1,"path":[0,0,0,0,0,0,0,1,1,5,0,0,0,0,0,1]}}';

function storageOf(text) {
  const items = new Map([['wishbone lap', text]]);
  vi.stubGlobal('localStorage', {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  });
  return items;
}

it('reads a lap of version 1, and keeps only the time of one whose path is broken', () => {
  const items = storageOf(SAMPLE);
  const lap = recallLap('lap');
  expect(poseOnLap(lap, 0.5).position).toEqual([2.5, 0, 0]);
  store('lap', LAP_FORMAT, lap);
  expect(items.get('wishbone lap')).toBe(SAMPLE);
  for (const broken of [SAMPLE.replace('[0,', '[0.94,'), SAMPLE.replace('5,', '')]) {
    storageOf(broken);
    expect(recallLap('lap'), broken).toEqual({ time: 1, path: [] });
  }
});

it.each([SAMPLE.slice(0, 40), 'null', SAMPLE.replace('time', 'lime')])('sets %s aside', (text) => {
  const items = storageOf(text);
  expect(recallLap('lap')).toBeUndefined();
  expect([...items]).toEqual([['wishbone lap (damaged)', text]]);
  expect(storageTrouble()).toContain('damaged');
});

it('leaves an item of a later version in its place, and says what that costs', () => {
  const later = SAMPLE.replace(':1,', ':2,');
  const items = storageOf(later);
  expect(recallLap('lap')).toBeUndefined();
  store('lap', LAP_FORMAT, { time: 3, path: [] });
  expect([items.get('wishbone lap'), recallLap('lap').time]).toEqual([later, 3]);
  expect(whyUnkept('lap')).toContain('will be lost');
});

it('keeps the last two minutes, and blends them except across a jump', () => {
  const reel = new Reel();
  for (let step = 0; step <= 13_000; step++) {
    const [time, placements] = [step / 100, step > 6000 ? 1 : 0];
    const telemetry = { time, pose: poseAt(time), wheels: [] };
    reel.add(
      { links: [poseAt(time + 500 * placements)], props: [], rivals: [], telemetry },
      { telemetry, placements, readout: {} },
    );
  }
  const xAt = (time) => reel.at(time).frame.links[0].position[0];
  expect(reel.range).toEqual([10, 130]);
  expect(xAt(20.013)).toBeCloseTo(20.013, 4);
  expect(xAt(60.01)).toBeCloseTo(560.02, 3);
});
