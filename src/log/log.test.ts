import { createFileRegistry, fromBinary, type DescMessage } from '@bufbuild/protobuf';
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import { foxgloveMessageSchemas } from '@foxglove/schemas/internal.js';
import { McapIndexedReader, McapStreamReader, TempBuffer } from '@mcap/core';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { startCar } from '../sim/testing/buggy.ts';
import { flatWorld } from '../world/flat.ts';
import { startLog, type LogFormat } from './log.ts';

const surface = { name: '=wet, "slick"', grip: 0.8, rollingResistance: 1 };

async function logged(format: LogFormat, samples: number) {
  const car = await startCar({ engine: 'exact', world: flatWorld({ surface }) });
  car.place({ speed: 8, heading: 1 });
  car.setInput({ throttle: 0.5, steer: 0.2 });
  const parts: Uint8Array[] = [];
  const log = await startLog(car, format, (bytes) => parts.push(bytes));
  for (let i = 0; i < samples; i++) {
    car.step(10);
    await log.sample();
  }
  const unfinished = Buffer.concat(parts);
  await log.close();
  expect(() => log.sample()).toThrow(/closed/);
  return { car, unfinished, file: Buffer.concat(parts) };
}

function expectPublished(type: DescMessage) {
  const published = foxgloveMessageSchemas[type.name].fields;
  expect(type.fields.map(({ name, number }) => [name, number])).toEqual(
    published.map(({ name, protobufFieldNumber }, i) => [name, protobufFieldNumber ?? i + 1]),
  );
  type.fields.forEach((field, i) => {
    expect(field.fieldKind === 'list').toBe(published[i].array === true);
    // In Protobuf, Foxglove uses Google's own type for time.
    if (field.name === 'timestamp')
      return expect(field.message.typeName).toBe('google.protobuf.Timestamp');
    if (published[i].type.type !== 'nested') return;
    expect(field.message.typeName).toBe(`foxglove.${published[i].type.schema.name}`);
    expectPublished(field.message);
  });
}

it('writes CSV with units, in which text stays text', async () => {
  const { car, file } = await logged('csv', 20);
  const options = { header: true, dynamicTyping: true, skipEmptyLines: true };
  const { data, errors } = Papa.parse<Record<string, number>>(file.toString(), options);
  const { speed, wheels } = car.telemetry();
  expect(errors).toEqual([]);
  expect(data).toHaveLength(20);
  expect(data[19]).toMatchObject({
    'time [s]': 0.2,
    'speed [m/s]': expect.closeTo(speed, 6),
    'rr_load [N]': expect.closeTo(wheels[3].load, 4),
    'fl_spring_travel [m]': expect.closeTo(wheels[0].spring!.travel, 8),
    throttle: 0.5,
    fl_surface: `'${surface.name}`,
  });
});

it("writes indexed MCAP in Foxglove's schemas, which can be read before it is closed", async () => {
  const { car, file, unfinished } = await logged('mcap', 120);
  const reader = await McapIndexedReader.Initialize({ readable: new TempBuffer(file) });
  const last = {};
  for await (const { channelId, data, logTime } of reader.readMessages({ validateCrcs: true })) {
    if (logTime !== 1_200_000_000n) continue;
    const { topic, schemaId } = reader.channelsById.get(channelId)!;
    const schema = reader.schemasById.get(schemaId)!;
    const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, schema.data));
    const type = registry.getMessage(schema.name)!;
    if (topic !== '/telemetry') expectPublished(type);
    last[topic] = fromBinary(type, data);
  }
  const { pose, wheels } = car.telemetry();
  const [x, y, z, w] = car.linkPoses()[5].quaternion;
  expect(reader.statistics!.messageCount).toBe(360n);
  expect(last['/telemetry']).toMatchObject({ rrLoad: wheels[3].load, flSurface: surface.name });
  expect(last['/pose']).toMatchObject({
    timestamp: { seconds: 1n, nanos: 200_000_000 },
    pose: { position: { y: pose.position[1] } },
  });
  expect(last['/tf'].transforms[5]).toMatchObject({
    parentFrameId: 'world',
    childFrameId: car.model.links[5].name,
    rotation: { x, y, z, w },
  });

  expect(file.length - unfinished.length).toBeLessThan(300_000);
  const stream = new McapStreamReader({ validateCrcs: true });
  stream.append(unfinished);
  let messages = 0;
  for (let record; (record = stream.nextRecord());) messages += Number(record.type === 'Message');
  expect(messages / 360).toBeCloseTo(unfinished.length / file.length, 1);
  expect(stream.bytesRemaining()).toBe(0);
});

it('logs no steering once the wheel is let go', async () => {
  const car = await startCar({ engine: 'exact' });
  const parts: Uint8Array[] = [];
  const log = await startLog(car, 'csv', (bytes) => parts.push(bytes));
  for (const steer of [0.5, null]) {
    car.setInput({ steer });
    await log.sample();
  }
  const { data } = Papa.parse<{ steer: string }>(Buffer.concat(parts).toString().trim(), {
    header: true,
  });
  expect(data.map(({ steer }) => steer)).toEqual(['0.5', '0']);
});
