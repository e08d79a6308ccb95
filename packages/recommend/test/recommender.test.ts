import { Recommender } from '@knowtrace/recommend';
import { expect, test } from 'vitest';

/** A model whose state is a table of expected grades and masteries. */
const tableModel = (questions) => ({
  questions,
  ask: (queries) =>
    queries.map(({ state, question }) => {
      const expected = state[question.item || question.concepts[0]];
      return { expected, pPass: expected };
    }),
  mastery: (state, concepts) => concepts.map((concept) => state[concept]),
});

const entry = (item, concept, ...prerequisites) => ({ item, concepts: [concept], prerequisites });
const catalogue = [
  entry('a1', 'add'),
  entry('a2', 'add'),
  entry('m1', 'times', 'add'),
  entry('m2', 'times', 'add'),
  { ...entry('f1', 'fractions', 'times'), title: 'Halves', link: 'https://example.org/f1' },
  entry('f2', 'fractions'),
  entry('f3', 'fractions'),
];
const grades = { a1: 0.9, a2: 0.7, m1: 0.6, m2: 0.2, f1: 0.72, f2: 0.95, f3: 0.5 };
const strong = { ...grades, add: 0.9, times: 0.8, fractions: 0.6 };
const recommender = new Recommender(tableModel([]), { catalogue });
const items = (list) => list.map(({ item }) => item);
const fractions = { concept: 'fractions' };

test('ranks by the distance to the target, with a reason each', () => {
  const list = recommender.recommend({ state: strong, recent: [] }, fractions);
  expect(items(list)).toEqual(['f1', 'f3', 'f2']);
  expect(list[0]).toMatchObject({ title: 'Halves', link: 'https://example.org/f1' });
  expect(list.map(({ reason }) => reason.split(':')[0])).toEqual([
    'At the right level',
    'A stretch, so offer help',
    'On the easy side',
  ]);
  const easier = new Recommender(tableModel(catalogue), { target: 0.9 });
  expect(easier.recommend({ state: strong, recent: [] }, fractions)[0].item).toBe('f2');
});

test('what was just seen comes last, and says so', () => {
  const recent = [catalogue[6], catalogue[4]];
  const list = recommender.recommend({ state: strong, recent }, fractions);
  expect(items(list)).toEqual(['f2', 'f3', 'f1']);
  expect(list[2].reason).toContain('just seen');
});

test('weak prerequisites come first, the deepest at the head, and leave room for the concept', () => {
  const state = { ...strong, add: 0.3, times: 0.4 };
  const list = recommender.recommend({ state, recent: [] }, { ...fractions, count: 4 });
  expect(items(list)).toEqual(['a2', 'm1', 'f1', 'f3']);
  expect(list[1].reason).toContain('Groundwork for fractions: times is still weak (mastery 40%)');
});

test('an exercise of a later concept waits, though it tests this one too', () => {
  const mixed = { item: 'f1', concepts: ['fractions', 'times'], prerequisites: ['times'] };
  const both = new Recommender(tableModel([]), { catalogue: [mixed, ...catalogue.slice(2, 4)] });
  const list = both.recommend({ state: strong, recent: [] }, { concept: 'times' });
  expect(items(list)).toEqual(['m1', 'm2', 'f1']);
});

test('a circle of prerequisites ends', () => {
  const circle = [entry('a1', 'add', 'times'), entry('m1', 'times', 'add', 'times')];
  const learner = { state: { ...grades, add: 0.1, times: 0.1 }, recent: [] };
  const circular = new Recommender(tableModel([]), { catalogue: circle });
  expect(items(circular.recommend(learner, { concept: 'add' }))).toEqual(['m1', 'a1']);
});

test('without a concept it takes the weakest recent one', () => {
  const [first] = recommender.recommend({ state: strong, recent: catalogue.slice(0, 4) });
  expect(first).toMatchObject({ item: 'm1', concept: 'times' });
  expect(first.reason).toContain('weakest recent concept is times');
});

test('data with items only, or concepts only, gets recommendations', () => {
  const learner = { state: strong, recent: [] };
  const itemsOnly = tableModel(['a1', 'a2'].map((item) => ({ item, concepts: [] })));
  expect(items(new Recommender(itemsOnly).recommend(learner))).toEqual(['a2', 'a1']);
  const conceptsOnly = new Recommender(tableModel([{ item: '', concepts: ['add'] }]));
  expect(conceptsOnly.recommend(learner)).toMatchObject([{ item: '', concept: 'add' }]);
});

test('an unknown concept gets near names', () => {
  expect(() =>
    recommender.recommend({ state: strong, recent: [] }, { concept: 'Fraction' }),
  ).toThrow('There is no concept "Fraction". The nearest: "fractions"');
});
