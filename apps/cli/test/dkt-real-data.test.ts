import { join } from 'node:path';
import { expect } from 'vitest';
import { dataPath, knowtraceJson, realDataTest, scratchFolder } from '../../../test/support.js';

function scoreOn(split, ...flags) {
  const model = join(scratchFolder(), 'model');
  knowtraceJson([
    'train',
    dataPath(`splits/${split}_train.csv.gz`),
    '--out',
    model,
    '--threads',
    '1',
    ...flags,
  ]);
  return knowtraceJson([
    'evaluate',
    model,
    dataPath(`splits/${split}_test.csv.gz`),
    '--resamples',
    '0',
  ]);
}

realDataTest("DKT is within 0.005 of PyTorch's AUC on ASSISTments 2015", () => {
  expect(scoreOn('assist15', '--model', 'dkt').auc).toBeGreaterThan(0.722 - 0.005);
});

realDataTest('the default model beats LightGBM on Statics, and is calibrated', () => {
  const { auc, ece } = scoreOn('statics');
  expect(auc).toBeGreaterThan(0.833);
  expect(ece).toBeLessThan(0.015);
});
