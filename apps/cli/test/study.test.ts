import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  MEMORISER,
  postgresTest,
  queueRows,
  scratchDatabase,
  sql,
} from '../../../packages/experiments/test/support.js';
import {
  CLI,
  dataPath,
  knowtrace,
  knowtraceJson,
  realDataTest,
  scratchFolder,
} from '../../../test/support.js';

function cohortFolder() {
  const cwd = scratchFolder();
  knowtraceJson(
    ['simulate', '--learners', '60', '--answers', '12', '--right-wrong', '--out', 'answers.csv'],
    { cwd },
  );
  return { cwd, read: (file) => readFileSync(join(cwd, file), 'utf8') };
}

/** Starts the command, with a way to wait until it has said something on standard error. */
function start(args, { cwd, env } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => child.kill('SIGKILL'));
  let notes = '';
  child.stderr.on('data', (text) => {
    notes += text;
  });
  const says = (pattern) => vi.waitFor(() => expect(notes).toMatch(pattern), 120_000);
  return { child, says, ended: once(child, 'close') };
}

const studyArgs = (out, models) => [
  ...['experiment', 'answers.csv', '--out', out, '--models', models],
  ...['--generators', 'resample,jitter', '--real-ratios', '0,1', '--synthetic-ratios', '1'],
];

test('a killed study resumes, and gives the results of an unbroken one', async () => {
  const { cwd, read } = cohortFolder();
  const args = (out) => studyArgs(out, `elo,${MEMORISER}`);
  const killed = start([...args('broken'), '--threads', '1'], { cwd, env: { STALL_AFTER: '2' } });
  await killed.says(/stalled/);
  await vi.waitFor(
    () =>
      expect(
        readdirSync(join(cwd, 'broken/fits')).filter((f) => f.endsWith('.json')).length,
      ).toBeGreaterThan(3),
    30_000,
  );
  killed.child.kill('SIGKILL');
  await killed.ended;

  const { resumed, fits, findings } = knowtraceJson(args('broken'), { cwd });
  expect(fits).toBe(10);
  expect(resumed).toBeGreaterThan(0);
  expect(resumed).toBeLessThan(10);
  expect(knowtraceJson(args('whole'), { cwd }).resumed).toBe(0);
  expect(read('broken/results.csv')).toBe(read('whole/results.csv'));
  expect(read('whole/results.csv')).toMatch(
    /^model,generator,real_ratio,synthetic_ratio,seed,mae,acc,mcc,auc\nelo,none,1,0,0,0\./,
  );
  expect(read('whole/report.html')).toContain('Membership AUC');
  expect(JSON.parse(read('whole/study.json')).privacy).toMatchObject([
    { generator: 'resample' },
    { generator: 'jitter', verdict: 'risk-found' },
  ]);
  expect(read('whole/report.html')).toContain(findings.headline.slice(0, 40));
});

test('a study does not write over its own data', () => {
  const { cwd, read } = cohortFolder();
  writeFileSync(join(cwd, 'results.csv'), read('answers.csv'));
  expect(knowtrace(['experiment', 'results.csv', '--out', '.'], { cwd }).status).toBe(2);
  expect(read('results.csv')).toBe(read('answers.csv'));
});

test('a class too small to study is told so', () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'answers.csv'), 'learner,item,score\na,x,1\na,y,0\nb,x,1\n');
  const { status, stderr } = knowtrace(studyArgs('study', 'elo'), { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/at least 10 learners.*has 2/)]);
});

test("compare breaks results down by a column, and its report keeps users' names as text", () => {
  const cwd = scratchFolder();
  const name = '<img src=x onerror=alert(1)>';
  const rows = Array.from({ length: 400 }, (_, row) =>
    [
      `L${row % 20}`,
      row % 40 < 20 ? name : 'sums',
      (row * 7) % 3 > 0 ? 1 : 0,
      row % 2 ? name : 'north',
    ].join(','),
  );
  writeFileSync(join(cwd, 'answers.csv'), ['learner,concept,score,School', ...rows].join('\n'));
  const args = [
    'compare',
    'answers.csv',
    '--models',
    'bkt,elo',
    '--group',
    'school',
    '--search',
    '--out',
    'out',
  ];
  const { models, report } = knowtraceJson(args, { cwd });
  expect(models[0].byGroup.map(({ label, scored }) => [label, scored])).toEqual([
    ['north', 190],
    [name, 190],
  ]);
  const page = readFileSync(join(cwd, report), 'utf8');
  expect(page).toContain('&#60;img src=x');
  expect(page).not.toMatch(/<img|NaN|undefined/);
});

test('the demo writes a report with charts that loads nothing', () => {
  const cwd = scratchFolder();
  const { report, sections } = knowtraceJson(['demo', '--out', 'demo'], { cwd });
  const page = readFileSync(join(cwd, report), 'utf8');
  expect(report).toBe(join('demo', 'report.html'));
  for (const { title } of sections) expect(page).toContain(`<h2>${title}</h2>`);
  expect(page).toMatch(/Synthetic learners from [^.]*jitter[^.]* can stand in/);
  expect(page).toContain('<svg');
  expect(page).not.toMatch(/<script|<link|src=|href="[^#]|NaN|undefined/);
});

realDataTest("DKT on OULAD shows the paper's findings", () => {
  const args = ['experiment', dataPath('oulad'), '--out', scratchFolder(), '--models', 'dkt'];
  const { real, substitutes } = knowtraceJson([
    ...args,
    '--real-ratios',
    '0',
    '--synthetic-ratios',
    '1',
  ]).verdict;
  const mcc = Object.fromEntries(substitutes.map((each) => [each.generator, each.figures.mcc]));
  expect(real.acc).toBeGreaterThanOrEqual(0.915);
  expect(real.mcc).toBeGreaterThanOrEqual(0.385);
  expect(mcc.jitter).toBeGreaterThanOrEqual(0.34);
  expect(Math.abs(mcc.distribution)).toBeLessThan(0.05);
  expect(Math.abs(mcc.resample)).toBeLessThan(0.05);
});

postgresTest(
  'a study on two workers, one killed in the middle of a job, equals the local run',
  async () => {
    const { cwd, read } = cohortFolder();
    const db = await scratchDatabase();
    const args = (out) => studyArgs(out, `dkt,bkt,${MEMORISER}`);
    const workerArgs = ['worker', '--db', db, '--threads', '1'];

    const doomed = start(workerArgs, { cwd: scratchFolder(), env: { STALL_AFTER: '1' } });
    const study = start([...args('queue'), '--db', db], { cwd });
    await doomed.says(/Finished[\s\S]*stalled/);
    const survivor = start(workerArgs, { cwd: scratchFolder() });
    await survivor.says(/Started/);
    doomed.child.kill('SIGKILL');
    expect(await study.ended).toEqual([0, null]);
    survivor.child.kill('SIGTERM');
    expect(await survivor.ended).toEqual([0, null]);

    knowtraceJson(args('local'), { cwd });
    expect(read('queue/study.json')).toBe(read('local/study.json'));
    expect(await queueRows(db)).toBe(0);
  },
);

postgresTest('the data leaves the database when its run is stopped or killed', async () => {
  const { cwd } = cohortFolder();
  const db = await scratchDatabase();
  const submit = () => start(['compare', 'answers.csv', '--models', 'elo', '--db', db], { cwd });
  const [stopped, killed] = [submit(), submit()];
  await Promise.all([stopped, killed].map(({ says }) => says(/No worker has taken a job/)));
  const both = await queueRows(db);

  killed.child.kill('SIGKILL');
  stopped.child.kill('SIGINT');
  expect(await stopped.ended).toEqual([null, 'SIGINT']);
  expect(await queueRows(db)).toBe(both / 2);

  await sql(db, "UPDATE knowtrace_jobs_v1.batch SET seen_at = now() - interval '1 hour'");
  start(['worker', '--db', db]);
  await vi.waitFor(async () => expect(await queueRows(db)).toBe(0), 60_000);
});

postgresTest('a database that does not exist is named, and its password is not', () => {
  const url = new URL(process.env.KNOWTRACE_POSTGRES);
  url.pathname = 'knowtrace_absent';
  url.password ||= 'not-to-be-shown';
  const { status, stderr } = knowtrace(['worker', '--db', url.href]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining('"knowtrace_absent" does not exist'),
  ]);
  expect(stderr).not.toContain(`:${url.password}@`);
});
