import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { knowtrace, knowtraceJson, scratchFolder } from '../../../test/support.js';

function simulated(...flags) {
  const cwd = scratchFolder();
  const made = knowtraceJson(['simulate', '--out', 'real.csv', '--answers', '10', ...flags], {
    cwd,
  });
  const synth = ['synth', 'real.csv', '--out', 'new.csv'];
  return { cwd, made, synth, read: (name) => readFileSync(join(cwd, name), 'utf8') };
}

test('simulate writes every column, and the catalogue on request', () => {
  const { made, read } = simulated('--learners', '20', '--catalog', 'items.csv');
  expect(made.learners).toBe(20);
  expect(read('real.csv').split('\n')[0]).toBe(
    'learner,item,concept,score,max_score,time,duration,hints,attempts,frustration,boredom,confusion,concentration',
  );
  expect(read('items.csv')).toContain(
    'fractions-q1,fractions,"Fractions, exercise 1",multiplication',
  );
});

test('synth uses latent by default, and repeats a run only with a seed, which it does not print', () => {
  const { cwd, made, synth, read } = simulated('--items', '8');
  const run = (...flags) => [knowtraceJson([...synth, ...flags], { cwd }), read('new.csv')];
  const [result, table] = run('--seed', '987654321', '--ratio', '2');
  expect(result).toMatchObject({ generator: 'latent', reusesRealPaths: false });
  expect(result.interactions / made.interactions).toBeCloseTo(2, 1);
  expect(JSON.stringify(result) + table).not.toMatch(/987654321|learner-/);
  expect(run('--seed', '987654321', '--ratio', '2')[1]).toBe(table);
  expect(run('--generator', 'jitter')[1]).not.toBe(run('--generator', 'jitter')[1]);
});

test('the generator distribution shows its fits, and says that it is not anonymous', () => {
  const { cwd, synth } = simulated();
  const { stdout } = knowtrace([...synth, '--generator', 'distribution'], { cwd });
  expect(stdout).toMatch(/log-gamma .*not anonymous/s);
});

test('with --epsilon, synth prints no figure of the real data and refuses a seed', () => {
  const { cwd, synth } = simulated('--learners', '2000', '--items', '8');
  const refused = knowtrace([...synth, '--epsilon', '3', '--seed', '1'], { cwd });
  expect(refused.status).toBe(2);
  expect(existsSync(join(cwd, 'new.csv'))).toBe(false);
  const result = knowtraceJson([...synth, '--epsilon', '3'], { cwd });
  expect(result.privacy).toMatchObject({ epsilon: 3, delta: 1e-6 });
  expect(Object.keys(result.grades)).toEqual(['synthetic']);
});
