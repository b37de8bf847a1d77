// Foxglove's published schemas as Protobuf descriptors. The build embeds those that a log uses, so
// that users need not install the megabytes that the schemas come with.

import { create, toBinary } from '@bufbuild/protobuf';
import {
  FieldDescriptorProto_Label as Label,
  FieldDescriptorProto_Type as Type,
  file_google_protobuf_timestamp as timestampFile,
  FileDescriptorProtoSchema,
  FileDescriptorSetSchema,
  type FileDescriptorProto,
} from '@bufbuild/protobuf/wkt';
import type { FoxgloveMessageField, FoxgloveMessageSchema } from '@foxglove/schemas/internal.js';

function typeOf({ name, type }: FoxgloveMessageField): { type: Type; typeName?: string } {
  if (type.type === 'nested') {
    const typeName = type.schema.protoEquivalent ?? `foxglove.${type.schema.name}`;
    return { type: Type.MESSAGE, typeName: `.${typeName}` };
  }
  if (type.type === 'primitive' && type.name === 'float64') return { type: Type.DOUBLE };
  if (type.type === 'primitive' && type.name === 'string') return { type: Type.STRING };
  throw new Error(`the field ${name} is neither a message, a double nor a string`);
}

/** A file for each type, after those of the types that it holds. */
function filesOf({ name, fields, protoEquivalent }: FoxgloveMessageSchema): FileDescriptorProto[] {
  if (protoEquivalent === 'google.protobuf.Timestamp') return [timestampFile.proto];
  const parts = fields.flatMap(({ type }) =>
    type.type === 'nested' ? [filesOf(type.schema)] : [],
  );
  const field = fields.map((each, i) => ({
    name: each.name,
    number: each.protobufFieldNumber ?? i + 1,
    label: each.array ? Label.REPEATED : Label.OPTIONAL,
    ...typeOf(each),
  }));
  const own = create(FileDescriptorProtoSchema, {
    name: `foxglove/${name}.proto`,
    package: 'foxglove',
    syntax: 'proto3',
    dependency: [...new Set(parts.map((files) => files.at(-1)!.name))],
    messageType: [{ name, field }],
  });
  return [...new Map([...parts.flat(), own].map((file) => [file.name, file])).values()];
}

/** An encoded `FileDescriptorSet`, which is what MCAP takes for a schema. */
export function descriptorsOf(schema: FoxgloveMessageSchema): Uint8Array {
  return toBinary(
    FileDescriptorSetSchema,
    create(FileDescriptorSetSchema, { file: filesOf(schema) }),
  );
}
