import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { knowtraceJson, scratchFolder } from './support.js';

// Each folder holds files that one release wrote, and what they predicted then. They are never rewritten.
const fixtures = join(import.meta.dirname, 'fixtures/models');
const answers = join(fixtures, 'simulated.csv');
const files = readdirSync(fixtures, { recursive: true }).filter((file) =>
  /\.(model|risk)$/.test(file),
);
const cellsOf = (path) => readFileSync(path, 'utf8').split(/[,\n]/);

test('there is a stored file of every kind of model', () => {
  const names = knowtraceJson(['models']).models.map(({ name }) => `${name}.model`);
  expect(files.map((file) => file.split('/')[1])).toEqual(
    expect.arrayContaining([...names, 'graph.risk']),
  );
});

test.each(files)('%s opens and predicts as it did', (file) => {
  const out = join(scratchFolder(), 'predictions.csv');
  const command = file.endsWith('.risk') ? ['risk', 'predict'] : ['predict'];
  knowtraceJson([...command, join(fixtures, file), answers, '--out', out]);
  const numbers = (path) =>
    cellsOf(path)
      .filter((cell) => /^[\d.]+$/.test(cell))
      .map(Number);
  const expected = numbers(join(fixtures, `${file}.csv`));
  expect(expected).not.toEqual([]);
  expect(numbers(out)).toEqual(expected.map((value) => expect.closeTo(value, 3)));
});
