import { LIMITS, startServer } from '@knowtrace/server';
import { expect, test, vi } from 'vitest';
import { serve } from './support.js';

const answer = { id: 'a', learner: 'ada', item: 'q', concept: 'fractions', score: 1 };

test('an engineer posts answers and reads every figure, whatever the ids hold', async () => {
  const { client } = await serve();
  const [learner, concept] = [`=a/b?c#d%20 é${'x'.repeat(400)}`, 'a/b; c'];
  const posted = { id: 'x/1', learner, item: 'q', concept: [concept, 'fractions'], score: 0 };
  expect(await client.record(posted)).toEqual({ accepted: 1, duplicates: 0, ids: ['x/1'] });
  expect((await client.answers(learner)).answers).toEqual([
    { ...posted, concept: 'a/b\\; c;fractions', max_score: 1 },
  ]);
  const failing = await client.predict(learner, { concept: 'fractions' });
  await client.regrade('x/1', { score: 1 });
  const passing = await client.predict(learner, { concept: 'fractions' });
  expect(passing.p_pass).toBeGreaterThan(failing.p_pass);

  expect((await client.mastery(learner)).concepts[0]).toMatchObject({ concept, answers: 1 });
  expect((await client.recommend(learner, { count: 2 })).items).toMatchObject([
    { concept: 'fractions', p_pass: expect.any(Number) },
    { reason: expect.any(String) },
  ]);
  expect((await client.atRisk(concept)).learners).toMatchObject([{ learner, rank: 1 }]);
  expect(await (await client.atRiskCsv(concept)).text()).toContain(`\n'${learner},`);
  expect(await client.erase(learner)).toEqual({ erased: 1 });
  expect(await client.answers(learner)).toEqual({ answers: [], total: 0 });
  expect(await client.concepts()).toEqual({ concepts: [] });
});

test('a row of text is read as it is in a table', async () => {
  const { send, client } = await serve();
  const row = { learner: '007', item: 'q', score: '7.5', max_score: '10', time: '12' };
  await send('POST', '/v1/answers', { ...row, ID: 1, Hints: '', duration: '-3' });
  expect((await client.answers('007')).answers).toEqual([
    { ...row, id: '1', concept: '', score: 7.5, max_score: 10, time: 12 },
  ]);
});

test('bad requests are explained, and store nothing', async () => {
  const { send, client } = await serve();
  const bodies = [
    [{ ...answer, score: 7 }, 400, 'Give max_score'],
    [{ ...answer, score: null }, 400, '"score"'],
    [{ ...answer, score: '' }, 400, '"score"'],
    [{ ...answer, score: '0,5' }, 400, '"score"'],
    [{ ...answer, Score: 0 }, 400, 'no field "Score"'],
    [{ answers: [answer] }, 400, 'no field "answers"'],
    [{ ...answer, learner: undefined }, 400, '"learner" is missing'],
    [{ ...answer, maxScore: 10 }, 400, 'maxScore'],
    [{ ...answer, learner: '' }, 400, '"learner"'],
    [{ ...answer, learner: 'a\0b' }, 400, '"learner"'],
    [{ ...answer, time: '01/02/2024' }, 400, 'could be'],
    [[answer, { learner: 'ada', score: 1 }], 400, 'Answer 2: Give an item'],
    [[answer, { ...answer, score: 0 }], 409, 'another score'],
    ['{"learner":', 400, 'JSON'],
    ['', 400, 'expected object'],
    [`${'['.repeat(100_000)}${']'.repeat(100_000)}`, 400, 'expected object'],
    [Array(LIMITS.answersPerRequest + 1).fill(answer), 413, 'Send fewer'],
    [' '.repeat(LIMITS.bodyBytes + 1), 413, '4 MB'],
  ];
  for (const [body, status, words] of bodies) {
    const response = await send('POST', '/v1/answers', body);
    expect([response.status, (await response.json()).error]).toEqual([
      status,
      expect.stringContaining(words),
    ]);
  }
  expect((await client.answers('ada')).total).toBe(0);
  for (const [path, status] of [
    ['/v1/learners/ada/prediction', 400],
    ['/v1/learners/ada/answers?limit=-1', 400],
    ['/v1/learners/%E0/answers', 400],
    ['/v1/learners/ada/recommendations?concept=none', 400],
    ['/v1/concepts/none/at-risk', 404],
    ['/v1/models/none', 404],
  ]) {
    expect([path, (await send('GET', path)).status]).toEqual([path, status]);
  }
});

test('every route under /v1 is described, and needs a key of its scope', async () => {
  const { send, client } = await serve();
  const { paths } = await (await send('GET', '/openapi.json', undefined, '')).json();
  expect(JSON.stringify(paths['/v1/answers'].post.requestBody)).toContain('max_score');
  const [reader, writer] = await Promise.all(
    ['read', 'write'].map((scope) => client.createKey({ name: scope, scopes: [scope] })),
  );
  const routes = Object.entries(paths)
    .filter(([path]) => path.startsWith('/v1/'))
    .flatMap(([path, methods]) => Object.keys(methods).map((m) => [m.toUpperCase(), path]));
  expect(routes).toHaveLength(22);
  for (const [method, path] of routes) {
    const status = async (key) =>
      (await send(method, path.replace('{id}', 'x'), undefined, key)).status;
    const mayRead = method === 'GET' && path !== '/v1/keys';
    const mayWrite = /^\/v1\/(answers|xapi)/.test(path);
    expect([path, await status(''), await status('wrong')]).toEqual([path, 401, 401]);
    expect([path, (await status(reader.key)) !== 403]).toEqual([path, mayRead]);
    expect([path, (await status(writer.key)) !== 403]).toEqual([path, mayWrite]);
  }
  await client.revokeKey(reader.id);
  expect((await send('GET', '/v1/models', undefined, reader.key)).status).toBe(401);
});

test('with no key, one is made, shown once and stored as a hash', async () => {
  const { madeKey, send, tracker, url } = await serve({ key: undefined });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await send('GET', '/v1/keys', undefined, madeKey)).status).toBe(200);
  const rows = await tracker.store.db.selectFrom('kt_keys').selectAll().execute();
  expect(JSON.stringify(rows)).not.toContain(madeKey);
  const second = await startServer(tracker, { port: 0, logLevel: 'silent' });
  await second.close();
  expect(second.madeKey).toBeUndefined();
  const port = Number(new URL(url).port);
  await expect(startServer(tracker, { port, logLevel: 'silent' })).rejects.toThrow('in use');
});

test('past its rate a key gets 429, and the client waits it out', async () => {
  const { send, client } = await serve({ requestsPerSecond: 2 });
  const responses = await Promise.all(Array.from({ length: 20 }, () => send('GET', '/v1/models')));
  expect(new Set(responses.map(({ status }) => status))).toEqual(new Set([200, 429]));
  expect(responses.find(({ ok }) => !ok).headers.get('retry-after')).toBe('1');
  expect(await client.record(answer)).toMatchObject({ accepted: 1 });
});

test('graded xAPI statements become answers', async () => {
  const { client } = await serve();
  const launched = {
    actor: { mbox: 'mailto:ada@example.org' },
    verb: { id: 'http://adlnet.gov/expapi/verbs/launched' },
    object: { id: 'https://example.org/q1' },
  };
  const answered = {
    ...launched,
    id: '6690e6c9-3ef0-4ed3-8b37-7f3964730bee',
    verb: { id: 'http://adlnet.gov/expapi/verbs/answered' },
    result: { score: { raw: 3, max: 4 }, duration: 'PT1M30S' },
    timestamp: '2024-01-31T15:30:00+01:00',
  };
  const receipt = await client.recordStatements([launched, answered, answered]);
  expect(receipt).toMatchObject({ accepted: 1, duplicates: 1, skipped: 1 });
  expect((await client.answers('ada@example.org')).answers).toMatchObject([
    { id: answered.id, score: 3, max_score: 4, duration: 90, time: '2024-01-31T14:30:00Z' },
  ]);
  await expect(client.recordStatements([answered, 5])).rejects.toThrow('Statement 2');
});

test('logs and metrics name routes, and never learners', async () => {
  const lines = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const { send, tracker } = await serve({ logLevel: 'debug' });
  await send('POST', '/v1/answers', { ...answer, learner: 'secret' });
  await send('POST', '/v1/answers', { ...answer, learner: 'secret', score: 0 });
  await send('GET', '/v1/learners/secret/nothing');
  vi.spyOn(tracker, 'mastery').mockRejectedValue(new Error('A fault about secret'));
  expect((await send('GET', '/v1/learners/secret/mastery')).status).toBe(500);
  const metrics = await (await send('GET', '/metrics', undefined, '')).text();
  const logged = lines.mock.calls.map(([, line]) => JSON.parse(line));
  lines.mockRestore();

  expect(metrics).toContain('knowtrace_answers_total 1');
  expect(metrics).toContain(
    'knowtrace_request_seconds_count{route="POST /v1/answers",status="409"}',
  );
  expect(logged).toContainEqual(
    expect.objectContaining({ route: 'POST /v1/answers', status: 200 }),
  );
  expect(metrics + JSON.stringify(logged)).not.toContain('secret');
});
