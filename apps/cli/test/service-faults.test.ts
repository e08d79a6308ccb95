import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '@knowtrace/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { postgresTest, scratchDatabase } from '../../../packages/experiments/test/support.js';
import { scratchFile, stores } from '../../../packages/tracker/test/support.js';
import { skipWithout } from '../../../test/support.js';
import { modelFile, serve } from './service-support.js';

const answer = (n) => ({ id: `a${n}`, learner: 'ada', concept: 'fractions', score: n % 2 });

async function storedIds(client) {
  const ids = [];
  for (let total = 1; ids.length < total; ) {
    const page = await client.answers('ada', { offset: ids.length, limit: 10_000 });
    ids.push(...page.answers.map(({ id }) => id));
    total = page.total;
  }
  return ids.sort();
}

/** Writers that post until a request fails, and begin with the ones that failed before. */
function writers() {
  const [acknowledged, unsure] = [[], []];
  let next = 0;
  const write = async (client) => {
    for (;;) {
      const sent = unsure.pop() ?? answer(next++);
      const failure = await client.record(sent).then(
        () => undefined,
        (error) => error,
      );
      if (!failure) acknowledged.push(sent.id);
      else return unsure.push(sent) && failure;
    }
  };
  return {
    acknowledged,
    run: (client) => Promise.all(Array.from({ length: 16 }, () => write(client))),
    /** Every acknowledged answer is there before any retry, and each answer once after them. */
    async expectNoneLostOrDoubled(client) {
      const before = new Set(await storedIds(client));
      expect(acknowledged.filter((id) => !before.has(id))).toEqual([]);
      await client.record(unsure);
      expect(await storedIds(client)).toEqual([...acknowledged, ...unsure.map((a) => a.id)].sort());
      expect((await client.mastery('ada')).answers).toBe(next);
    },
  };
}

const underLoad = ({ acknowledged }, more = 20) => {
  const wanted = acknowledged.length + more;
  return vi.waitUntil(() => acknowledged.length >= wanted, { timeout: 60_000, interval: 5 });
};

for (const [store, storeTest, emptyDatabase] of stores) {
  storeTest(`${store}: 20 SIGKILLs under load lose no answer and double none`, async () => {
    const args = ['--model', await modelFile(), '--db', await emptyDatabase()];
    const [load, random] = [writers(), seededRandom(1)];
    for (let kill = 0; kill < 20; kill++) {
      const { client, stop } = await serve(args);
      const writing = load.run(client);
      await underLoad(load);
      await sleep(random.int(60));
      await stop('SIGKILL');
      await writing;
    }
    await load.expectNoneLostOrDoubled((await serve(args)).client);
  });

  storeTest(`${store}: two servers that write to one learner agree with one alone`, async () => {
    const model = await modelFile('dkt');
    const db = await emptyDatabase();
    const servers = await Promise.all(
      [db, db, await scratchFile()].map((own) => serve(['--model', model, '--db', own])),
    );
    const [one, other, alone] = servers.map(({ client }) => client);
    const answers = Array.from({ length: 100 }, (_, time) => ({ ...answer(time), time }));
    const ask = (client) => client.predict('ada', { concept: 'fractions' });
    const post = async (client, seed) => {
      let accepted = 0;
      for (const n of seededRandom(seed).permutation(answers.length)) {
        accepted += (await client.record(answers[n])).accepted;
        if (n % 5 === 0) await ask(client);
      }
      return accepted;
    };
    const [first, second] = await Promise.all([
      post(one, 1),
      post(other, 2),
      alone.record(answers),
    ]);
    expect(first + second).toBe(answers.length);
    for (const client of [one, other]) {
      expect(await client.answers('ada')).toEqual(await alone.answers('ada'));
      expect((await ask(client)).p_pass).toBeCloseTo((await ask(alone)).p_pass, 5);
    }
  });
}

test('SIGTERM finishes what has begun, and exits with 0', async () => {
  const args = ['--model', await modelFile(), '--db', await scratchFile()];
  const [{ client, stop }, load] = [await serve(args), writers()];
  const writing = load.run(client);
  await underLoad(load);
  expect(await stop('SIGTERM')).toBe(0);
  await writing;
  expect(await storedIds((await serve(args)).client)).toEqual(load.acknowledged.sort());
});

// A limit on the size of the server's own files stands in for a full disk.
test('a full disk gives 503, and service resumes', async (context) => {
  skipWithout(context, 'prlimit');
  const db = await scratchFile();
  const [{ client, pid }, load] = [
    await serve(['--model', await modelFile(), '--db', db]),
    writers(),
  ];
  const limitFiles = (bytes) => execFileSync('prlimit', ['--pid', `${pid}`, `--fsize=${bytes}:`]);
  limitFiles(statSync(`${db}-wal`).size + 200_000);
  for (const failure of await load.run(client)) expect(failure.status).toBe(503);
  expect((await client.mastery('ada')).answers).toBe(load.acknowledged.length);
  limitFiles('unlimited');
  await load.expectNoneLostOrDoubled(client);
});

/** A relay on loopback in front of the test's database, which can be cut. */
async function relayTo(url) {
  const { hostname, port } = new URL(url);
  const sockets = new Set();
  let open = true;
  const relay = createServer((socket) => {
    if (!open) return socket.destroy();
    sockets.add(socket);
    pipeline(socket, connect({ host: hostname, port: port || 5432 }), socket, () => undefined);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const setOpen = (value) => {
    open = value;
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    setOpen(false);
    relay.close();
  });
  const host = `127.0.0.1:${relay.address().port}`;
  return { url: Object.assign(new URL(url), { host }).href, setOpen };
}

postgresTest('a lost database gives 503, and service resumes', async () => {
  const relay = await relayTo(await scratchDatabase());
  const { client, url } = await serve(['--model', await modelFile(), '--db', relay.url]);
  const load = writers();
  const writing = load.run(client);
  await underLoad(load);
  await client.atRisk('fractions');
  relay.setOpen(false);
  for (const failure of await writing) expect(failure.status).toBe(503);
  await expect(client.mastery('ada')).rejects.toMatchObject({ status: 503 });
  await expect(client.atRisk('fractions')).rejects.toMatchObject({ status: 503 });
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  expect((await fetch(`${url}/readyz`)).status).toBe(503);
  relay.setOpen(true);
  await load.expectNoneLostOrDoubled(client);
  expect((await client.atRisk('fractions')).total).toBe(1);
});
