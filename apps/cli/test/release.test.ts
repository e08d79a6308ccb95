import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { knowtrace, knowtraceJson, scratchFolder } from '../../../test/support.js';

const QUICK = ['--model', 'item-mean'];

/** A folder with a simulated answers.csv, and ways to run commands and read files in it. */
function course(learners) {
  const cwd = scratchFolder();
  const run = (...args) => knowtrace(args, { cwd });
  run('simulate', '--learners', `${learners}`, '--answers', '20', '--out', 'answers.csv');
  return {
    cwd,
    run,
    read: (path) => readFileSync(join(cwd, path), 'utf8'),
    list: (path) => readdirSync(join(cwd, path)).sort(),
  };
}

test('audit passes latent data, and exits 3 on jitter', () => {
  const { cwd, run, read } = course(300);
  run('split', 'answers.csv', '--out', '.');
  const audit = ['audit', '--real', 'train.csv', '--holdout', 'test.csv', '--synthetic', 's.csv'];

  run('synth', 'train.csv', '--seed', '1', '--out', 's.csv');
  const passed = knowtraceJson([...audit, ...QUICK, '--out', 'out'], { cwd });
  expect(passed.riskFound).toBe(false);
  expect(passed.privacy.membershipAuc).toBeLessThan(0.62);
  expect(passed.utility.scores.synthetic.mae).toBeLessThan(1.1 * passed.utility.scores.real.mae);
  expect(passed.fidelity.measures.grades.synthetic).toBeLessThan(0.15);
  expect(JSON.parse(read('out/audit.json'))).toEqual(passed);
  expect(read('out/report.html')).toMatch('These checks found no leak.');
  expect(read('out/report.html')).not.toMatch(/anonym/i);

  run('synth', 'train.csv', '--seed', '1', '--generator', 'jitter', '--out', 's.csv');
  const failed = run(...audit, ...QUICK);
  expect(failed.status).toBe(3);
  expect(failed.stdout).toMatch(/Rare paths reproduced .* RISK/);
});

test('release keeps real figures and the seed out of public/, and withdraws it on risk', () => {
  const { run, read, list } = course(300);
  const release = ['release', 'answers.csv', '--out', 'out', '--seed', '987654321', ...QUICK];
  expect(run(...release).status).toBe(0);
  expect(list('out/public')).toEqual(['README.md', 'description.json', 'synthetic.csv']);
  expect(list('out/internal')).toEqual(['audit.json', 'report.html']);
  for (const folder of ['out/public', 'out/internal']) {
    for (const file of list(folder)) expect(read(`${folder}/${file}`)).not.toMatch('987654321');
  }
  const rows = (path) => read(path).trim().split('\n').slice(1);
  const ids = (path) => new Set(rows(path).map((row) => row.split(',')[0]));
  const shared = ids('out/public/synthetic.csv');
  expect([...ids('answers.csv')].filter((id) => shared.has(id))).toEqual([]);
  const answers = rows('out/public/synthetic.csv').length;
  expect(answers / rows('answers.csv').length).toBeCloseTo(1, 1);
  expect(JSON.parse(read('out/public/description.json'))).toEqual({
    version: 1,
    synthetic: true,
    generator: 'latent',
    differentialPrivacy: null,
    learners: shared.size,
    answers,
    items: expect.any(Number),
    concepts: 8,
    columns: read('out/public/synthetic.csv').split('\n')[0].split(','),
  });

  expect(run(...release, '--generator', 'jitter').status).toBe(3);
  expect(list('out')).toEqual(['internal']);
  expect(list('out/internal')).toEqual(['audit.json', 'report.html']);
  expect(JSON.parse(read('out/internal/audit.json')).release.released).toBe(false);
  expect(read('out/internal/report.html')).toMatch('No data was released.');
});

test('release says when there are too few learners, and writes no data', () => {
  const { run, list } = course(40);
  const { status, stdout } = run('release', 'answers.csv', '--out', 'out', '--seed', '1', ...QUICK);
  expect(status).toBe(3);
  expect(stdout).toMatch('too few learners to tell');
  expect(list('out')).toEqual(['internal']);
});

test('release with --epsilon refuses a seed, and records its budget', () => {
  const { cwd, run, read } = course(2000);
  const release = ['release', 'answers.csv', '--out', 'out', '--epsilon', '5', ...QUICK];
  expect(run(...release, '--seed', '1').status).toBe(2);
  expect(existsSync(join(cwd, 'out'))).toBe(false);

  // The noise has no seed, so a false alarm is possible. Three in a row are not.
  expect([1, 2, 3].some(() => run(...release).status === 0)).toBe(true);
  const { differentialPrivacy } = JSON.parse(read('out/public/description.json'));
  expect(differentialPrivacy).toEqual({ epsilon: 5, delta: 1e-6 });
});

test("release leaves a public/ folder with the user's own files alone", () => {
  const { cwd, run, read } = course(5);
  mkdirSync(join(cwd, 'public'));
  writeFileSync(join(cwd, 'public/README.md'), 'mine');
  const { status, stderr } = run('release', 'answers.csv', '--out', '.');
  expect(status).toBe(2);
  expect(stderr).toMatch('it holds "README.md"');
  expect(read('public/README.md')).toBe('mine');
});

test('audit takes an export that needs --map beside tables that need none', () => {
  const { cwd, run, read } = course(200);
  run('split', 'answers.csv', '--out', '.');
  writeFileSync(join(cwd, 'export.csv'), read('train.csv').replace('learner', 'Nr'));
  const parts = ['--real', 'export.csv', '--holdout', 'test.csv', '--synthetic', 'train.csv'];
  const { status, stdout } = run('audit', ...parts, '--map', 'learner=Nr', ...QUICK, '--json');
  expect([status, JSON.parse(stdout).verdict]).toEqual([3, 'risk-found']);
});
