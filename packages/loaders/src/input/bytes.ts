import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError, isInputError } from '@knowtrace/core';
import { LIMITS, megabytes } from '../limits.js';

export type Chunks = AsyncIterable<Buffer>;

export const CHUNK_BYTES = 2 ** 19;

/** The first bytes of a stream, and the whole stream again. */
export async function peek(chunks: Chunks, length: number): Promise<[Buffer, Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const first: Buffer[] = [];
  for (let size = 0; size < length; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    first.push(value);
    size += value.length;
  }
  const start = Buffer.concat(first);
  async function* whole() {
    yield start;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [start, whole()];
}

export function checkUnpackedSize(file: string, packed: number, unpacked: number): void {
  const { unpackedBytes, freelyUnpackedBytes, packingRatio } = LIMITS;
  if (unpacked > Math.min(unpackedBytes, Math.max(freelyUnpackedBytes, packed * packingRatio))) {
    throw new InputError(
      `This unpacks to more than ${packingRatio} times its size or ${megabytes(unpackedBytes)}, which is the limit. If you trust it, unpack it first.`,
      { file },
    );
  }
}

/** Blames the file for what a decoding library throws. */
export function rethrowDamaged(error: unknown, file: string, kind: string): never {
  if (isInputError(error)) throw error;
  throw new InputError(
    `This ${kind} file is damaged or cut short (${(error as Error).message}). Download or save it again.`,
    { file },
  );
}

export async function* gunzip(chunks: Chunks, file: string): Chunks {
  const unpacker = createGunzip({ chunkSize: CHUNK_BYTES });
  let unpacked = 0;
  try {
    // A failure of either stream surfaces in the loop.
    for await (const chunk of pipeline(Readable.from(chunks), unpacker, () => {})) {
      unpacked += chunk.length;
      checkUnpackedSize(file, unpacker.bytesWritten, unpacked);
      yield chunk;
    }
  } catch (error) {
    rethrowDamaged(error, file, 'gzip');
  }
}

export async function* toUtf8(chunks: Chunks, encoding: string): Chunks {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding);
  } catch {
    throw new InputError(`"${encoding}" is no known encoding. Give one such as gbk or utf-16le.`);
  }
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

export async function readWhole(chunks: Chunks, file: string): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    checkWholeSize(file, size);
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}

export function checkWholeSize(file: string, size: number): void {
  if (size <= LIMITS.wholeFileBytes) return;
  throw new InputError(
    `This kind of input is read whole, up to ${megabytes(LIMITS.wholeFileBytes)}. Save it as a CSV, JSON Lines or Parquet file.`,
    { file },
  );
}
