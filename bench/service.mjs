// Times `knowtrace serve` with the default model over loopback; see docs/performance.md.
//   node bench/service.mjs [--seconds 1.5] [--rounds 5] [--stored 1000000] [--db POSTGRES_URL]
// `--db` must name an empty database, and only the rows for stored answers use it.
import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CONNECTIONS, load, start, timeRequest } from './http.mjs';
import {
  CLI,
  here,
  measure,
  median,
  printHead,
  printRow,
  simulated,
  threeDigits,
} from './measure.mjs';

const { values: flags } = parseArgs({
  options: {
    seconds: { type: 'string', default: '1.5' },
    rounds: { type: 'string', default: '5' },
    stored: { type: 'string', default: '1000000' },
    db: { type: 'string' },
  },
});
const ANSWERS_EACH = 100;
const LEARNERS = Math.ceil(flags.stored / ANSWERS_EACH);
const BATCH = 100;
const BARE = `const app = require('fastify')();
  process.on('SIGTERM', () => process.exit());
  app.post('/v1/answers', async () => ({ ok: true }));
  app.listen({ host: '127.0.0.1', port: 0 }).then((url) => console.log(JSON.stringify({ url })));`;

const READS = {
  prediction: (learner) => `/learners/${learner}/prediction?item=addition-q2`,
  mastery: (learner) => `/learners/${learner}/mastery`,
  recommendations: (learner) => `/learners/${learner}/recommendations`,
  answers: (learner) => `/learners/${learner}/answers`,
  'at-risk': () => '/concepts/addition/at-risk',
  'heat-map': () => '/concepts/addition/heat-map',
  concepts: () => '/concepts',
  course: (learner) => `/learners/${learner}/course?concept=addition`,
};

const folder = mkdtempSync(join(tmpdir(), 'knowtrace-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
const knowtrace = (...args) => measure(process.execPath, [CLI, ...args, '--json']).stdout;
const count = (value) => Math.round(value).toLocaleString('en');
const model = join(folder, 'course.model');

const serve = (db) =>
  start([
    CLI,
    'serve',
    '--model',
    model,
    '--db',
    db,
    ...'--port 0 --rate 1000000 --log warn --json'.split(' '),
  ]);

function stored(learners, db) {
  const table = simulated(folder, `--learners ${learners} --answers ${ANSWERS_EACH}`);
  return { db, name: count(JSON.parse(knowtrace('import', table, '--db', db)).accepted) };
}

/** The id and by default the learner are random, so each answer falls on other pages of both indexes. */
const answer = (learner = `learner-${1 + Math.floor(Math.random() * LEARNERS)}`) => ({
  id: randomUUID(),
  learner,
  item: 'addition-q1',
  concept: 'addition',
  score: Math.round(Math.random()),
  time: new Date().toISOString(),
});

/** A column of the table of reads. Each read has a learner of its own, whose state it first builds. */
async function timeReads({ db }) {
  const server = await serve(db);
  await timeRequest(server, '/models');
  const cells = [];
  for (const [i, pathOf] of Object.values(READS).entries()) {
    const learner = `learner-${i + 1}`;
    const first = await timeRequest(server, pathOf(learner));
    const later = [];
    for (const began = performance.now(); later.length < 3 || performance.now() - began < 500; ) {
      await timeRequest(server, '/answers', answer(learner));
      later.push(await timeRequest(server, pathOf(learner)));
      if (later.length === 100) break;
    }
    cells.push([first, median(later)].map(threeDigits));
  }
  return [...cells, ['', `${count(await server.stop())} MB`]];
}

/** The servers take turns, so that a change in the machine's load meets all. Rates are over all rounds. */
async function inTurns(servers, rounds, body) {
  for (const server of servers) await load(server, 1, body);
  const runs = servers.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, server] of servers.entries())
      runs[i].push(await load(server, flags.seconds, body));
  }
  return runs.map((own) => {
    const latencies = Float64Array.from(own.flatMap((run) => run.latencies)).sort();
    const rate = latencies.length / own.reduce((total, run) => total + run.seconds, 0);
    return { rate, p99: latencies[Math.floor(0.99 * latencies.length)] };
  });
}

async function printPosts(stores) {
  const bareServer = await start(['--eval', BARE], here('../apps/server'));
  const servers = await Promise.all(stores.map(({ db }) => serve(db)));
  const [bare, ...singles] = await inTurns([bareServer, ...servers], flags.rounds, answer);
  const batches = await inTurns(servers, 1, () => Array.from({ length: BATCH }, () => answer()));
  await bareServer.stop();
  printHead([
    'Answers stored',
    'Posts a second',
    'Bare route',
    'Share',
    'p99, ms',
    `Answers a second, ${BATCH} to a post`,
    'Peak MB',
  ]);
  for (const [i, { rate, p99 }] of singles.entries()) {
    printRow([
      stores[i].name,
      count(rate),
      count(bare.rate),
      (rate / bare.rate).toFixed(2),
      p99.toFixed(1),
      count(BATCH * batches[i].rate),
      count(await servers[i].stop()),
    ]);
  }
}

/** No durable write is quicker, so it bounds the rate at `CONNECTIONS` answers in this time. */
function syncMilliseconds() {
  const file = openSync(join(folder, 'sync'), 'w');
  const times = Array.from({ length: 200 }, () => {
    const before = performance.now();
    writeSync(file, Buffer.alloc(4096), 0, 4096, 0);
    fsyncSync(file);
    return performance.now() - before;
  });
  closeSync(file);
  return median(times);
}

knowtrace('train', simulated(folder, '--learners 200'), '--out', model);
const large = stored(LEARNERS, flags.db ?? join(folder, 'large.db'));
const classes = [stored(30, join(folder, 'small.db')), large];
const columns = [];
for (const store of classes) columns.push(await timeReads(store));
printHead([
  'Read, ms',
  ...classes.flatMap(({ name }) => [`First, ${name} stored`, 'After a new answer']),
]);
for (const [row, name] of [...Object.keys(READS), 'Peak memory'].entries()) {
  printRow([name, ...columns.flatMap((column) => column[row])]);
}
console.log();
await printPosts([{ name: '0', db: join(folder, 'empty.db') }, large]);
console.log(
  `\n${flags.db ? 'PostgreSQL' : 'SQLite'}, ${CONNECTIONS} connections, fsync ${syncMilliseconds().toFixed(2)} ms`,
);
