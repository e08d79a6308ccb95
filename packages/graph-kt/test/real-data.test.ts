import { trainRiskModel } from '@knowtrace/graph-kt';
import { loadLog, readRecords } from '@knowtrace/loaders';
import { auc } from '@knowtrace/metrics';
import { expect } from 'vitest';
import { dataPath, realDataTest } from '../../../test/support.js';

async function labelsOf(file) {
  const records = await readRecords(dataPath('risk', file), { required: ['learner', 'label'] });
  return new Map(records.map((record) => [record.values.learner, record.truth('label')]));
}

for (const [concept, lightGbm] of [
  ['FFF', 0.89],
  ['BBB', 0.856],
]) {
  realDataTest(
    `on OULAD's module ${concept} the test AUC matches LightGBM's`,
    async () => {
      const { log } = await loadLog(dataPath('risk', `oulad_${concept}_log.csv.gz`));
      const labels = await labelsOf(`oulad_${concept}_labels_train.csv`);
      const truth = await labelsOf(`oulad_${concept}_labels_test.csv`);
      const { model } = await trainRiskModel(log, { concept, labels });
      const tested = model.rank(log).learners.filter(({ learner }) => truth.has(learner));
      const figure = auc(
        tested.map(({ learner }) => Number(truth.get(learner))),
        tested.map(({ risk }) => risk),
      );
      console.log(`${concept}: AUC ${figure.toFixed(3)} on ${tested.length} test learners`);
      expect(figure).toBeGreaterThan(lightGbm);
    },
    300_000,
  );
}

realDataTest(
  'on ASSISTments 2017 it learns from derived labels',
  async () => {
    const { log } = await loadLog(dataPath('risk', 'assist17_behaviour.csv.gz'));
    const { assessment } = await trainRiskModel(log, { concept: 'area' });
    expect(assessment.absentFeatures).toEqual([
      'frustration',
      'boredom',
      'confusion',
      'concentration',
    ]);
    expect(assessment.auc.low).toBeGreaterThan(0.6);
  },
  300_000,
);
