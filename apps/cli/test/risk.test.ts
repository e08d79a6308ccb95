import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { knowtrace, knowtraceJson } from '../../../test/support.js';

const cwd = mkdtempSync(join(tmpdir(), 'knowtrace-'));
const run = (line) => knowtrace(line.split(' '), { cwd });
const json = (line) => knowtraceJson(line.split(' '), { cwd });
const read = (file) => readFileSync(join(cwd, file), 'utf8');
const write = (file, text) => writeFileSync(join(cwd, file), text);
const TRAIN = 'risk train a.csv --concept fractions --members 1 --epochs 3 --threads 1';

beforeAll(() => {
  json('simulate --learners 200 --concepts 4 --out a.csv --catalog items.csv');
  write('a.csv', read('a.csv').replaceAll('learner-1,', '<b>1</b>,'));
  json('train a.csv --model elo --out elo.model');
  write('trained.json', run(`${TRAIN} --out risk.model --json`).stdout);
}, 120_000);
afterAll(() => rmSync(cwd, { recursive: true }));

test('risk train judges three models on held-out learners', () => {
  const trained = JSON.parse(read('trained.json'));
  expect(Object.keys(trained.figures)).toEqual(['graph', 'noGraph', 'logistic']);
  expect(trained.figures.graph.auc).toBeGreaterThan(0.7);
  expect(trained.heldOut).toBe(Math.ceil(trained.labelled / 5));
  expect(trained.verdicts.join()).toContain('The graph');
});

test('risk train takes labels and a window, and counts the labels that match nobody', () => {
  const rows = Array.from({ length: 99 }, (_, l) => `learner-${l + 2},${l % 2}`);
  write('labels.csv', ['Learner,Label', ...rows, 'nobody,1', 'learner-150,'].join('\n'));
  const { stdout } = run(
    `${TRAIN} --labels labels.csv --from 2024-09-01 --until 2025-09-01 --out m`,
  );
  expect(stdout).toContain('10 steps over 2024-09-01 to 2025-09-01');
  expect(stdout).toContain('match no learner in the window: 1.');
});

test('risk predict writes the ranked list, its report and the graphs', () => {
  json('risk predict risk.model a.csv --top 7 --out r.csv --report r.html --gexf graphs');
  const [header, ...rows] = read('r.csv')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  expect(header).toEqual(['learner', 'risk', 'flagged', 'reasons']);
  const risks = rows.map(([, risk]) => Number(risk));
  expect(risks).toEqual(risks.toSorted((a, b) => b - a));
  expect(rows.map(([, , flagged]) => flagged).join('')).toBe('1'.repeat(7).padEnd(200, '0'));
  expect(rows.every(([, , , reasons]) => reasons !== '')).toBe(true);

  const page = read('r.html');
  expect(page).toContain('7 of 200 learners are flagged');
  expect(page.match(/Risk by step/g)).toHaveLength(200);
  expect(page).toContain('active learners');
  expect(page).not.toContain('<b>1</b>');
  expect(readdirSync(join(cwd, 'graphs'))).toHaveLength(10);
});

test('recommend advises the flagged learners, groundwork first', () => {
  const { learners } = json(
    'recommend elo.model a.csv --risk risk.model --top 2 --catalog items.csv',
  );
  expect(learners).toHaveLength(2);
  const { recommendations } = learners[0];
  expect(recommendations[0].reason).toContain('Groundwork');
  expect(recommendations.at(-1)).toMatchObject({ concept: 'fractions', title: expect.any(String) });
});

test('recommend writes a table for a named learner', () => {
  write(
    'links.csv',
    'item,concept,title,link\nfractions-q1,fractions,Halves,https://example.org/1',
  );
  json('recommend elo.model a.csv --learner learner-2 --catalog links.csv --out next.csv');
  expect(read('next.csv')).toContain(
    'learner-2,1,fractions-q1,fractions,Halves,https://example.org/1,',
  );
});

test('a prerequisite without exercises is named', () => {
  write('typo.csv', 'item,concept,prerequisites\na,addition,\nf,fractions,Addition');
  const { stderr } = run('recommend elo.model a.csv --learner learner-2 --catalog typo.csv');
  expect(stderr).toContain('There is no concept "Addition". The nearest: "addition"');
});

test.each([
  ['risk train a.csv --concept fraction --out m', 'The nearest: "fractions"'],
  [`${TRAIN} --until 40 --out m`, "--until is a number, but the data's times are dates"],
  [`${TRAIN} --labels twice.csv --out m`, 'twice.csv, line 3: "a" has another label'],
  ['risk predict elo.model a.csv --out r', 'elo.model: The file holds a "elo" model'],
  ['risk predict risk.model a.csv --until 2020-01-01 --out r', 'No answer on "fractions"'],
  ['recommend elo.model a.csv --learner lerner-2', 'The nearest: "learner-2"'],
  [`${TRAIN} --labels twice.csv --out twice.csv`, 'This is an input'],
  ['risk predict risk.model a.csv --out a.csv', 'This is an input'],
  ['recommend elo.model a.csv --out elo.model', 'This is an input'],
  ['recommend elo.model a.csv --top 3', 'needs --risk'],
  ['risk predict risk.model missing.csv --out r.xlsx', 'A .xlsx file cannot be written'],
])('%s is refused', (line, message) => {
  write('twice.csv', 'learner,label\na,1\na,0');
  const { status, stderr } = run(line);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
