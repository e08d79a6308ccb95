import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  csvLine,
  LIMITS,
  loadLog,
  logFromObjects,
  logToArquero,
  writeLog,
} from '@knowtrace/loaders';
import { from } from 'arquero';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support.js';
import { fileOf, folderOf, linesOf, load, loadPath, xlsxOf, zipOf } from './support.js';

const HEADER = 'learner,item,score';

test('several files make one log, and a folder tells what it passed over', async () => {
  const folder = folderOf({
    'a.csv': `${HEADER}\n007,p,1`,
    'b.csv.gz': gzipSync(`${HEADER},hints\n007,q,0,2`),
    'c.jsonl': '{"learner":"007","item":"r","score":true}',
    'roster.csv': 'student,height,weight\n007,1,1',
    'readme.pdf': 'no table',
  });
  const roster = join(folder, 'roster.csv');
  expect(await loadPath(folder)).toMatchObject({
    lines: ['007|p||1|1|', '007|q||0|1|2', '007|r||1|1|'],
    skipped: [roster],
  });
  await expect(loadPath([join(folder, 'a.csv'), fileOf('x,y\n1,2')])).rejects.toThrow('data.csv');
});

test('a workbook gives the sheets that hold answers', async () => {
  const header = ['learner', 'item', 'score', 'time'];
  const book = xlsxOf({
    About: [['Exported today']],
    Spring: [header, ['007', 'p', 0.5, new Date('2024-03-14T11:30:07Z')]],
    Autumn: [header, [8, 'q', 1, new Date('2024-10-01T09:10:00Z')]],
  });
  expect((await load(book, {}, 'b.xlsx')).lines).toEqual([
    '007|p||0.5|1|2024-03-14T11:30:07Z',
    '8|q||1|1|2024-10-01T09:10:00Z',
  ]);
  expect((await load(book, { sheet: 'Autumn' }, 'b.xlsx')).log.learners).toEqual(['8']);
  await expect(load(book, { sheet: 'Fall' }, 'b.xlsx')).rejects.toThrow('About, Spring, Autumn');
});

test('JSON Lines keeps long ids, late keys and line numbers', async () => {
  const lines = Array.from(
    { length: 20_000 },
    () => '{"learner":9007199254740993,"item":"q","score":1}',
  );
  lines.push('{"learner":9007199254740992,"item":"q","score":1,"hints":2,"duration":NaN}');
  const { log } = await load(lines, {}, 'a.jsonl');
  expect(log.learners).toEqual(['9007199254740993', '9007199254740992']);
  expect([...log.behaviour.hints.slice(-2)]).toEqual([Number.NaN, 2]);
  await expect(load([...lines, '{"learner":'], {}, 'a.jsonl')).rejects.toThrow('line 20002');
});

test('objects and arquero tables go in and out', async () => {
  const rows = [
    { user: '007', skills: ['a', 'b'], correct: true, date: new Date(0) },
    { user: 'b', skills: ['a'], correct: false, date: null },
  ];
  const { log } = await logFromObjects(rows);
  expect(linesOf(log)).toEqual(['007||a;b|1|1|1970-01-01', 'b||a|0|1|']);
  expect((await logFromObjects(from(rows))).log).toEqual(log);
  const table = await logToArquero(log);
  expect(table.array('learner')).toEqual(['007', 'b']);
  expect((await logFromObjects(table)).log).toEqual(log);
});

test('Parquet is written in several row groups', async () => {
  const { log } = await load([
    HEADER,
    ...Array.from({ length: 100_001 }, (_, i) => `u${i >> 9},q${i % 7},${i % 2}`),
  ]);
  const file = join(scratchFolder(), 'a.parquet');
  await writeLog(file, log);
  expect((await loadPath(file)).lines.join()).toBe(linesOf(log).join());
}, 30_000);

test('pyKT and pyBKT get the layouts that they read', async () => {
  const { log } = await load(['learner,item,concept,score', 'DNA,"q,1",a_b;c,0.5', 'DNA,=2,,0.4']);
  const file = join(scratchFolder(), 'data.txt');
  const written = {
    pykt: 'D%4EA,2\nq%2C1,%3D2\na%5Fb_c,%00\n1,0\nNA\nNA\n',
    pybkt: `order_id,user_id,problem_id,skill_name,correct\n1,DNA,"q,1",a_b,1\n1,DNA,"q,1",c,1\n2,DNA,'=2,,0\n`,
  };
  for (const [format, text] of Object.entries(written)) {
    await writeLog(file, log, { format });
    expect(readFileSync(file, 'utf8')).toBe(text);
    expect((await loadPath(file)).lines).toEqual(['DNA|q,1|a_b;c|1|1', 'DNA|=2||0|1']);
  }
});

test('no text runs as a formula, and numbers stay numbers', () => {
  expect(csvLine(['=1+1', '+a', '-1', '@b', "'=c", '\t=d', -1, Number.NaN, true])).toBe(
    `'=1+1,'+a,'-1,'@b,''=c,"'\t=d",-1,,true\n`,
  );
});

test.each([
  ['a row', () => `${HEADER}\n"${'x\n'.repeat(LIMITS.rowBytes * 0.6)}`, 'a.csv', /line 2.*16 MB/],
  ['columns', () => `${HEADER}${',x'.repeat(LIMITS.columns)}`, 'a.csv', /20000 columns/],
  ['cells', () => `${HEADER}\na${','.repeat(3 * LIMITS.cellsInRow)}`, 'a.csv', /cells at most/],
  ['nesting', () => `${'{"a":'.repeat(100)}1${'}'.repeat(100)}`, 'a.jsonl', /nested 32 deep/],
  [
    'a sheet',
    () => xlsxOf({ S: [['a']] }, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    'a.xlsx',
    /stray cells/,
  ],
  [
    'gzip',
    () => Buffer.concat(Array(160).fill(gzipSync(`${' '.repeat(2 ** 20)}\n`))),
    'a.csv.gz',
    /unpacks to more/,
  ],
  [
    'zip',
    () => {
      const zip = Buffer.from(zipOf({ 'a.csv': HEADER }));
      zip.writeUInt32LE(2 ** 31, zip.indexOf('PK\x01\x02') + 24);
      return zip;
    },
    'a.zip',
    /unpacks to more/,
  ],
])(
  'the limit on %s holds',
  (_, content, name, message) => expect(load(content(), {}, name)).rejects.toThrow(message),
  30_000,
);

test('a large file reports how much of it is read', async () => {
  const seen = [];
  await loadLog(fileOf(`${HEADER}\n${`${'a'.repeat(1000)},p,1\n`.repeat(2500)}`), {
    onProgress: (progress) => seen.push(progress),
  });
  expect(seen.at(-1)).toMatchObject({ done: 2, total: 3 });
});

test.each(['DD.MM.YYYY', 'yyyymmdd', 'yyyy-mm-ddThh:mm:ss'])(
  'a cell in the format %s is a date, and a duration may pass a day',
  async (format) => {
    const twentyFiveHours = new Date('1899-12-31T01:00:00Z');
    const rows = [
      ['learner', 'item', 'score', 'time', 'duration'],
      ['a', 'p', 1, new Date('2024-03-04T10:00:00Z'), twentyFiveHours],
    ];
    const { lines } = await load(xlsxOf({ S: rows }, '', format), {}, 'b.xlsx');
    expect(lines).toEqual(['a|p||1|1|2024-03-04T10:00Z|90000']);
  },
);
