import { formatTime, parseTime, readRecords, summariseLog } from '@knowtrace/loaders';
import { describe, expect, test } from 'vitest';
import { fileOf, load } from './support.js';

const CLEAN = ['learner,item,concept,score,max_score', '007,q1,Brüche €,1.5,2', 'b,q2,a\\;b;c,1,2'];
const ANSWERS = ['007|q1|Brüche €|1.5|2', 'b|q2|a\\;b;c|1|2'];
const text = CLEAN.join('\n');

describe('a table as people save it', () => {
  test.each([
    ['as it is', text],
    ['with a byte-order mark and CR LF', `\uFEFF${CLEAN.join('\r\n')}\r\n`],
    ['with CR alone', CLEAN.join('\r')],
    ['in Windows-1252', Buffer.from(text.replace('€', '\x80'), 'latin1')],
    ['in UTF-16 with tabs', Buffer.from(`\uFEFF${text.replaceAll(',', '\t')}`, 'utf16le')],
    [
      'under a title, with empty rows',
      `Grades, spring\n\n${CLEAN.join('\n,,,,\n')}\nExported today`,
    ],
    ['with spaces and a last separator', CLEAN.map((line) => `${line.replaceAll(',', ' , ')},`)],
    [
      'with other names, reordered',
      ['Max Score,Points,Skill,Question,User ID', '2,1.5,Brüche €,q1,007', '2,1,a\\;b;c,q2,b'],
    ],
    [
      'with decimal commas',
      ['learner;item;concept;score;max_score', '007;q1;Brüche €;1,5;2', 'b;q2;"a\\;b;c";1;2'],
    ],
    ['joined end to end', [CLEAN[0], CLEAN[1], CLEAN[0], CLEAN[2]]],
  ])('%s', async (_, content) => {
    expect((await load(content)).lines).toEqual(ANSWERS);
  });

  test('reads percent signs, truth values and fractions', async () => {
    const { log } = await load([
      'learner,item,score',
      'a,q,85%',
      'a,q,TRUE',
      'a,q,no',
      'a,q,7/10',
      'a,q,85%',
    ]);
    expect([...log.grade]).toEqual([0.85, 1, 0, 0.7, 0.85]);
  });

  test('keeps ids as text, and takes both spellings of an accent for one', async () => {
    const ids = ['007', '7', '1e3', '__proto__', 'NA', '" a "', '"Big" idea', 'é', 'e\u0301'];
    const { log } = await load(['learner,item,score', ...ids.map((id) => `${id},q,1`)]);
    expect(log.learners).toEqual(['007', '7', '1e3', '__proto__', 'NA', ' a ', '"Big" idea', 'é']);
  });

  test('takes a map, a maximum, an encoding and columns to keep', async () => {
    const file = Buffer.from('Nr;Aufgabe;Punkte;Ort\n\xc0;q;5;Ulm', 'latin1');
    const map = { learner: 'Nr', item: 'Aufgabe', score: 'Punkte' };
    const { lines } = await load(file, {
      map,
      maxScore: 20,
      keep: ['Ort'],
      encoding: 'windows-1251',
    });
    expect(lines).toEqual(['А|q||5|20|Ulm']);
  });

  test('reads rows that span chunks and lines', async () => {
    const note = `"${'say ""hi""\r\n'.repeat(50)}"`;
    const rows = Array.from({ length: 4000 }, (_, i) => `u${i},${note},q,1`);
    const content = ['learner,note,item,score', ...rows].join('\r\n');
    expect((await load(content)).log.learners).toHaveLength(4000);
    await expect(load(`${content}\r\nz,,q,x`)).rejects.toThrow(
      `line ${2 + 4000 * 51}, column "score"`,
    );
  });
});

describe('times', () => {
  const timed = (...times) => [
    'learner,item,score,time',
    ...times.map((time, i) => `a,q${i},1,"${time}"`),
  ];

  test.each([
    '2024-01-31T14:05:00Z',
    '2024-01-31 14:05:00.0',
    '2024-01-31T16:05+02:00',
    '2024/1/31 14:05',
    '31.01.2024 14:05',
    '1/31/24 2:05 PM',
    '31 January 2024  2:05 PM',
    'Wed, Jan 31st, 2024 14:05 UTC',
  ])('%s', async (spelling) => {
    const expected = Date.UTC(2024, 0, 31, 14, 5);
    expect([...(await load(timed(spelling, spelling))).log.time]).toEqual([expected, expected]);
    expect(parseTime(spelling)).toEqual({ value: expected, kind: 'date' });
  });

  test('a later row or an option tells the day from the month', async () => {
    const first = async (...args) => formatTime((await load(...args)).log.time[0], 'date');
    expect(await first(timed('01/02/2024', '13/12/2024'))).toBe('2024-02-01');
    expect(await first(timed('01/02/2024', '12/13/2024'))).toBe('2024-01-02');
    expect(await first(timed('01/02/2024'), { dates: 'month-first' })).toBe('2024-01-02');
    await expect(load(timed('01/02/2024'))).rejects.toThrow(/line 2.*--dates day-first/);
    expect(() => parseTime('01/02/2024')).toThrow('2024-02-01 or 2024-01-02');
  });

  test('order answers, with ties in file order', async () => {
    const { lines } = await load(timed(10, 9.5, -1, 9.5));
    expect(lines.map((line) => line.split('|')[1])).toEqual(['q2', 'q1', 'q3', 'q0']);
  });

  test.each([
    [['2024-02-28', '2024-02-30'], 'is not a time'],
    [['2024-02-28', '17'], 'Use one kind'],
    [['13/01/2024', '01/13/2024'], 'does not fit the other dates'],
  ])('%j is refused', (times, message) => expect(load(timed(...times))).rejects.toThrow(message));
});

describe('noise', () => {
  test('every dropped row has a reason and a line', async () => {
    const seen = [];
    const rows = ['a,q,1,2', 'a,q,,2', 'a,q,NA,2', ',q,1,2', 'a,,1,2', 'a,q,3,2', 'a,q,0,0'];
    const { dropped, lines } = await load(['learner,item,score,max_score', ...rows], {
      onDrop: ({ line }) => seen.push(line),
    });
    expect(lines).toEqual(['a|q||1|2']);
    expect(seen).toEqual([3, 4, 5, 6, 7, 8]);
    expect(dropped).toEqual({
      'no score': 2,
      'no learner': 1,
      'no item or concept': 1,
      'score out of range': 1,
      'maximum not above 0': 1,
    });
  });

  test('duplicates go, the rows of one answer are merged, and retries stay', async () => {
    const { lines, dropped, merged } = await load([
      'learner,item,concept,score,time',
      'a,q,x,0,2024-01-01 10:00:00',
      'a,q,x,0,2024-01-01 10:00:09',
      'b,q,x,0,2024-01-01 10:00:00',
      'a,q,y,0,2024-01-01 10:00:00',
      'a,q,x,0,2024-01-01 10:00:00',
    ]);
    expect(lines.map((line) => line.slice(0, 8))).toEqual(['a|q|x;y|', 'a|q|x|0|', 'b|q|x|0|']);
    expect([dropped, merged]).toEqual([{ duplicate: 1 }, 1]);
  });

  test('rows that differ in a kept column are no duplicates', async () => {
    const rows = ['learner,item,score,time,id', 'a,q,1,1700000000,x', 'a,q,1,1700000000,y'];
    expect((await load(rows)).lines).toHaveLength(1);
    expect((await load(rows, { keep: ['id'] })).lines).toHaveLength(2);
  });

  test.each(['2024-01-01', '2024-01-01 10:30', '3'])(
    'equal rows at %s may be retries',
    async (time) => {
      const { lines, duplicates } = await load([
        'learner,item,score,time',
        `a,q,0,${time}`,
        `a,q,0,${time}`,
      ]);
      expect([lines.length, duplicates]).toEqual([2, 1]);
    },
  );

  test.each([
    [
      'learner,item,score\na,q,1\na,q,abc',
      /data.csv, line 3, column "score": "abc" is not a number/,
    ],
    ['learner,item,score\na,q,85', /line 2.*--max-score/],
    ['learner,item,score,max_score\na,q,85,10', /Check the maximum/],
    ['learner,item,score,max_score\na,q,"1,234",2000', /1234 or 1.234. Add --decimal/],
    ['learner,item,score\na,q,0,5', /4 cells and the header has 3/],
    ['learner,item,score\na,q,1\nb,q', /line 3.*cut short/],
    ['learner,item,score\na,"q,1\nb,q,1', /line 2.*never closed/],
    ['learner,item,score\na,"q,1\nb,"q",1', /line 2.*never closed/],
    ['learner,item,score,score\na,q,1,0', /Two columns/],
    ['Matrikelnummer,item,score\na,q,1', /Matrikelnummer, item, score.*--map learner=COLUMN/],
    ['learner,item,score', /no answers/],
    ['', /empty/],
  ])('%j is refused', (content, message) => expect(load(content)).rejects.toThrow(message));
});

test('the summary agrees with values worked by hand', async () => {
  const { log } = await load(['learner,item,score', 'a,p,0', 'a,q,0.3', 'a,q,0.7', 'b,q,1']);
  expect(summariseLog(log)).toMatchObject({
    learners: 2,
    items: 2,
    concepts: 0,
    interactions: 4,
    grades: { mean: 0.5, median: 0.5, sd: expect.closeTo(Math.sqrt(0.58 / 3), 12) },
    histogram: [1, 0, 0, 1, 0, 0, 0, 1, 0, 1],
  });
});

test('a side table gives text, numbers and truth values with their lines', async () => {
  const file = fileOf(['Labels', 'Learner;Label;weight', '007;yes;0,5', '', 'b;2;']);
  const [a, b] = await readRecords(file, {
    required: ['learner', 'label'],
    optional: ['weight', 'link'],
  });
  expect(a.values).toEqual({ learner: '007', label: 'yes', weight: '0,5', link: '' });
  expect([a.line, a.truth('label'), a.number('weight'), b.number('weight')]).toEqual([
    3,
    true,
    0.5,
    undefined,
  ]);
  expect(() => b.truth('label')).toThrow('line 5, column "label"');
  await expect(readRecords(file, { required: ['item'] })).rejects.toThrow('Learner, Label, weight');
});
