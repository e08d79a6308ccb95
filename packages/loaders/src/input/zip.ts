import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { InputError, sum } from '@knowtrace/core';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { checkUnpackedSize, rethrowDamaged } from './bytes.js';
import type { Input } from './inputs.js';

export type Part = Input & { readonly size: number };

function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on('entry', (entry) => entries.push(entry));
    zip.on('end', () => resolve(entries)).on('error', reject);
  });
}

function partOf(zip: ZipFile, entry: Entry, archive: string): Part {
  const file = `${archive}/${entry.fileName}`;
  return {
    file,
    listedIn: archive,
    size: entry.uncompressedSize,
    async *open() {
      if (entry.isEncrypted()) {
        throw new InputError('This is locked with a password. Unpack it first.', { file });
      }
      try {
        let checksum = 0;
        const open = promisify<Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip));
        for await (const chunk of await open(entry)) {
          checksum = crc32(chunk, checksum);
          yield chunk as Buffer;
        }
        if (checksum !== entry.crc32) throw new Error('wrong checksum');
      } catch (error) {
        rethrowDamaged(error, file, 'zip');
      }
    },
  };
}

/** The wanted files of an archive, given by path or as bytes. Each is held to its declared size. */
export async function openZip(
  source: string | Buffer,
  file: string,
  wanted: (name: string) => boolean,
): Promise<{ parts: Part[]; close(): void }> {
  let zip: ZipFile | undefined;
  try {
    const opened = await (typeof source === 'string'
      ? promisify<string, Options, ZipFile>(yauzl.open)(source, { autoClose: false })
      : promisify<Buffer, ZipFile>(yauzl.fromBuffer)(source));
    zip = opened;
    const parts = (await entriesOf(opened))
      .filter(({ fileName }) => wanted(fileName))
      .map((entry) => partOf(opened, entry, file));
    checkUnpackedSize(file, opened.fileSize, sum(parts.map(({ size }) => size)));
    return { parts, close: () => opened.close() };
  } catch (error) {
    zip?.close();
    rethrowDamaged(error, file, 'zip');
  }
}
