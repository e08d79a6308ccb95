// Measures the audit's false alarms and its power on one data set, for docs/privacy.md.
// Usage: node calibrate.js REAL/HOLDOUT/SYNTHETIC FRESH_RUNS LEAK_RUNS FILE...
import { auditPrivacy } from '@knowtrace/audit';
import { concatLogs, seededRandom } from '@knowtrace/core';
import { synthesise } from '@knowtrace/generators';
import { loadLog } from '@knowtrace/loaders';
import { DISGUISES, freshSamples, plantCopies } from '../test/leaks.js';

const [sizes, freshRuns, leakRuns, ...files] = process.argv.slice(2);
// Each file is loaded alone, as published splits number their learners from 0 in each part.
const logs = [];
for (const file of files) logs.push((await loadLog(file)).log);
const population = concatLogs(logs);

function measure(name, runs, change) {
  let stopped = 0;
  for (let seed = 0; seed < runs; seed++) {
    const random = seededRandom(seed);
    const samples = freshSamples(population, sizes.split('/').map(Number), random);
    if (auditPrivacy(change(samples, random)).verdict !== 'no-leak-found') stopped++;
  }
  console.log(`${name}: ${stopped} of ${runs} did not pass`);
}

measure('fresh sample', freshRuns, (samples) => samples);
measure('plain copy', leakRuns, (samples) => ({ ...samples, synthetic: samples.real }));
for (const generator of ['jitter', 'latent']) {
  measure(generator, leakRuns, (samples, random) => ({
    ...samples,
    synthetic: synthesise(samples.real, { generator, seed: random.int(2 ** 31) }).log,
  }));
}
for (const [name, disguise] of Object.entries(DISGUISES)) {
  measure(`5% copies, ${name}`, leakRuns, (samples, random) =>
    plantCopies(samples, 0.05, disguise, random),
  );
}
