import { isRightWrong, itemNames, mean, seededRandom } from '@knowtrace/core';
import { GENERATORS, getGenerator, simulateCohort } from '@knowtrace/generators';
import { summarize } from '@knowtrace/metrics';
import { describe, expect, test } from 'vitest';
import { byLearner, lagCorrelation, makeLog, pathsOf } from './support.js';

function generate(name, log, answers = log.grade.length, seed = 1) {
  const random = seededRandom(seed);
  return getGenerator(name).fit(log, { random }).sample({ answers, random });
}

const bare = (log) => ({ ...log, behaviour: {} });
const cohort = bare(simulateCohort({ learners: 200, answersPerLearner: 20, items: 24 }));

describe.each(GENERATORS.map(({ name }) => name))('%s', (name) => {
  test('gives whole fresh learners, real items, grades in range and nothing unmapped', () => {
    const extra = { school: { values: ['secret'], index: new Int32Array(cohort.grade.length) } };
    const { log } = generate(name, { ...cohort, extra }, 5000);
    expect(log.grade.length).toBeGreaterThanOrEqual(5000);
    expect(log.offsets.at(-2)).toBeLessThan(5000);
    expect(new Set([...log.learners, ...cohort.learners]).size).toBe(log.learners.length + 200);
    expect(itemNames(cohort)).toEqual(expect.arrayContaining(itemNames(log)));
    expect(log.grade.every((grade) => grade >= 0 && grade <= 1)).toBe(true);
    expect(log.extra).toEqual({});
  });

  test('one seed gives one result', () => {
    expect(generate(name, cohort, 200)).toEqual(generate(name, cohort, 200));
  });

  test('keeps right/wrong data right/wrong', () => {
    const real = bare(simulateCohort({ learners: 60, answersPerLearner: 20, rightWrong: true }));
    expect(isRightWrong(generate(name, real).log)).toBe(true);
  });

  test('copes with one answer each, and all of them the same', () => {
    const real = makeLog(6, () => [{ concepts: ['__proto__'], grade: 1 }]);
    const { log } = generate(name, real);
    expect([...log.grade]).toEqual([1, 1, 1, 1, 1, 1]);
    expect(log.questions).toEqual([{ item: '', concepts: ['__proto__'] }]);
  });
});

test.each(['distribution', 'resample', 'jitter'])(
  '%s reuses real paths, without their times',
  (name) => {
    const { log, sources } = generate(name, cohort);
    const real = pathsOf(cohort);
    expect(pathsOf(log)).toEqual(Array.from(sources, (source) => real[source]));
    expect(log.time).toBeUndefined();
    expect(getGenerator(name).reusesRealPaths).toBe(true);
  },
);

test('jitter adds noise of 3 points', () => {
  const { log } = generate(
    'jitter',
    makeLog(1, () => [{ item: 'a', grade: 0.6 }]),
    5000,
  );
  expect(summarize(log.grade).mean).toBeCloseTo(0.6, 2);
  expect(summarize(log.grade).sd).toBeCloseTo(0.03, 2);
});

test("resample keeps each position's grades and loses the link between positions", () => {
  const real = makeLog(100, (l) =>
    [0.2, 0.7, 0.45]
      .slice(0, 2 + (l % 2))
      .map((grade, i) => ({ item: `q${i}`, grade: grade + l / 500 })),
  );
  const { log } = generate('resample', real, 5000);
  const paths = byLearner(log, log.grade);
  const at = (position) => paths.flatMap((grades) => grades[position] ?? []);
  expect([0, 1, 2].map((position) => mean(at(position)).toFixed(2))).toEqual([
    '0.30',
    '0.80',
    '0.55',
  ]);
  expect(summarize(paths.map(([a, b]) => b - a)).sd).toBeGreaterThan(0.08);
});

test('distribution follows the fitted curve, or the pass rate of right/wrong data', () => {
  const real = makeLog(500, (_, random) => {
    const grade = 0.6 + 0.1 * random.normal();
    return ['a', 'b'].map((item) => ({ item, grade }));
  });
  const { log } = generate('distribution', real, 20_000);
  expect(mean(log.grade)).toBeCloseTo(mean(real.grade), 2);
  expect(summarize(log.grade).sd).toBeCloseTo(summarize(real.grade).sd, 2);
  expect(Math.abs(lagCorrelation(log))).toBeLessThan(0.04);

  const passes = makeLog(10, (l) => [{ item: 'a', grade: Number(l < 7) }]);
  expect(mean(generate('distribution', passes, 50_000).log.grade)).toBeCloseTo(0.7, 2);
});

test('an unknown name lists the known ones', () => {
  expect(() => getGenerator('gan')).toThrow(/latent/);
});
