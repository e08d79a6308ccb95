import { encodeModel, isInputError } from '@knowtrace/core';
import { fitModel, jobRunner, runWorker } from '@knowtrace/experiments';
import { simulateCohort } from '@knowtrace/generators';
import { getModel } from '@knowtrace/models';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MEMORISER, postgresTest, queueRows, scratchDatabase, sql } from './support.js';

const log = simulateCohort({ learners: 30 });

function startWorker(db) {
  const controller = new AbortController();
  const done = runWorker({ db, threads: 1, signal: controller.signal });
  const stop = () => {
    controller.abort();
    return done;
  };
  onTestFinished(stop);
  return stop;
}

async function checkRunner(runner) {
  const direct = await (await getModel('elo')).fit(log, { passMark: 0.7 });
  const bytes = await fitModel(runner, log, { model: 'elo', passMark: 0.7 });
  expect([...bytes]).toEqual([...encodeModel(direct.toData())]);

  const plan = { source: 'nope', settings: {} };
  const error = await runner.run({ job: 'fit', log, inputs: [plan] }).catch((thrown) => thrown);
  expect([isInputError(error), error.message]).toEqual([
    true,
    expect.stringMatching(/no model "nope"/),
  ]);

  const crash = fitModel(runner, log, { model: MEMORISER, settings: { rate: -1 } });
  await expect(crash).rejects.toThrow(/exited|lost with its worker/);
}

test("threads give a direct fit's model, a user's mistake as such, and a dead thread as an error", () =>
  checkRunner(jobRunner()));

test('a running job can be stopped', async () => {
  vi.stubEnv('STALL_AFTER', '0');
  onTestFinished(() => vi.unstubAllEnvs());
  const stalled = fitModel(jobRunner(), log, {
    model: MEMORISER,
    signal: AbortSignal.timeout(500),
  });
  await expect(stalled).rejects.toThrow(/timeout/);
});

test('a job that was planned for other code is refused', async () => {
  const inputs = [{ name: 'elo', source: 'elo', code: 'older', settings: {} }];
  await expect(jobRunner().run({ job: 'fit', log, inputs })).rejects.toThrow(/another version/);
});

test('a URL of another kind is refused', async () => {
  await expect(fitModel(jobRunner({ db: 'jobs.db' }), log, { model: 'elo' })).rejects.toThrow(
    /PostgreSQL URL/,
  );
});

postgresTest('the queue does the same, and keeps nothing afterwards', async () => {
  const db = await scratchDatabase();
  const stop = startWorker(db);
  await checkRunner(jobRunner({ db }));
  expect(await queueRows(db)).toBe(0);
  expect(await stop()).toBe(2);
});

postgresTest(
  'a log in several parts arrives whole, and broken connections are survived',
  async () => {
    const db = await scratchDatabase();
    const large = simulateCohort({ learners: 4000 });
    const fitting = fitModel(jobRunner({ db }), large, { model: 'item-mean' });
    await vi.waitFor(
      async () => expect(await sql(db, 'SELECT 1 FROM knowtrace_jobs_v1.job')).toHaveLength(1),
      30_000,
    );
    expect((await sql(db, 'SELECT 1 FROM knowtrace_jobs_v1.log_part')).length).toBeGreaterThan(1);
    await sql(
      db,
      'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
    );
    startWorker(db);
    expect([...(await fitting)]).toEqual([
      ...(await fitModel(jobRunner(), large, { model: 'item-mean' })),
    ]);
  },
);
