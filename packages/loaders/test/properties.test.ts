import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInputError, logFromAnswers } from '@knowtrace/core';
import { loadLog, writeLog } from '@knowtrace/loaders';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support.js';
import { load, xlsxOf, zipOf } from './support.js';

/** Each Parquet file starts a thread. */
const runs = (file, usual) => (file.endsWith('parquet') ? usual / 4 : usual);

const name = fc.string({
  unit: fc.constantFrom(...'ab07 ,;|"\'\\\t\r\n=+-@_%é字😀'),
  minLength: 1,
  maxLength: 11,
});
const concept = name.map((text) => text.trim()).filter(Boolean);
const answer = fc.record({
  learner: name,
  item: name,
  concepts: fc.uniqueArray(concept, { maxLength: 3 }),
  share: fc.double({ min: 0, max: 1, noNaN: true }),
  maxScore: fc.constantFrom(1, 3, 7.5, 100),
  gap: fc.integer({ min: 1, max: 1e9 }),
  duration: fc.option(fc.float({ min: 0, max: 1e6, noNaN: true }), { nil: undefined }),
});
const logs = fc
  .tuple(fc.array(answer, { minLength: 1 }), fc.constantFrom('date', 'number'))
  .map(([answers, kind]) => {
    let time = -1e9;
    const timed = answers.map(({ share, gap, ...rest }) => {
      time += gap;
      return {
        ...rest,
        grade: (share * rest.maxScore) / rest.maxScore,
        time: kind === 'date' ? time : time / 8,
      };
    });
    const log = logFromAnswers(timed, kind);
    return log.maxScore.every((max) => max === 1) ? { ...log, maxScore: undefined } : log;
  });

test.each(['csv', 'tsv', 'csv.gz', 'jsonl', 'parquet'])(
  'writing .%s and reading it changes nothing',
  async (extension) => {
    const file = join(scratchFolder(), `log.${extension}`);
    const property = fc.asyncProperty(logs, async (log) => {
      await writeLog(file, log);
      expect((await loadLog(file)).log).toEqual(log);
    });
    await fc.assert(property, { seed: 1, numRuns: runs(extension, 60) });
  },
  60_000,
);

const TABLE = [
  'learner,item,concept,score,time',
  'a,"q,1",x;y,1,2024-01-02 03:04:05',
  'b,q2,x,0.5,13/01/2024',
];
const FIXED = {
  'log.zip': zipOf({ 'a.csv': TABLE.join('\n') }),
  'log.xlsx': xlsxOf({
    S: [
      ['learner', 'item', 'score', 'time'],
      ['a', 'q', 1, new Date(0)],
    ],
  }),
  'wide.csv': 'Name,A (10),B /5\nAnn,7,"2,5"\nBen,50%,1\n',
  'sequences.txt': 'u,2\n1,2\na_b,a\n0,1\n1000,2000\nNA\n',
};

test.each(['log.csv', 'log.csv.gz', 'log.jsonl', 'log.parquet', ...Object.keys(FIXED)])(
  'a damaged %s loads, or gives an error of ours',
  async (fileName) => {
    const file = join(scratchFolder(), fileName);
    if (FIXED[fileName]) writeFileSync(file, FIXED[fileName]);
    else await writeLog(file, (await load(TABLE)).log);
    const whole = readFileSync(file);
    const at = fc.nat(whole.length - 1);
    const changes = fc.array(fc.tuple(at, fc.nat(255)), { maxLength: 4 });
    const property = fc.asyncProperty(changes, fc.option(at, { freq: 2 }), async (bytes, cut) => {
      const damaged = Buffer.from(whole);
      for (const [position, byte] of bytes) damaged[position] = byte;
      writeFileSync(file, damaged.subarray(0, cut ?? whole.length));
      const outcome = await loadLog(file).catch((error) => error);
      if (outcome instanceof Error) expect(isInputError(outcome), outcome.stack).toBe(true);
      else expect(outcome.log.grade.every((grade) => grade >= 0 && grade <= 1)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: runs(fileName, 120) });
  },
  60_000,
);

test.each([10, 2 ** 30])(
  "a size of %i in a workbook's entry, against its directory, is not believed",
  async (size) => {
    const damaged = Buffer.from(FIXED['log.xlsx']);
    // The first entry's unpacked size.
    damaged.writeUInt32LE(size, 22);
    const file = join(scratchFolder(), 'log.xlsx');
    writeFileSync(file, damaged);
    expect((await loadLog(file)).log.learners).toEqual(['a']);
  },
);
