// Posts single answers over loopback to `knowtrace serve` with the default model, and to a bare
// Fastify JSON route in the same run.
//   node bench/service.mjs [--seconds 5] [--rounds 3] [--stored 1000000] [--db POSTGRES_URL]
// `--db` must name an empty database. The figures are medians of the rounds.
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { connect } from 'node:net';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { values: flags } = parseArgs({
  options: {
    seconds: { type: 'string', default: '5' },
    rounds: { type: 'string', default: '3' },
    stored: { type: 'string', default: '1000000' },
    db: { type: 'string' },
  },
});
const [CONNECTIONS, ANSWERS_EACH, KEY] = [32, 100, randomUUID()];
const learners = Math.ceil(flags.stored / ANSWERS_EACH);
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const CLI = pathOf('../apps/cli/dist/main.js');
const BARE = `const app = require('fastify')();
  app.post('/v1/answers', async () => ({ ok: true }));
  app.listen({ host: '127.0.0.1', port: 0 }).then((url) => console.log(JSON.stringify({ url })));`;

const folder = mkdtempSync(join(tmpdir(), 'knowtrace-bench-'));
const children = [];
const knowtrace = (...args) =>
  execFileSync(process.execPath, [CLI, ...args.map(String)], { cwd: folder, stdio: 'pipe' });
const quantile = (values, q) => Float64Array.from(values).sort()[Math.floor(q * values.length)];

async function start(args, cwd) {
  const env = { ...process.env, KNOWTRACE_API_KEY: KEY };
  const child = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  children.push(child);
  const [printed] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  return Number(new URL(JSON.parse(printed).url).port);
}

/** The id and the learner are random, so each answer falls on other pages of both indexes. */
function request() {
  const body = JSON.stringify({
    id: randomUUID(),
    learner: `learner-${1 + Math.floor(Math.random() * learners)}`,
    item: 'fractions-1',
    concept: 'fractions',
    score: Math.round(Math.random()),
    time: new Date().toISOString(),
  });
  return `POST /v1/answers HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer ${KEY}\r\ncontent-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`;
}

/** Each connection sends its next request when it has the last one's answer. */
async function load(port, seconds) {
  const latencies = [];
  const startedAt = performance.now();
  const drive = () =>
    new Promise((resolve, reject) => {
      const socket = connect({ host: '127.0.0.1', port, noDelay: true });
      let [sentAt, received] = [0, ''];
      const send = () => {
        [sentAt, received] = [performance.now(), ''];
        if (sentAt - startedAt < 1000 * seconds) socket.write(request());
        else socket.end(resolve);
      };
      socket.setTimeout(30_000, () => socket.destroy(new Error('No answer came.')));
      socket.on('connect', send).on('error', reject);
      socket.on('data', (chunk) => {
        received += chunk.latin1Slice();
        if (!received.endsWith('}')) return;
        if (!received.startsWith('HTTP/1.1 200')) return socket.destroy(new Error(received));
        latencies.push(performance.now() - sentAt);
        send();
      });
    });
  await Promise.all(Array.from({ length: CONNECTIONS }, drive));
  const rate = (1000 * latencies.length) / (performance.now() - startedAt);
  return { rate, p50: quantile(latencies, 0.5), p99: quantile(latencies, 0.99) };
}

/** The two take turns, so that a change in the machine's load meets both. */
async function compare(stored, barePort, port) {
  for (const warming of [barePort, port]) await load(warming, 1);
  const rounds = [];
  for (let round = 0; round < flags.rounds; round++) {
    const bare = await load(barePort, flags.seconds);
    rounds.push({ bare: bare.rate, ...(await load(port, flags.seconds)) });
  }
  const [bare, rate, p50, p99] = ['bare', 'rate', 'p50', 'p99'].map((name) =>
    quantile(
      rounds.map((round) => round[name]),
      0.5,
    ),
  );
  return {
    'stored at the start': stored,
    'bare route /s': Math.round(bare),
    'answers /s': Math.round(rate),
    'share of bare': Number((rate / bare).toFixed(2)),
    'p50 ms': Number(p50.toFixed(1)),
    'p99 ms': Number(p99.toFixed(1)),
  };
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
  return quantile(times, 0.5);
}

try {
  knowtrace('simulate', '--learners', 200, '--out', 'small.csv');
  knowtrace('train', 'small.csv', '--out', 'course.model');
  knowtrace('simulate', '--learners', learners, '--answers', ANSWERS_EACH, '--out', 'large.csv');
  const barePort = await start(['--eval', BARE], pathOf('../apps/server'));
  const serve = (db) =>
    start([CLI, 'serve', '--model', 'course.model', '--db', db, '--port', '0', '--json'], folder);

  const empty = await compare(0, barePort, await serve(flags.db ?? 'empty.db'));
  const db = flags.db ?? 'large.db';
  const { accepted } = JSON.parse(knowtrace('import', 'large.csv', '--db', db, '--json'));
  const large = await compare(accepted, barePort, await serve(db));
  console.table([empty, large]);
  console.log(
    `${flags.db ? 'PostgreSQL' : 'SQLite'}, ${CONNECTIONS} connections, fsync ${syncMilliseconds().toFixed(2)} ms, ${cpus().length} × ${cpus()[0].model}, Node ${process.version}`,
  );
} finally {
  const running = children.filter((child) => child.kill());
  await Promise.all(running.map((child) => once(child, 'exit')));
  rmSync(folder, { recursive: true, force: true });
}
