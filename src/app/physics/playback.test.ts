import { expect, it } from 'vitest';
import { IDENTITY } from '../../math/pose.ts';
import { fromAxisAngle, rotate } from '../../math/quat.ts';
import { FrameQueue } from './playback.ts';

const SPEED = 20;
const SPIN = 40;

/** A link that moves along x and spins about z. Its quaternion's sign is arbitrary. */
function snapshot(milliseconds, more = {}) {
  const time = milliseconds / 1000;
  const sign = milliseconds % 2 ? -1 : 1;
  const quaternion = fromAxisAngle([0, 0, 1], SPIN * time).map((part) => sign * part);
  const pose = { position: [SPEED * time, 0, 0], quaternion };
  const telemetry = { time, pose, wheels: [] };
  return { links: [pose], movedProps: [], rivals: [], telemetry, placements: 0, ...more };
}

it('blends an opponent, except across its being put back', () => {
  const playback = new FrameQueue([]);
  const rivalsAt = (x, recoveries) =>
    [0, recoveries].map((count) => ({
      pose: { ...IDENTITY, position: [x, 0, 0] },
      recoveries: count,
    }));
  playback.add(snapshot(0, { rivals: rivalsAt(0, 0) }));
  playback.add(snapshot(25, { rivals: rivalsAt(25, 1) }));
  const { rivals, telemetry } = playback.advance(0.01, 1);
  expect(telemetry.time).toBeLessThan(0.02);
  expect(rivals.map(({ pose }) => pose.position[0])).toEqual([
    expect.closeTo(1000 * telemetry.time, 9),
    25,
  ]);
});

it('gives even, true motion from snapshots that arrive unevenly', () => {
  const playback = new FrameQueue([]);
  const gaps = [7, 12, 8, 9, 13];
  let [sent, count, shown] = [0, 0, 0];
  playback.add(snapshot(0));
  for (let frame = 1; frame <= 300; frame++) {
    while (sent + gaps[count % 5] <= (1000 * frame) / 144) {
      playback.add(snapshot((sent += gaps[count++ % 5])));
    }
    const { links, telemetry } = playback.advance(1 / 144, 1);
    expect(links[0].position[0]).toBeCloseTo(SPEED * telemetry.time, 9);
    expect(rotate(links[0].quaternion, [1, 0, 0])[0]).toBeCloseTo(
      Math.cos(SPIN * telemetry.time),
      2,
    );
    if (frame > 100) expect(144 * (telemetry.time - shown)).toBeCloseTo(1, 1);
    shown = telemetry.time;
  }
  expect(sent / 1000 - shown).toBeLessThan(0.03);
});

it('shows the newest frame when paused, and does not blend across a reset', () => {
  const playback = new FrameQueue([]);
  for (const time of [0, 8, 16]) playback.add(snapshot(time));
  expect(playback.advance(0.001, 0).telemetry.time).toBe(0.016);
  playback.add(snapshot(24, { placements: 1, links: [IDENTITY] }));
  expect(playback.advance(0.001, 1).links).toEqual([IDENTITY]);
});

it('remembers where each prop was last reported', () => {
  const playback = new FrameQueue([IDENTITY, IDENTITY]);
  const moved = { ...IDENTITY, position: [1, 2, 3] };
  playback.add(snapshot(0, { movedProps: [[1, moved]] }));
  playback.add(snapshot(8));
  expect(playback.newest.props).toEqual([IDENTITY, moved]);
});
