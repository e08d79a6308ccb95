import {
  answersOf,
  concatLogs,
  conceptNames,
  filterAnswers,
  itemNames,
  joinConcepts,
  logFromAnswers,
  seededRandom,
  selectLearners,
  splitConcepts,
  splitLearners,
} from '@knowtrace/core';
import { shareLog } from '@knowtrace/core/node';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const log = logFromAnswers([
  { learner: '007', item: 'late', grade: 1, time: 9, hints: 2 },
  { learner: '7', item: 'only', concepts: ['x', 'y'], grade: 0.25, time: 1 },
  { learner: '007', item: 'untimed', grade: 0 },
  { learner: '007', item: 'early', grade: 0.5, time: 2 },
  { learner: '007', item: 'tie', grade: 0.5, time: 2, extra: { school: 'north' } },
]);
const items = (of, learner) => answersOf(of, learner).map(({ item }) => item);

test('answers are grouped by learner and ordered by time, ties in file order', () => {
  expect(log.learners).toEqual(['007', '7']);
  expect(items(log, 0)).toEqual(['early', 'tie', 'late', 'untimed']);
  expect(answersOf(log, 0)[2]).toEqual({
    item: 'late',
    concepts: [],
    grade: 1,
    time: 9,
    hints: 2,
    extra: { school: '' },
  });
});

test('a grade outside 0 to 1 and an answer to nothing are refused', () => {
  expect(() => logFromAnswers([{ learner: 'a', item: 'q', grade: 80 }])).toThrow(/grade 80/);
  expect(() => logFromAnswers([{ learner: 'a', grade: 1 }])).toThrow(/item or a concept/);
});

test('a part of a log keeps no name from the rest', () => {
  const part = selectLearners(log, [1]);
  expect([itemNames(part), conceptNames(part), part.extra.school.values]).toEqual([
    ['only'],
    ['x', 'y'],
    [''],
  ]);
});

test('filtering drops learners who are left without answers', () => {
  const passed = filterAnswers(log, (row) => log.grade[row] >= 0.5);
  expect(passed.learners).toEqual(['007']);
  expect(items(passed, 0)).toEqual(['early', 'tie', 'late']);
});

test('joined logs fill the columns that one side lacks', () => {
  const joined = concatLogs([logFromAnswers([{ learner: 'c', item: 'tie', grade: 1 }]), log]);
  expect(joined.questions).toHaveLength(5);
  expect(answersOf(joined, 0)).toEqual([
    { item: 'tie', concepts: [], grade: 1, extra: { school: '' } },
  ]);
  expect(answersOf(joined, 1)).toEqual(answersOf(log, 0));
});

test('a shared log holds the same answers', () => {
  const shared = shareLog(log);
  expect(shared.grade.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(answersOf(shared, 0)).toEqual(answersOf(log, 0));
});

test('a split puts each learner on exactly one side', () => {
  const sides = fc.property(fc.integer({ min: 2, max: 40 }), fc.nat(), (count, seed) => {
    const all = logFromAnswers(
      Array.from({ length: count }, (_, i) => ({ learner: `l${i}`, item: 'q', grade: 1 })),
    );
    const { kept, held } = splitLearners(all, 0.2, seededRandom(seed));
    expect(held.learners).toHaveLength(Math.max(1, Math.round(count / 5)));
    expect([...kept.learners, ...held.learners].sort()).toEqual([...all.learners].sort());
  });
  fc.assert(sides, { seed: 1 });
});

test('concept names survive joining', () => {
  expect(splitConcepts('a\\;b; c ;;d\\\\;e\\f')).toEqual(['a;b', 'c', 'd\\', 'e\\f']);
  const names = fc.uniqueArray(fc.string({ unit: fc.constantFrom('a', ';', '\\'), minLength: 1 }));
  fc.assert(
    fc.property(names, (concepts) => {
      expect(splitConcepts(joinConcepts(concepts))).toEqual(concepts);
    }),
    { seed: 1 },
  );
});
