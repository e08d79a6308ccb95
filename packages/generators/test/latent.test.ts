import { clamp, itemNames, mean, sigmoid } from '@knowtrace/core';
import { simulateCohort, synthesise } from '@knowtrace/generators';
import { loadLog } from '@knowtrace/loaders';
import { correlation, ksDistance, quantiles, summarize } from '@knowtrace/metrics';
import { expect, test } from 'vitest';
import { dataPath, realDataTest } from '../../../test/support.js';
import { byLearner, itemsOf, lagCorrelation, levelsOf, makeLog, pathsOf } from './support.js';

const latent = (real, options = {}) => synthesise(real, { seed: 1, ...options }).log;
const near = (found, wanted, within) => expect(Math.abs(found - wanted)).toBeLessThan(within);
const share = (values, holds) => values.filter(holds).length / values.length;
const gradesOn = (log, item) => {
  const items = itemsOf(log);
  return log.grade.filter((_, row) => items[row] === item);
};
const movesOf = (log) =>
  pathsOf(log).map((path) => path.slice(1).map((to, i) => `${path[i]}>${to}`));

test('a simulated cohort keeps its grades, levels, lengths, gaps and behaviour', () => {
  const real = simulateCohort({ learners: 600, answersPerLearner: 30, items: 32 });
  const log = latent(real, { ratio: 2 });
  expect(ksDistance(log.grade, real.grade)).toBeLessThan(0.04);
  near(lagCorrelation(log), lagCorrelation(real), 0.06);
  near(summarize(levelsOf(log)).sd, summarize(levelsOf(real)).sd, 0.025);
  near(log.grade.length / log.learners.length, 30, 4);
  for (const [name, values] of Object.entries(real.behaviour)) {
    expect(ksDistance(log.behaviour[name], values)).toBeLessThan(0.05);
    near(correlation(log.behaviour[name], log.grade), correlation(values, real.grade), 0.1);
  }
  const gaps = (of) =>
    byLearner(of, of.time).flatMap((times) => times.slice(1).map((at, i) => at - times[i]));
  expect(summarize(gaps(log)).min).toBeGreaterThanOrEqual(0);
  expect(ksDistance(gaps(log), gaps(real))).toBeLessThan(0.05);
  expect(
    log.grade.every((grade, row) => Number.isInteger(+(grade * log.maxScore[row]).toFixed(6))),
  ).toBe(true);
});

test('an item, move, grade, length or duration of too few learners never comes back', () => {
  const real = makeLog(200, (l, random) => {
    let path = ['a', 'b', 'c', 'd'];
    if (l < 4) path = ['a', 'd', 'secret', 'b'];
    if (l === 4) path = Array(50).fill('a');
    return path.map((item) => ({
      item,
      concepts: ['x'],
      grade: l === 4 ? 0.4321 : random.int(5) / 4,
      duration: l === 4 ? 77.125 : l === 5 ? 1e6 : 10 + random.int(100),
    }));
  });
  const log = latent(real, { ratio: 20 });
  expect(new Set(movesOf(log).flat())).toEqual(new Set(['a>b', 'b>c', 'c>d']));
  expect(itemNames(log)).not.toContain('secret');
  expect(new Set(log.grade)).toEqual(new Set([0, 0.25, 0.5, 0.75, 1]));
  expect(summarize(log.behaviour.duration).max).toBeLessThan(110);
  expect(share(log.behaviour.duration, (x) => x === 77.125)).toBeLessThan(0.001);
});

test("where most moves are rare, the real ones recur no more than other learners' do", () => {
  const wander = (_, random) =>
    Array.from({ length: 20 }, () => ({ item: `q${random.int(80)}`, grade: 1 }));
  const both = movesOf(makeLog(200, wander));
  const drawn = new Set(movesOf(latent(makeLog(100, wander))).flat());
  const [members, others] = [both.slice(0, 100), both.slice(100)].map((moves) =>
    share(moves.flat(), (move) => drawn.has(move)),
  );
  near(members, others, 0.06);
});

test('items that are equally popular get no more use for having been lucky in the data', () => {
  const real = makeLog(100, (_, random) =>
    Array.from({ length: 20 }, () => ({ item: `q${random.int(80)}`, concepts: ['x'], grade: 1 })),
  );
  const uses = (log) => itemNames(real).map((item) => gradesOn(log, item).length);
  // Copied counts would give about 0.95.
  expect(correlation(uses(real), uses(latent(real, { ratio: 10 })))).toBeLessThan(0.35);
});

test('where many items only just clear the bar, their presence does not point at anybody', () => {
  // Thirty courses of 4 to 7 learners: one that shows at all tells that its learners were there.
  const courses = Array.from({ length: 30 }, (_, c) => Array(4 + (c % 4)).fill(c)).flat();
  const cohort = (concepts) =>
    makeLog(courses.length, (l) =>
      [1, 2].map((task) => ({ item: `${courses[l]}-${task}`, concepts, grade: task % 2 })),
    );
  const real = cohort(['essay']);
  expect(itemNames(latent(real))).toEqual([]);
  expect(itemNames(latent(real, { minLearners: 5, ratio: 5 }))).toHaveLength(44);
  // Without concepts to stand in for the items, nothing would be left.
  expect(itemNames(latent(cohort([]))).length).toBeGreaterThan(30);
});

test('a small class in which everybody does the same keeps its items and their order', () => {
  const real = makeLog(7, () => [...'abcd'].map((item) => ({ item, concepts: ['x'], grade: 1 })));
  expect(new Set(movesOf(latent(real, { ratio: 5 })).flat())).toEqual(
    new Set(['a>b', 'b>c', 'c>d']),
  );
});

test('answers to items that are nearly all rare are kept under their concepts', () => {
  const real = makeLog(50, (l) =>
    [0, 1, 2].map((i) => ({ item: `${l}-${i}`, concepts: [`c${i}`], grade: i % 2 })),
  );
  const log = latent(real);
  expect(itemNames(log)).toEqual([]);
  expect(log.questions.flatMap(({ concepts }) => concepts)).toEqual(['c0', 'c1', 'c2']);
});

test('each item keeps its spikes, and items that go together still do', () => {
  const real = makeLog(1500, (_, random) => {
    const [prose, sums] = [random.normal(), random.normal()];
    const mark = (x) => Math.round(100 * clamp(x + 0.05 * random.normal(), 0, 1)) / 100;
    return [
      { item: 'essay1', grade: random.int(10) === 0 ? 0 : mark(0.6 + 0.15 * prose) },
      { item: 'quiz1', grade: mark(0.9 + 0.15 * sums) },
      { item: 'essay2', grade: mark(0.6 + 0.15 * prose) },
      { item: 'quiz2', grade: mark(0.6 + 0.15 * sums) },
    ];
  });
  const log = latent(real, { ratio: 2 });
  for (const item of itemNames(real)) {
    expect(ksDistance(gradesOn(log, item), gradesOn(real, item))).toBeLessThan(0.05);
  }
  expect(correlation(gradesOn(log, 'quiz1'), gradesOn(log, 'quiz2'))).toBeGreaterThan(0.65);
  near(correlation(gradesOn(log, 'essay2'), gradesOn(log, 'quiz2')), 0, 0.15);
});

test('a learner repeats an item after a wrong answer, and moves on after a right one', () => {
  const real = makeLog(300, (_, random) => {
    const chance = sigmoid(0.5 * random.normal());
    return ['a', 'b', 'c', 'd', 'e'].flatMap((item) => {
      const tries = [];
      while (tries.at(-1)?.grade !== 1)
        tries.push({ item, grade: Number(random.uniform() < chance) });
      return tries;
    });
  });
  const log = latent(real);
  const agrees = Array.from(
    log.grade,
    (grade, row) => (log.question[row + 1] === log.question[row]) === (grade === 0),
  );
  expect(share(agrees, Boolean)).toBeGreaterThan(0.98);
});

test('times follow deadlines, keep missing values missing, and copy no real stamp', () => {
  const real = makeLog(
    300,
    (_, random) =>
      [1, 2, 3].map((month) => ({
        item: `m${month}`,
        grade: random.int(2),
        time: random.int(10) === 0 ? undefined : Date.UTC(2024, month) - random.int(2e8),
      })),
    'date',
  );
  const log = latent(real);
  near(share(log.time, Number.isNaN), 0.1, 0.04);
  const stamps = new Set(real.time);
  itemsOf(log).forEach((item, row) => {
    if (Number.isNaN(log.time[row])) return;
    near(log.time[row], Date.UTC(2024, Number(item[1])), 2.5e8);
    expect(stamps.has(log.time[row])).toBe(false);
  });
});

test('directed sampling gives the share of struggling learners that is asked for', () => {
  const real = { ...simulateCohort({ learners: 300, answersPerLearner: 12 }), behaviour: {} };
  const [cut] = quantiles(levelsOf(latent(real, { ratio: 10 })), [0.25]);
  const struggling = (options) =>
    share(levelsOf(latent(real, { ratio: 10, ...options })), (level) => level <= cut);
  near(struggling({ struggling: 0.8 }), 0.8, 0.05);
  near(struggling({ generator: 'latent-struggling' }), 0.5, 0.05);
});

test('progress tells of the fit and then of the answers drawn', () => {
  const real = makeLog(50, (_, random) => [{ item: 'a', grade: random.int(2) }]);
  const told = [];
  latent(real, { ratio: 500, onProgress: ({ done, total }) => told.push(`${done}/${total}`) });
  expect(told).toEqual(['0/4', '1/4', '2/4', '3/4', '0/25000', '10000/25000', '20000/25000']);
});

test('without a seed no two runs agree, and too few learners are refused', () => {
  const learners = (count) =>
    makeLog(count, (_, random) => [{ item: 'a', grade: random.uniform() }]);
  expect(synthesise(learners(50)).log.grade).not.toEqual(synthesise(learners(50)).log.grade);
  expect(() => synthesise(learners(4))).toThrow(/shared by 5 learners/);
});

realDataTest(
  'OULAD keeps its low tail, and gains no move that fewer than 5 learners made',
  async () => {
    const { log: real } = await loadLog(dataPath('splits/oulad_train.csv.gz'));
    const log = latent(real);
    near(mean(log.grade), mean(real.grade), 0.01);
    near(...[log, real].map(({ grade }) => share(grade, (x) => x < 0.5)), 0.01);
    near(lagCorrelation(log), lagCorrelation(real), 0.03);
    const holders = new Map();
    for (const move of movesOf(real).flat()) holders.set(move, (holders.get(move) ?? 0) + 1);
    expect(
      movesOf(log)
        .flat()
        .filter((move) => !(holders.get(move) >= 5)),
    ).toEqual([]);
  },
);
