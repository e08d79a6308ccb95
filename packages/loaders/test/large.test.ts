import { join } from 'node:path';
import { loadLog } from '@knowtrace/loaders';
import { expect, test } from 'vitest';
import { fileOf, folderOf, loadPath } from './support.js';

// A file of 32 MB or more is split on a thread. Each row here takes two lines and 4 KB.
const ROWS = 8500;
const REMARK = `"${'x'.repeat(2000)}\r\n${'y'.repeat(2000)}"`;

function largeTable(learnerOf, last = '') {
  const rows = Array.from(
    { length: ROWS },
    (_, i) => `${learnerOf(i)},"q""${i % 7}",é${i % 3},${REMARK},${i === 8000 ? '' : i % 2}\r\n`,
  );
  return Buffer.from(`learner,item,concept,remark,score\r\n${rows.join('')}${last}`, 'latin1');
}

test('large files give every answer, with lines and progress', async () => {
  const learners = [(i) => `a${Math.floor(i / 10)}`, (i) => `b${Math.floor(i / 17)}`];
  const folder = folderOf({ '1.csv': largeTable(learners[0]), '2.csv': largeTable(learners[1]) });
  const [dropped, progress] = [[], []];
  const { lines } = await loadPath(folder, {
    onDrop: ({ file, line }) => dropped.push([file, line]),
    onProgress: ({ done }) => progress.push(done),
  });
  const expected = learners.flatMap((learnerOf) =>
    Array.from(
      { length: ROWS },
      (_, i) => `${learnerOf(i)}|q"${i % 7}|é${i % 3}|${i % 2}|1`,
    ).toSpliced(8000, 1),
  );
  expect(lines).toEqual(expected);
  expect(dropped).toEqual(['1.csv', '2.csv'].map((name) => [join(folder, name), 16_002]));
  expect(progress.at(-1)).toBe(65);
});

test.each([
  ['a,"q,c,r,1', ': A quote (") in this row is never closed'],
  ['a,q,c,r,many', ', column "score": "many" is not a number'],
])('a fault at the end of a large file has its line: %s', async (last, message) => {
  const file = fileOf(largeTable(String, last));
  await expect(loadLog(file)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(`${file}, line ${2 * ROWS + 2}${message}`),
  });
});
