// Files that earlier releases wrote (tools/generate-samples.ts). They must keep opening. The physics
// may have been improved since, so they are followed closely and not to the last bit.

import { readdirSync, readFileSync } from 'node:fs';
import { McapIndexedReader, TempBuffer } from '@mcap/core';
import { describe, expect, it } from 'vitest';
import { startLog, type LogFormat } from '../../log/log.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import { flatWorld } from '../../world/flat.ts';
import { SOILS } from '../../world/surfaces.ts';
import { ENGINE_NAMES } from '../api.ts';
import { startCar } from '../testing/buggy.ts';
import { measureRuts } from '../testing/ruts.ts';
import { unpackCar } from './packed-car.ts';
import { readRecording } from './stored.ts';

const FOLDER = new URL('testing/', import.meta.url);

function columnsOf(csv: Buffer) {
  return csv.toString().split('\n')[0].split(',');
}

async function topicsOf(mcap: Buffer) {
  const reader = await McapIndexedReader.Initialize({ readable: new TempBuffer(mcap) });
  return [...reader.channelsById.values()].flatMap(({ topic, schemaId, metadata }) => [
    `${topic} ${reader.schemasById.get(schemaId)!.name}`,
    ...[...metadata].map(String),
  ]);
}

it("opens Rapier's files of version 1 for a linkage that now gets the exact engine", async () => {
  const read = (kind: string) => readFileSync(new URL(`version-1/linkage.${kind}`, FOLDER));
  const { urdf, start, end } = readRecording(read('recording')).about;
  const model = parseUrdf(urdf, 'linkage.urdf');
  const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));
  const linkage = await startCar({}, model);
  expect(linkage.engine).toBe('exact');
  linkage.restore(read('snapshot'));
  expect(linkage.jointPositions()).toEqual(near(start));
  const playback = linkage.replay(read('recording'));
  playback.advance(Infinity);
  expect([playback.fidelity, linkage.jointPositions()]).toEqual(['unchecked', near(end)]);
  const named = await startCar({ engine: 'exact' }, model);
  expect(() => named.restore(read('snapshot'))).toThrow(/made on the engine "rapier"/);
});

describe.each(readdirSync(FOLDER))('the samples of %s', (version) => {
  const read = (name: string) => readFileSync(new URL(`${version}/${name}`, FOLDER));
  const { car: packed, result } = readRecording(read('circle.recording')).about;
  const model = unpackCar(packed);

  it.each(ENGINE_NAMES)('restores a snapshot of the %s engine', async (engine) => {
    const { time, speed, x, y } = JSON.parse(read(`${engine}.json`).toString());
    const car = await startCar({ engine }, model);
    car.restore(read(`${engine}.snapshot`));
    expect(car.telemetry()).toMatchObject({
      time,
      speed: expect.closeTo(speed, 1),
      pose: { position: [expect.closeTo(x, 2), expect.closeTo(y, 2), expect.any(Number)] },
    });
  });

  it('replays the recording', async () => {
    const car = await startCar({ engine: 'exact' }, model);
    car.replay(read('circle.recording')).advance(Infinity);
    expect(car.time).toBe(result.simulatedSeconds);
    expect(car.telemetry().distance / result.distance).toBeCloseTo(1, 1);
  });

  describe('of a drive on sand', () => {
    const { start, end } = JSON.parse(read('sand.json').toString());
    const sand = { engine: 'exact', world: flatWorld({ surface: SOILS.drySand }) } as const;
    // Both were taken at a checkpoint, so opening them takes no step and the ruts must be the same.
    const stored = {
      ...start,
      x: expect.closeTo(start.x, 6),
      totalDepth: expect.closeTo(start.totalDepth, 6),
      deepest: expect.closeTo(start.deepest, 6),
    };

    it('restores the ruts of a snapshot', async () => {
      const car = await startCar(sand, model);
      car.restore(read('sand.snapshot'));
      expect(start.deepest).toBeGreaterThan(0.02);
      expect(measureRuts(car)).toEqual(stored);
    });

    it('starts a recording in its ruts, and lengthens them as it did', async () => {
      const car = await startCar(sand, model);
      const playback = car.replay(read('sand.recording'));
      expect(measureRuts(car)).toEqual(stored);
      playback.advance(Infinity);
      const { time, x, totalDepth } = measureRuts(car);
      expect(time).toBe(end.time);
      expect(x).toBeCloseTo(end.x, 1);
      const dug = (totalDepth - start.totalDepth) / (end.totalDepth - start.totalDepth);
      expect(dug).toBeCloseTo(1, 1);
    });
  });

  it('still logs every column and topic, in the same units', async () => {
    const car = await startCar({ engine: 'exact' }, model);
    async function logged(format: LogFormat) {
      const parts: Uint8Array[] = [];
      await (await startLog(car, format, (bytes) => parts.push(bytes))).close();
      return Buffer.concat(parts);
    }
    const [columns, topics] = [columnsOf(read('circle.csv')), await topicsOf(read('circle.mcap'))];
    expect(columnsOf(await logged('csv'))).toEqual(expect.arrayContaining(columns));
    expect(await topicsOf(await logged('mcap'))).toEqual(expect.arrayContaining(topics));
  });
});
