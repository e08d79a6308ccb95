import { join } from 'node:path';
import { logFromAnswers, seededRandom, splitLearners } from '@knowtrace/core';
import { loadLog, writeLog, writeTable } from '@knowtrace/loaders';
import { expect, test } from 'vitest';
import { folderOf, loadPath } from './support.js';

const SOURCES = {
  'a table': ['user_id,problem_id,correct', 'a,p,1', 'b,p,0', 'a,q,0', 'c,q,1', 'c,q,'],
  'rows that are merged': ['user,item,skill,correct', 'a,p,x,1', 'a,p,y,1', 'b,p,x,0', 'c,q,x,1'],
  'a gradebook': ['Name,Essay (10),Quiz (5)', 'Ann,7,2', 'Ben,5,1', 'Cy,9,4'],
  'an own table': [
    'learner,item,concept,score,max_score,time',
    'a,p,x,1,3,2024-01-02 10:00:01',
    'b,p,x,2,3,2024-01-02 10:00:02',
    'c,p,x,2,3,',
  ],
};
const SYNTHETIC = logFromAnswers([{ learner: 'synthetic-1', item: 'p', concepts: [], grade: 1 }]);
const PREDICTIONS = ['learner', 'position', 'item', 'grade', 'expected', 'p_pass'];

test.each(Object.keys(SOURCES))('outputs beside %s do not change its answers', async (name) => {
  const folder = folderOf({ 'source.csv': SOURCES[name] });
  const { log, lines } = await loadPath(folder);
  const outputs = [
    () => writeTable(join(folder, 'predictions.csv'), PREDICTIONS, [['a', 0, 'p', 1, 0.5, 0.5]]),
    () =>
      writeTable(join(folder, 'risk.csv'), ['learner', 'risk', 'flagged', 'reasons'], [['a', 1]]),
    () => writeLog(join(folder, 'fake.csv.gz'), SYNTHETIC),
    () => writeLog(join(folder, 'copy.parquet'), log),
    async () => {
      const { kept, held } = splitLearners(log, 0.34, seededRandom(1));
      await writeLog(join(folder, 'parts/train.csv'), kept);
      await writeLog(join(folder, 'parts/test.jsonl'), held);
    },
  ];
  for (const write of outputs) {
    await write();
    const again = await loadPath(folder);
    expect(again.lines.toSorted()).toEqual(lines.toSorted());
    expect(again.duplicates).toBe(0);
  }
  expect((await loadPath(folder)).notes.join()).toMatch(/fake\.csv\.gz, as it is synthetic/);
  expect((await loadPath(join(folder, 'parts'))).lines.toSorted()).toEqual(lines.toSorted());
});

test('a synthetic table is read if it is named, or alone in its folder', async () => {
  const [real, released] = [folderOf({ 'a.csv': SOURCES['a table'] }), folderOf({})];
  for (const folder of [real, released]) await writeLog(join(folder, 'fake.csv'), SYNTHETIC);
  const all = ['a', 'b', 'c', 'synthetic-1'];
  expect((await loadLog(released)).log.learners).toEqual(['synthetic-1']);
  expect((await loadLog([join(real, 'a.csv'), released])).log.learners).toEqual(all);
  expect((await loadLog([real, join(real, 'fake.csv')])).log.learners).toEqual(all);
});

test('weeks of one class are all read, and their join is not', async () => {
  const header = 'learner,item,concept,score,max_score';
  const folder = folderOf({
    'week1.csv': [header, 'a,,x,1,1', 'a,,x,0,1', 'b,,x,0,1', 'b,,x,,1'],
    'week2.csv': [header, 'a,,x,1,1', 'b,,x,0,1'],
  });
  const { log, lines } = await loadPath(folder);
  expect(lines).toHaveLength(5);
  await writeLog(join(folder, 'all.csv'), log);
  const dropped = [];
  expect((await loadPath(folder, { onDrop: (row) => dropped.push(row.line) })).lines).toEqual(
    lines,
  );
  expect(dropped).toEqual([5]);
});

test('a folder of results is refused', async () => {
  const folder = folderOf({ 'p.csv': [PREDICTIONS.join(), 'a,0,p,1,0.5,0.5'] });
  await expect(loadLog(folder)).rejects.toThrow('only results');
});
