import { readFileSync } from 'node:fs';
import { bkt } from '@knowtrace/bkt';
import { logFromAnswers } from '@knowtrace/core';
import { describe, expect, test } from 'vitest';
import { logLikelihoodOf } from './logs.js';

const { learners, fits } = JSON.parse(
  readFileSync(new URL('./fixtures/pybkt.json', import.meta.url), 'utf8'),
);
const log = logFromAnswers(
  learners.flatMap((text, l) =>
    [...text].map((letter) => ({
      learner: `${l}`,
      concepts: ['k'],
      item: letter.toLowerCase(),
      grade: Number(letter < 'a'),
    })),
  ),
);

describe.each(fits)('pyBKT with $variant', ({ settings, parameters, ...theirs }) => {
  test('its parameters give its predictions', async () => {
    const model = await bkt.fit(log, { ...settings, bounded: false, parameters });
    expect([...model.predict(log).pPass.slice(0, 20)]).toEqual(
      theirs.firstPredictions.map((chance) => expect.closeTo(chance, 9)),
    );
    expect(logLikelihoodOf(model, log)).toBeCloseTo(theirs.logLikelihood, 6);
  });

  test('our fit is as likely', async () => {
    const model = await bkt.fit(log, { ...settings, bounded: false });
    expect(logLikelihoodOf(model, log)).toBeGreaterThan(theirs.logLikelihood - 0.01);
  });
});
