import { readFileSync } from 'node:fs';
import { bkt } from '@knowtrace/bkt';
import { loadLog } from '@knowtrace/loaders';
import { evaluatePredictions } from '@knowtrace/metrics';
import { expect } from 'vitest';
import { dataPath, realDataTest } from '../../../test/support.js';

for (const name of ['assist15', 'assist17']) {
  realDataTest(`BKT matches or beats pyBKT on ${name}`, async () => {
    const theirs = JSON.parse(readFileSync(dataPath('reference', 'pybkt.json'), 'utf8'))[name];
    const { log: train } = await loadLog(dataPath('splits', `${name}_train.csv.gz`));
    const { log: test } = await loadLog(dataPath('splits', `${name}_test.csv.gz`));

    const unbounded = await bkt.fit(train, { bounded: false });
    expect(unbounded.summary.logLikelihood).toBeGreaterThanOrEqual(theirs.train_log_likelihood);

    const parameters = Object.entries(theirs.parameters).map(([concept, rates]) => ({
      concept,
      prior: rates.prior,
      learn: rates.learns,
      forget: rates.forgets,
      guess: rates.guesses,
      slip: rates.slips,
    }));
    const { pPass } = (await bkt.fit(train, { bounded: false, parameters })).predict(test);
    expect([...pPass.slice(0, 200)]).toEqual(
      theirs.first_test_predictions.map((p) => expect.closeTo(p, 6)),
    );

    const model = await bkt.fit(train);
    const { auc } = evaluatePredictions(test, model.predict(test), { resamples: 0 });
    expect(auc).toBeGreaterThan(theirs.test_auc - 0.002);
    expect(model.parameters.filter(({ guess, slip }) => guess >= 0.5 || slip >= 0.5)).toEqual([]);
  });
}
