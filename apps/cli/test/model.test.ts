import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DEFAULT_MODEL, modelNames } from '@knowtrace/models';
import { expect, test } from 'vitest';
import { knowtrace, knowtraceJson, scratchFolder } from '../../../test/support.js';

const ANSWERS = `learner,item,concept,score,template
007,q1,a,1,x
007,q2,a,0,y
007,q1,a,1,x
8,q1,a,0,x
8,q3,b,1,y
`;
const RATES =
  'concept,prior,learn,forget,guess,slip\na,0.5,0.2,0,0.25,0.25\nb,0.1,0.2,0,0.25,0.25\n';

/** A folder with these files, and the command run inside it. */
function workspace(files = {}) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries({ 'answers.csv': ANSWERS, ...files })) {
    writeFileSync(join(cwd, name), text);
  }
  return {
    json: (line, ...more) => knowtraceJson([...line.split(' '), ...more], { cwd }),
    run: (line, ...more) => knowtrace([...line.split(' '), ...more], { cwd }),
    has: (name) => existsSync(join(cwd, name)),
    table: (name) =>
      readFileSync(join(cwd, name), 'utf8')
        .trim()
        .split('\n')
        .map((line) => line.split(',')),
  };
}

test('train, predict, evaluate and mastery give the values worked by hand', () => {
  const { json, table } = workspace({ 'rates.csv': RATES });
  expect(json('train answers.csv --model bkt --parameters rates.csv --out m')).toMatchObject({
    model: 'bkt',
    learners: 2,
    interactions: 5,
  });

  json('predict m answers.csv --out p.csv');
  const [header, ...rows] = table('p.csv');
  const third = 0.25 + (0.5 * 4.6) / 7;
  expect(header).toEqual(['learner', 'position', 'item', 'grade', 'expected', 'p_pass']);
  expect(rows.map((row) => row.slice(0, 4).join())).toEqual([
    '007,0,q1,1',
    '007,1,q2,0',
    '007,2,q1,1',
    '8,0,q1,0',
    '8,1,q3,1',
  ]);
  expect(rows.map((row) => Number(row[5]))).toEqual(
    [0.5, 0.65, third, 0.5, 0.3].map((p) => expect.closeTo(p, 9)),
  );

  expect(json('evaluate m answers.csv')).toMatchObject({
    scored: 3,
    mae: expect.closeTo((0.65 + 1 - third + 0.7) / 3, 9),
    acc: 1 / 3,
    mcc: -0.5,
    f1: 0.5,
    auc: 0,
    protocol: expect.stringContaining('first answer is not scored'),
  });

  expect(json('mastery m answers.csv --threshold 0.85 --out m.csv')).toMatchObject({
    rows: 3,
    mastered: 1,
  });
  expect(table('m.csv')[1]).toEqual(['007', 'a', '3', expect.stringMatching(/^0\.88/), '1']);
});

test('rates by a column are written out and read back to the same model', () => {
  const { json, table, run } = workspace();
  json('train answers.csv --model bkt --set guess-by=template --out m');
  json('parameters m --out rates.csv');
  expect(table('rates.csv').map((row) => row.slice(0, 2).join())).toContain('a,x');
  expect(run('train answers.csv --model bkt --parameters rates.csv --out n').stderr).toMatch(
    /guessBy/,
  );
  json('train answers.csv --model bkt --set guessBy=template --parameters rates.csv --out n');
  json('predict m answers.csv --out m.csv');
  json('predict n answers.csv --out n.csv');
  expect(table('n.csv')).toEqual(table('m.csv'));
});

test("pyBKT's table of parameters is read", () => {
  const { json } = workspace({
    'py.csv':
      "skill,param,class,value\na,prior,default,0.7\na,learns,Default,0.3\na,learns,['q2'] ['q1'],0.4\n",
  });
  json('train answers.csv --model bkt --set pairs=true --parameters py.csv --out m');
  expect(json('parameters m').parameters.slice(0, 2)).toMatchObject([
    { concept: 'a', prior: 0.7, learn: 0.3, forget: 0 },
    { concept: 'a', class: 'q1;q2', learn: 0.4 },
  ]);
});

test.each([
  ['--model bkt --hidden 8', /bkt has no setting "hidden"/],
  ['--model bkt --set restarts=0', /"restarts" is not valid/],
  ['--model bkt --set guessBy=school', /school/],
  ['--model bkt --parameters bad.csv', /bad\.csv, line 3, column "slip".*from 0 to 1/],
  ['--model bkt --parameters twice.csv', /line 3.*given twice/],
  ['--model bkt --out ./answers.csv', /is an input/],
  ['--model bk', /no model "bk"/],
])('train %s is refused, and writes nothing', (flags, message) => {
  const { run, has } = workspace({
    'bad.csv': 'concept,slip\na,0.1\nb,10\n',
    'twice.csv': 'concept,slip\na,0.1\na,0.2\n',
  });
  expect(run(`train answers.csv --out m ${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(has('m')).toBe(false);
});

test('evaluate says what is undefined or unknown, and refuses what cannot be scored', () => {
  const { json, run } = workspace({
    'passes.csv': 'learner,item,score\nx,new,1\nx,new,1\n',
    'single.csv': 'learner,item,score\nx,q1,1\n',
  });
  json('train answers.csv --model item-mean --out m');
  const { stdout, stderr } = run('evaluate m passes.csv');
  expect(stdout).toMatch(/AUC +undefined/);
  expect(stderr).toMatch(/2 of 2 answers have neither/);
  expect(run('evaluate m single.csv').status).toBe(2);
  expect(run('evaluate answers.csv m').stderr).toMatch(/not a Knowtrace model/);
});

test('an outside model trains by its path, and its file opens only with that path', () => {
  const module = fileURLToPath(
    new URL('../../../packages/models/test/fixtures/last-grade.js', import.meta.url),
  );
  const { json, run } = workspace();
  json('train answers.csv --set weight=1 --out m --model', module);
  expect(run('evaluate m answers.csv').status).toBe(2);
  expect(json('evaluate m answers.csv --model-module', module)).toMatchObject({
    model: 'last-grade',
    mae: 1,
  });
});

test('a network takes the named flags', () => {
  const { json } = workspace();
  expect(
    json(
      'train answers.csv --model dkt --key item --hidden 8 --epochs 2 --batch-size 4 --backend wasm --out m',
    ),
  ).toMatchObject({ key: 'item', hidden: 8, epochs: 2, backend: 'wasm' });
  expect(json('evaluate m answers.csv').scored).toBe(3);
});

test('help lists every model, and models lists their settings', () => {
  const names = modelNames().map((name) => (name === DEFAULT_MODEL ? `${name} (default)` : name));
  expect(knowtrace(['train', '--help']).stdout.replace(/\s+/g, ' ')).toContain(names.join(', '));
  expect(knowtraceJson(['models', 'bkt']).models[0].settings).toContainEqual(
    expect.objectContaining({ name: 'restarts', default: 5 }),
  );
});
