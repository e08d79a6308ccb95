import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { knowtrace, knowtraceJson, scratchFolder } from '../../../test/support.js';

const input = 'Nr,item,Punkte\n007,p,5\n007,q,\nb,p,10\nc,p,0\nd,q,5\n';
const flags = ['--map', 'learner=Nr,score=Punkte', '--max-score', '10'];

test('inspect reads standard input, and lists what it dropped', () => {
  const dropped = join(scratchFolder(), 'dropped.csv');
  expect(knowtraceJson(['inspect', '-', ...flags, '--dropped', dropped], { input })).toMatchObject({
    learners: 4,
    items: 2,
    concepts: 0,
    interactions: 4,
    grades: { mean: 0.5, median: 0.5 },
    dropped: { 'no score': 1 },
  });
  expect(readFileSync(dropped, 'utf8')).toBe(
    'file,line,column,reason\nstandard input,3,Punkte,no score\n',
  );
  expect(knowtrace(['inspect', '-', ...flags], { input }).stdout).toMatch(
    /learner +Nr.*50–60% +2 /s,
  );
});

test('convert writes the own table, and notes dropped rows', () => {
  const out = join(scratchFolder(), 'own.csv');
  expect(knowtrace(['convert', '-', ...flags, '--out', out], { input }).stderr).toContain(
    '1 (no score)',
  );
  expect(readFileSync(out, 'utf8')).toBe(
    'learner,item,concept,score,max_score\n007,p,,5,10\nb,p,,10,10\nc,p,,0,10\nd,q,,5,10\n',
  );
});

test('split puts each learner on one side', () => {
  const out = scratchFolder();
  knowtraceJson(['split', '-', ...flags, '--test', '0.25', '--out', out], { input });
  const [train, held] = ['train.csv', 'test.csv'].map((name) =>
    readFileSync(join(out, name), 'utf8').trim().split('\n').slice(1),
  );
  expect(held).toHaveLength(1);
  expect([...train, ...held].map((line) => line.split(',')[0]).sort()).toEqual([
    '007',
    'b',
    'c',
    'd',
  ]);
});

test('bad input exits with 2, names the flag to type, and writes nothing', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'in.csv'), input);
  const { status, stderr } = knowtrace(['convert', 'in.csv', '--out', 'out.csv'], { cwd: folder });
  expect([status, existsSync(join(folder, 'out.csv'))]).toEqual([2, false]);
  expect(stderr).toMatch(/in.csv, line 1.*Nr, item, Punkte.*--map learner=COLUMN/);
});

test.each([
  ['convert', '--out', 'train.csv'],
  ['split', '--out', '.'],
  ['inspect', '--dropped', 'train.csv'],
])('%s does not write over its input', (command, ...out) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'train.csv'), input);
  const { status, stderr } = knowtrace([command, 'train.csv', ...flags, ...out], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining(`Give ${out[0]} another name`)]);
  expect(readFileSync(join(cwd, 'train.csv'), 'utf8')).toBe(input);
});

test('no output replaces the data, also where that lies in a folder', () => {
  const cwd = scratchFolder();
  const table = 'learner,item,score\na,p,1\nb,p,0\nc,p,1\nd,p,1\ne,p,0\n';
  writeFileSync(join(cwd, 'train.csv'), table);
  for (const line of [
    'synth train.csv --out ./train.csv',
    'split . --out .',
    'convert . --out train.csv',
  ]) {
    const { status, stderr } = knowtrace(line.split(' '), { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining('would be lost')]);
  }
  expect(readFileSync(join(cwd, 'train.csv'), 'utf8')).toBe(table);
});
