import { mean, seededRandom, systemRandom } from '@knowtrace/core';
import { expect, test } from 'vitest';

test('a seed and a stream fix the draws', () => {
  expect(seededRandom(3, 1).permutation(20)).toEqual(seededRandom(3, 1).permutation(20));
  expect(seededRandom(3, 1).permutation(20)).not.toEqual(seededRandom(3, 2).permutation(20));
});

test('the first draws of small seeds are spread evenly', () => {
  const firsts = Array.from({ length: 2000 }, (_, seed) => seededRandom(seed).uniform());
  expect(mean(firsts)).toBeCloseTo(0.5, 1);
  expect(mean(firsts.map((x) => x * x))).toBeCloseTo(1 / 3, 1);
});

test.each([seededRandom(1), systemRandom()])(
  'normal draws have mean 0 and variance 1',
  (random) => {
    const draws = Array.from({ length: 100_000 }, () => random.normal());
    expect(mean(draws)).toBeCloseTo(0, 1);
    expect(mean(draws.map((x) => x * x))).toBeCloseTo(1, 1);
  },
);
