import { decodeModel, encodeModel, logFromAnswers } from '@knowtrace/core';
import { loadRiskModel, reasonText, trainRiskModel } from '@knowtrace/graph-kt';
import { expect, test } from 'vitest';
import { classOf, QUICK } from './support.js';

const { answers, labels, log } = classOf(200);
const options = { ...QUICK, labels, until: 10 };
const { model } = await trainRiskModel(log, options);
const ranking = model.rank(log, { until: 10 });

test('nothing after the end of the window reaches the model or a ranking', async () => {
  const spoilt = logFromAnswers([
    { learner: 'late', item: 'q0', concepts: ['c'], grade: 0, time: 11 },
    { learner: 's0', item: 'q0', concepts: ['other'], grade: 0, time: 11 },
    { learner: 's1', item: 'q0', concepts: ['c'], grade: 0 },
    ...answers.map((a) => (a.time > 10 ? { ...a, item: 'q1', grade: 1 - a.grade, hints: 9 } : a)),
  ]);
  expect((await trainRiskModel(spoilt, options)).model.toData()).toEqual(model.toData());
  expect(model.rank(spoilt, { until: 10 }).learners).toEqual(ranking.learners);
});

test('without times, answers after the first few change nothing, unless the latest are asked for', async () => {
  const untimed = (rows) => logFromAnswers(rows.map((row) => ({ ...row, time: undefined })));
  const { model: counted } = await trainRiskModel(untimed(answers), { ...QUICK, first: 5 });
  const part = (keep) => counted.rank(untimed(answers.filter(({ time }) => keep(time)))).learners;
  expect(counted.rank(untimed(answers)).learners).toEqual(part((time) => time < 5));
  expect(counted.rank(untimed(answers), { latest: true }).learners).toEqual(part((t) => t >= 15));
});

test('saving and loading, and the order of the file, change nothing', async () => {
  const loaded = await loadRiskModel(decodeModel(encodeModel(model.toData())));
  expect(loaded.rank(logFromAnswers(answers.toReversed()), { until: 10 })).toEqual(ranking);
});

test('the list is in order, and flags by risk or by capacity', () => {
  const risks = ranking.learners.map(({ risk }) => risk);
  expect(risks).toEqual(risks.toSorted((a, b) => b - a));
  expect(ranking.learners.map(({ flagged }) => flagged)).toEqual(risks.map((risk) => risk >= 0.5));
  const flags = model.rank(log, { top: 7 }).learners.map(({ flagged }) => flagged);
  expect(flags).toEqual(risks.map((_, place) => place < 7));
});

test('a course holds the risks that the class would have got at each step', () => {
  const [{ learner, course, risk }] = ranking.learners;
  const early = model.rank(log, { until: 4 });
  expect(early.notes).toContain('The cohort has reached step 4 of 10.');
  expect(course[3].risk).toBeCloseTo(early.learners.find((l) => l.learner === learner).risk, 2);
  expect(course.at(-1)).toMatchObject({ step: 10, answers: 1, risk });
});

test('reasons follow what the model has learnt', async () => {
  const borderline = (list) => list.learners.find(({ risk }) => risk < 0.9);
  expect(reasonText(borderline(ranking))).toMatch(/^Low grades: \d+%, typically \d+% \(\+\d+\)/);

  const hinted = answers.map((a) => ({ ...a, hints: a.hints + (a.learner.at(-1) < '5' ? 3 : 0) }));
  const byHints = new Map(log.learners.map((learner) => [learner, learner.at(-1) < '5']));
  const other = await trainRiskModel(logFromAnswers(hinted), { ...options, labels: byHints });
  const [first] = other.model.rank(logFromAnswers(hinted), { until: 10 }).learners;
  expect(first.reasons[0].text).toMatch(/^Leans on hints: [\d.]+ an answer, typically [\d.]+$/);
});

test('one new learner is scored alone', () => {
  const riskAt = (grade) => {
    const own = answers.slice(0, 8).map((answer) => ({ ...answer, learner: '__proto__', grade }));
    return model.rank(logFromAnswers(own)).learners[0].risk;
  };
  expect(riskAt(0.15)).toBeGreaterThan(0.8);
  expect(riskAt(0.85)).toBeLessThan(0.2);
});

test('a class that outlasts the window keeps its newest answers and learners', () => {
  const newcomer = { learner: 'new', item: 'q19', concepts: ['c'], grade: 0, time: 19 };
  const { learners, notes } = model.rank(logFromAnswers([...answers, newcomer]));
  expect(learners.map(({ answers }) => answers).sort()).toEqual([1, ...Array(200).fill(20)]);
  expect(notes[0]).toContain('1.9 times as long');
});

test('a class that has not begun gives an empty list', () => {
  const other = logFromAnswers([{ learner: 'a', concepts: ['other'], grade: 1, time: 1 }]);
  expect(model.rank(other).learners).toEqual([]);
  expect(model.rank(logFromAnswers([])).learners).toEqual([]);
});

test('times of another kind are refused', () => {
  expect(() => model.rank(logFromAnswers(answers, 'date'))).toThrow('need numbers as times');
});

test.each([
  [{ concept: 'C' }, 'There is no concept "C". The nearest: "c"'],
  [{ labels: new Map([['7', true]]) }, /match no learner.*like "7"/],
  [{ labels: new Map([...labels].slice(0, 19)) }, 'Too few learners: 19'],
  [{ labels: new Map(log.learners.map((name) => [name, true])) }, 'only one class: 200 of 200'],
  [{ labels: undefined, until: 19 }, 'Too few learners: 0'],
  [{ from: 12 }, '--from must be before --until'],
  [{ until: -1 }, 'No answer on "c" lies in the window'],
  [{ steps: 1e6 }, 'The setting "steps"'],
])('bad input %# gets a clear error', async (change, message) => {
  await expect(trainRiskModel(log, { ...options, ...change })).rejects.toThrow(message);
});
