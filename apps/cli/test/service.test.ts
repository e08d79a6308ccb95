import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@knowtrace/server';
import { expect, test, vi } from 'vitest';
import { knowtrace, knowtraceJson, scratchFolder } from '../../../test/support.js';
import { modelFile, serve } from './service-support.js';

const TABLE = `learner,item,concept,score,max_score,time,duration
007,q1,fractions,1,3,2024-01-31,12.5
=Ada,q2,fractions;decimals,2,2,2024-02-01,
007,q2,fractions;decimals,0,2,2024-02-02,
`;

function folderWithTable() {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'answers.csv'), TABLE);
  return { cwd, run: (...args) => knowtraceJson(args, { cwd }) };
}

test('answers move from one database to another with their ids', () => {
  const { cwd, run } = folderWithTable();
  expect(run('import', 'answers.csv')).toEqual({ accepted: 3, duplicates: 0 });
  run('export', '--out', 'first.csv');
  expect(run('import', 'first.csv')).toEqual({ accepted: 0, duplicates: 3 });
  run('import', 'first.csv', '--db', 'other.db');
  run('export', '--out', 'second.csv', '--db', 'other.db');
  const [first, second] = ['first', 'second'].map((n) =>
    readFileSync(join(cwd, `${n}.csv`), 'utf8'),
  );
  expect(second).toBe(first);
  expect(run('export', '--out', 'one.csv', '--learner', '007').answers).toBe(2);

  writeFileSync(
    join(cwd, 'changed.csv'),
    `${first.replace(',1,3,', ',2,3,')}new,bo,q1,,1,1,,,,,,,,\n`,
  );
  const refused = knowtrace(['import', 'changed.csv'], { cwd });
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('another score')]);
  expect(run('export', '--out', 'all.csv').answers).toBe(3);
  expect(knowtrace(['erase', '007', '--db', 'mistyped.db'], { cwd }).status).toBe(2);
});

test('the commands take effect on a running server', async () => {
  const { cwd, run } = folderWithTable();
  const { url } = await serve(['--model', await modelFile(), '--db', join(cwd, 'knowtrace.db')]);
  const { id, key } = run('keys', 'create', 'tutors', '--scope', 'read');
  const client = createClient({ url, key });
  run('import', 'answers.csv');
  expect((await client.mastery('007')).answers).toBe(2);
  expect(run('erase', '007').learners).toEqual([{ learner: '007', erased: 2 }]);
  expect((await client.mastery('007')).answers).toBe(0);
  run('keys', 'revoke', id);
  await expect(client.mastery('007')).rejects.toMatchObject({ status: 401 });
  expect(run('keys', 'list').keys).toMatchObject([{ id, revoked_at: expect.any(String) }]);
});

test('serve --demo needs nothing else, and can retrain', async () => {
  const { client, page, key, stop } = await serve(['--demo'], '');
  expect(page).toContain(key);
  expect(await (await fetch(new URL('page.js', page))).text()).toContain('at-risk');
  const { method, learners } = await client.atRisk('fractions');
  expect(method).toBe('risk-model');
  expect(learners[0].reasons).not.toEqual([]);
  expect((await client.recommend(learners[0].learner)).items[0].title).toBeDefined();
  const { id } = await client.retrain({ model: 'elo' });
  await vi.waitUntil(async () => (await client.model(id)).status !== 'training', 120_000);
  expect(await client.activate(id)).toMatchObject({ name: 'elo', active: true });
  expect(await stop('SIGINT')).toBe(0);
});

test('the demo keeps out of a database with real answers', () => {
  const { cwd, run } = folderWithTable();
  run('import', 'answers.csv');
  const args = ['serve', '--demo', '--db', 'knowtrace.db', '--port', '0'];
  const { status, stderr } = knowtrace(args, { cwd, timeout: 60_000 });
  expect([status, stderr]).toEqual([2, expect.stringContaining('would mix')]);
});
