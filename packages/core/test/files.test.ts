import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commonHeader, decodeModel, encodeModel, InputError, readHeader } from '@knowtrace/core';
import { readModelFile, writeFileAtomically, writeModelFile } from '@knowtrace/core/node';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support.js';

const data = {
  model: 'toy',
  version: 2,
  header: { names: ['é', '007'] },
  arrays: {
    a: Float32Array.of(1.5),
    b: Float64Array.of(0.1, 0.2, 0.3).subarray(1),
    c: Int32Array.of(-1),
  },
};

test('a model file reads back whole', async () => {
  const path = join(scratchFolder(), 'new', 'toy.model');
  await writeModelFile(path, data);
  expect(await readModelFile(path)).toEqual(data);
});

test('every changed byte and every cut is noticed', () => {
  const bytes = encodeModel(data);
  for (let at = 0; at < bytes.length; at++) {
    expect(() => decodeModel(bytes.with(at, bytes[at] ^ 2))).toThrow(InputError);
    expect(() => decodeModel(bytes.subarray(0, at))).toThrow(InputError);
  }
});

test('data from a newer version or another model says so', () => {
  expect(() => decodeModel(encodeModel(data).with(10, 9))).toThrow(/newer version/);
  expect(() => readHeader(data, { model: 'toy', version: 1 }, commonHeader)).toThrow(
    /newer version/,
  );
  expect(() => readHeader(data, { model: 'bkt', version: 2 }, commonHeader)).toThrow(/"toy" model/);
});

test('a write that fails leaves the old file and nothing else', async () => {
  const folder = scratchFolder();
  const path = join(folder, 'table.csv');
  await writeFileAtomically(path, 'old');
  function* failing() {
    yield 'half';
    throw new Error('stopped');
  }
  await expect(writeFileAtomically(path, failing())).rejects.toThrow('stopped');
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['table.csv'], 'old']);
});

test('a missing file is named', async () => {
  await expect(readModelFile('absent.model')).rejects.toThrow(
    /absent\.model: There is no such file/,
  );
});
