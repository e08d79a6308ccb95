import crc32 from 'crc-32';
import * as z from 'zod';
import { InputError } from '../errors.js';

const ARRAY_TYPES = { Float32Array, Float64Array, Int32Array };

/** All that a model stores: data only, never code. */
export interface ModelData {
  /** The name of the model that reads it. */
  readonly model: string;
  /** The version of that model's header and arrays. */
  readonly version: number;
  /** Plain JSON. */
  readonly header: unknown;
  readonly arrays: Readonly<Record<string, Float32Array | Float64Array | Int32Array>>;
}

// Little-endian: the magic, then format, CRC-32 of the rest and JSON length as 32-bit words,
// then the JSON index, then each array's bytes in the index's order.
const MAGIC = 'KNOWTRACE\n';
const FORMAT = 1;
const [FORMAT_AT, CHECKSUM_AT, LENGTH_AT, INDEX_AT] = [10, 14, 18, 22];

const indexSchema = z.object({
  model: z.string(),
  version: z.int(),
  header: z.unknown(),
  arrays: z.array(
    z.object({
      name: z.string(),
      type: z.enum(['Float32Array', 'Float64Array', 'Int32Array']),
      bytes: z.int().nonnegative(),
    }),
  ),
});

const DAMAGED = 'The model file is damaged. Copy it again, or train the model again.';
const NEWER = 'The model file was written by a newer version of Knowtrace. Upgrade to open it.';

export function encodeModel({ model, version, header, arrays }: ModelData): Uint8Array {
  const index = Object.entries(arrays).map(([name, array]) => ({
    name,
    type: array.constructor.name,
    bytes: array.byteLength,
  }));
  const json = new TextEncoder().encode(JSON.stringify({ model, version, header, arrays: index }));
  let at = INDEX_AT + json.length;
  const bytes = new Uint8Array(index.reduce((total, array) => total + array.bytes, at));
  bytes.set(new TextEncoder().encode(MAGIC));
  bytes.set(json, INDEX_AT);
  for (const array of Object.values(arrays)) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    at += array.byteLength;
  }
  const words = new DataView(bytes.buffer);
  words.setUint32(FORMAT_AT, FORMAT, true);
  words.setUint32(LENGTH_AT, json.length, true);
  words.setInt32(CHECKSUM_AT, crc32.buf(bytes.subarray(LENGTH_AT)), true);
  return bytes;
}

/** `file` is only for messages. */
export function decodeModel(bytes: Uint8Array, file?: string): ModelData {
  const text = (from: number, to: number) => new TextDecoder().decode(bytes.subarray(from, to));
  if (text(0, MAGIC.length) !== MAGIC) {
    throw new InputError('This is not a Knowtrace model file. Make one with `knowtrace train`.', {
      file,
    });
  }
  if (bytes.length < INDEX_AT) throw new InputError(DAMAGED, { file });
  const words = new DataView(bytes.buffer, bytes.byteOffset);
  if (words.getUint32(FORMAT_AT, true) > FORMAT) throw new InputError(NEWER, { file });
  if (words.getInt32(CHECKSUM_AT, true) !== crc32.buf(bytes.subarray(LENGTH_AT))) {
    throw new InputError(DAMAGED, { file });
  }

  let at = INDEX_AT + words.getUint32(LENGTH_AT, true);
  const index = indexSchema.parse(JSON.parse(text(INDEX_AT, at)));
  const arrays = index.arrays.map(({ name, type, bytes: length }) => {
    const aligned = new Uint8Array(bytes.subarray(at, at + length));
    at += length;
    return [name, new ARRAY_TYPES[type](aligned.buffer)] as const;
  });
  return { ...index, arrays: Object.fromEntries(arrays) };
}

/** The header of stored data, once it is known to be for this model and no newer than `version`. */
export function readHeader<Schema extends z.ZodType>(
  data: ModelData,
  expected: { readonly model: string; readonly version: number },
  schema: Schema,
): z.output<Schema> {
  if (data.model !== expected.model) {
    throw new InputError(
      `The file holds a "${data.model}" model, where "${expected.model}" is needed.`,
    );
  }
  if (data.version > expected.version) throw new InputError(NEWER);
  const parsed = schema.safeParse(data.header);
  if (!parsed.success) throw new InputError(DAMAGED);
  return parsed.data;
}

/** The part of a header that every fitted model has. */
export const commonHeader = z.object({
  passMark: z.number(),
  questions: z
    .array(z.object({ item: z.string(), concepts: z.array(z.string()).readonly() }))
    .readonly(),
  summary: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
