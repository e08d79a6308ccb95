// Measures how well the audit's two attacks find the members of small cohorts in `latent` data,
// for docs/generators.md.
// Usage: node trace.js LEARNERS RUNS FILE
import { auditPrivacy } from '@knowtrace/audit';
import { seededRandom } from '@knowtrace/core';
import { synthesise } from '@knowtrace/generators';
import { loadLog } from '@knowtrace/loaders';
import { summarize } from '@knowtrace/metrics';
import { freshSamples } from '../test/leaks.js';

const [learners, runs] = process.argv.slice(2).map(Number);
// The attacks do not read behaviour.
const population = { ...(await loadLog(process.argv[4])).log, behaviour: {} };

// Two samples take turns as the members, so that chance differences between them cancel.
const pairs = Array.from({ length: runs }, (_, seed) => {
  const random = seededRandom(seed);
  const { real: a, holdout: b } = freshSamples(population, [learners, learners, 1], random);
  return [
    [a, b],
    [b, a],
  ].map(([real, holdout]) =>
    auditPrivacy({ real, holdout, synthetic: synthesise(real, { seed }).log }, random),
  );
});
for (const attack of ['membership', 'fewGrades']) {
  const aucs = pairs.map(([a, b]) => (a.attacks[attack].auc + b.attacks[attack].auc) / 2);
  const { mean, sd } = summarize(aucs);
  console.log(`${attack}: AUC ${mean.toFixed(3)} ± ${(sd / Math.sqrt(runs)).toFixed(3)}`);
}
