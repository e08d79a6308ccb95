import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvLine, logFromObjects, writeTable } from '@knowtrace/loaders';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support.js';
import { linesOf, load } from './support.js';

const text = fc.string({ unit: fc.constantFrom(...'ab0 ,;"\'\\\t\n=-@é😀'), maxLength: 4 });
const number = fc.oneof(
  fc.double(),
  fc.integer(),
  fc.integer({ min: -2e9, max: 2e9 }).map((n) => n / 1e4),
  fc.integer({ min: -300, max: 300 }).map((n) => n / 1e4),
);

test('a written table has the lines that csvLine and JSON.stringify give', async () => {
  const cell = fc.oneof(text, number, fc.constantFrom(true, undefined, 'x'.repeat(60)));
  const rows = fc.sample(fc.tuple(cell, cell), { seed: 1, numRuns: 20_000 });
  const written = async (name) => {
    const file = join(scratchFolder(), name);
    await writeTable(file, ['a', 'b'], rows);
    return readFileSync(file, 'utf8');
  };
  expect(await written('t.csv')).toBe(`a,b\n${rows.map((row) => csvLine(row)).join('')}`);
  expect(await written('t.jsonl')).toBe(
    rows.map(([a = null, b = null]) => `${JSON.stringify({ a, b })}\n`).join(''),
  );
});

test('JSON lines of one shape give what their parsed objects give', async () => {
  const id = fc.oneof(
    text.map((one) => JSON.stringify(one)),
    fc.constantFrom('7', '7.0', '70', '7.50', '-0', '-7', '0.0', '1e2', 'true', 'null', '["a"]'),
  );
  const score = fc.constantFrom('1', '1.0', '0.250', '25e-2', 'null', 'false', '"50%"');
  const line = fc
    .tuple(id, id, score, fc.constantFrom('', '', '', ' ', '\r'))
    .map(([a, b, c, end]) => `{"learner": ${a}, "item": ${b}, "score": ${c}}${end}`);
  const lines = fc.sample(line, { seed: 1, numRuns: 3000 });
  const { log, report } = await logFromObjects(lines.map((one) => JSON.parse(one)));
  expect(await load(lines, {}, 'a.jsonl')).toMatchObject({
    lines: linesOf(log),
    dropped: report.dropped,
  });
});

test.each(['01', '1.', '-', 'nul', '"a\tb"', '"a', '1}'])(
  'the value %s is no JSON, also in a line of the usual shape',
  async (value) => {
    const lines = [1, 2, value].map((item) => `{"learner":"a","score":1,"item":${item}}`);
    await expect(load(lines, {}, 'a.jsonl')).rejects.toThrow('line 3: This is not valid JSON');
  },
);

test('ids that differ in one byte stay apart, at any length and across chunks', async () => {
  const ids = [];
  for (let length = 1; length < 150; length++) {
    for (let at = 0; at <= length; at++) ids.push(`${'a'.repeat(at)}b`.padEnd(length, 'a'));
  }
  const distinct = [...new Set(ids)];
  const rows = [...distinct, ...distinct].map((id, i) => `${i % 3 ? id : `"${id}"`},q,1\r`);
  const { log } = await load(['learner,item,score', ...rows]);
  expect(log.learners).toEqual(distinct);
  expect(log.offsets.every((offset, l) => offset === 2 * l)).toBe(true);
});
