import { create, createFileRegistry, fromBinary, toBinary } from '@bufbuild/protobuf';
import {
  FieldDescriptorProto_Label as Label,
  FieldDescriptorProto_Type as Type,
  FileDescriptorSetSchema,
} from '@bufbuild/protobuf/wkt';
import { McapWriter, type IWritable } from '@mcap/core';
import foxglove from '#embedded/foxglove';
import { unpackEmbedded } from '../formats/embedded.ts';
import type { Pose } from '../math/pose.ts';
import type { Model } from '../model/model.ts';
import type { LogCell } from './columns.ts';
import type { LogWriter, Sink } from './writer.ts';

/** Of the topics and their columns. */
const VERSION = 1;

/** Bytes held before they are written, and so the most that a killed program loses. */
const CHUNK_SIZE = 256 * 1024;

const NANOSECONDS = 1e9;

/** The frame that all poses are in. A link of this name is that frame. */
const WORLD = 'world';

/** Takes a message as the values of its fields, in order. */
type Topic = (nanoseconds: number, values: readonly unknown[]) => Promise<void>;

function writableOf(sink: Sink): IWritable {
  let position = 0n;
  return {
    position: () => position,
    async write(bytes) {
      position += BigInt(bytes.length);
      // The writer reuses its buffer.
      if (bytes.length > 0) await sink(bytes.slice());
    },
  };
}

/** `schemas` holds an encoded `FileDescriptorSet` for each name of a message. */
async function addTopic(
  writer: McapWriter,
  topic: string,
  name: string,
  schemas: Record<string, Uint8Array>,
  metadata = new Map<string, string>(),
): Promise<Topic> {
  const schema = { name, encoding: 'protobuf', data: schemas[name] };
  const type = createFileRegistry(fromBinary(FileDescriptorSetSchema, schema.data)).getMessage(
    name,
  )!;
  const schemaId = await writer.registerSchema(schema);
  const channel = { topic, schemaId, messageEncoding: 'protobuf', metadata };
  const channelId = await writer.registerChannel(channel);
  let sequence = 0;
  return (nanoseconds, values) => {
    const time = BigInt(nanoseconds);
    const fields = type.fields.map(({ localName }, i) => [localName, values[i]]);
    const data = toBinary(type, create(type, Object.fromEntries(fields)));
    sequence++;
    return writer.addMessage({ channelId, sequence, logTime: time, publishTime: time, data });
  };
}

function telemetrySchema(columns: readonly LogCell[]): Uint8Array {
  const field = columns.map(({ name, value }, i) => ({
    name,
    number: i + 1,
    label: Label.OPTIONAL,
    type: typeof value === 'string' ? Type.STRING : Type.DOUBLE,
  }));
  const messageType = [{ name: 'Telemetry', field }];
  const file = [
    { name: 'wishbone/Telemetry.proto', package: 'wishbone', syntax: 'proto3', messageType },
  ];
  return toBinary(FileDescriptorSetSchema, create(FileDescriptorSetSchema, { file }));
}

function poseFields({ position: [x, y, z], quaternion: q }: Pose): {
  position: object;
  orientation: object;
} {
  return { position: { x, y, z }, orientation: { x: q[0], y: q[1], z: q[2], w: q[3] } };
}

export async function startMcap(
  columns: readonly LogCell[],
  sink: Sink,
  model: Model,
): Promise<LogWriter> {
  const writer = new McapWriter({ writable: writableOf(sink), chunkSize: CHUNK_SIZE });
  await writer.start({ profile: '', library: 'wishbone' });
  const about = new Map(Object.entries({ version: String(VERSION), car: model.name }));
  await writer.addMetadata({ name: 'wishbone', metadata: about });
  const units = new Map(columns.filter(({ unit }) => unit).map(({ name, unit }) => [name, unit]));
  const schemas = {
    ...unpackEmbedded({ default: foxglove }),
    'wishbone.Telemetry': telemetrySchema(columns),
  };
  const addTelemetry = await addTopic(writer, '/telemetry', 'wishbone.Telemetry', schemas, units);
  const addPose = await addTopic(writer, '/pose', 'foxglove.PoseInFrame', schemas);
  const addTransforms = await addTopic(writer, '/tf', 'foxglove.FrameTransforms', schemas);

  return {
    async add({ time, cells, pose, links }) {
      const now = Math.round(time * NANOSECONDS);
      const timestamp = {
        seconds: BigInt(Math.floor(now / NANOSECONDS)),
        nanos: now % NANOSECONDS,
      };
      const values = cells.map(({ value }) => value);
      const transforms = links.flatMap((link, i) => {
        const { name, implied } = model.links[i];
        if (implied || name === WORLD) return [];
        const { position: translation, orientation: rotation } = poseFields(link);
        return { timestamp, parentFrameId: WORLD, childFrameId: name, translation, rotation };
      });
      await addTelemetry(now, values);
      await addPose(now, [timestamp, WORLD, poseFields(pose)]);
      await addTransforms(now, [transforms]);
    },
    end: () => writer.end(),
  };
}
