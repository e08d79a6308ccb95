import {
  BEHAVIOUR_COLUMNS,
  conceptNames,
  isRightWrong,
  itemNames,
  mean,
  seededRandom,
} from '@knowtrace/core';
import {
  catalogueOf,
  SimulatedLearner,
  simulateCohort,
  simulateCourse,
} from '@knowtrace/generators';
import { expect, test } from 'vitest';

test('one seed gives one cohort, and another seed another', () => {
  const cohort = simulateCohort({ learners: 5, seed: 1 });
  expect(simulateCohort({ learners: 5, seed: 1 })).toEqual(cohort);
  expect(simulateCohort({ learners: 5, seed: 2 }).grade).not.toEqual(cohort.grade);
});

test('a cohort has every optional column, partial credit and rising times', () => {
  const log = simulateCohort({ learners: 40 });
  expect(log.learners).toHaveLength(40);
  expect(Object.keys(log.behaviour)).toEqual([...BEHAVIOUR_COLUMNS]);
  expect(log.timeKind).toBe('date');
  expect(isRightWrong(log)).toBe(false);
  expect(conceptNames(log)).toContain('fractions');
  expect(log.questions.some(({ concepts }) => concepts.length > 1)).toBe(true);
  const starts = new Set(log.offsets);
  expect(log.time.every((time, row) => starts.has(row) || time > log.time[row - 1])).toBe(true);
});

test('the options shape the cohort', () => {
  const options = { items: 60, concepts: 20, answersPerLearner: 200, rightWrong: true };
  const log = simulateCohort({ learners: 100, ...options });
  expect(itemNames(log)).toHaveLength(60);
  expect(conceptNames(log)).toHaveLength(20);
  expect(log.grade.length / 100 / 200).toBeCloseTo(1, 1);
  expect(isRightWrong(log)).toBe(true);
  expect(() => simulateCohort({ learners: 0 })).toThrow(/number of learners/);
  expect(() => simulateCohort({ learners: 1, items: 2, concepts: 3 })).toThrow(/as many items/);
  expect(() => simulateCohort({ learners: 1e9 })).toThrow(/limit/);
});

test('the catalogue names the prerequisites of each item', () => {
  const entry = catalogueOf(simulateCourse()).find(({ item }) => item === 'fractions-q1');
  expect(entry).toMatchObject({
    title: 'Fractions, exercise 1',
    prerequisites: ['multiplication'],
  });
});

const course = simulateCourse({ items: 400 });
const FRACTIONS = 2;

function practise(learner, concept, target, count) {
  const miss = (item) => Math.abs(learner.expected(item) - target);
  for (let i = 0; i < count; i++) {
    learner.answer(course.concepts[concept].items.reduce((a, b) => (miss(a) < miss(b) ? a : b)));
  }
}

function meanGain(target, prepare = (_learner) => {}) {
  const gains = Array.from({ length: 30 }, (_, seed) => {
    const learner = new SimulatedLearner(course, seededRandom(seed));
    prepare(learner);
    const before = learner.knowledge(FRACTIONS);
    practise(learner, FRACTIONS, target, 5);
    return learner.knowledge(FRACTIONS) - before;
  });
  return mean(gains);
}

test('practice teaches most at the edge of ability, once the prerequisites are known', () => {
  expect(meanGain(0.65)).toBeGreaterThan(1.2 * meanGain(1));
  expect(meanGain(0.65)).toBeGreaterThan(2 * meanGain(0));
  const prepared = meanGain(0.65, (learner) => practise(learner, FRACTIONS - 1, 0.65, 15));
  expect(prepared).toBeGreaterThan(1.2 * meanGain(0.65));
});

test('practice fades with rest', () => {
  const learner = new SimulatedLearner(course, seededRandom(1));
  const before = learner.knowledge(0);
  practise(learner, 0, 0.65, 10);
  const after = learner.knowledge(0);
  learner.rest(90);
  expect(learner.knowledge(0)).toBeLessThan(after);
  expect(learner.knowledge(0)).toBeGreaterThan(before);
});
