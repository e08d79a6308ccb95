import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { InputError, sum } from '@knowtrace/core';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { checkUnpackedSize, rethrowDamaged } from './bytes.js';
import { type Input, inNameOrder, isTableName } from './inputs.js';

function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on('entry', (entry) => entries.push(entry));
    zip.on('end', () => resolve(entries)).on('error', reject);
  });
}

function entryInput(zip: ZipFile, entry: Entry, file: string): Input {
  return {
    file,
    listed: true,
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

/** The tables in an archive. yauzl holds each entry to the size that it declares. */
export async function zipInputs(
  path: string,
  onClose: (close: () => void) => void,
): Promise<Input[]> {
  try {
    const zip = await promisify<string, Options, ZipFile>(yauzl.open)(path, { autoClose: false });
    onClose(() => zip.close());
    const entries = (await entriesOf(zip)).filter(({ fileName }) => isTableName(fileName));
    checkUnpackedSize(path, zip.fileSize, sum(entries.map((entry) => entry.uncompressedSize)));
    return inNameOrder(entries.map((entry) => entryInput(zip, entry, `${path}/${entry.fileName}`)));
  } catch (error) {
    rethrowDamaged(error, path, 'zip');
  }
}
