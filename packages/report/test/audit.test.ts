import { audit } from '@knowtrace/audit';
import { seededRandom, splitLearners } from '@knowtrace/core';
import { simulateCohort, synthesise } from '@knowtrace/generators';
import { auditFindings } from '@knowtrace/report';
import { expect, test } from 'vitest';

test.each([
  ['resample', true],
  ['jitter', false],
])('the findings on %s say whether its data is useless', async (generator, useless) => {
  const { kept, held } = splitLearners(simulateCohort({ learners: 150 }), 0.2, seededRandom(1));
  const synthetic = synthesise(kept, { generator, seed: 1 }).log;
  const result = await audit({ real: kept, holdout: held, synthetic }, { model: 'item-mean' });
  expect(auditFindings(result).details.join(' ').includes('of little use')).toBe(useless);
});
