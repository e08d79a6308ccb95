// Starts servers on loopback and sends them requests, for service.mjs.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';

export const CONNECTIONS = 32;
const KEY = randomUUID();
const PRINT_PEAK = `data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;

/** The process must print its `url` as JSON. `stop` gives its peak memory in MB. */
export async function start(args, cwd) {
  const child = spawn(process.execPath, ['--import', PRINT_PEAK, ...args], {
    cwd,
    env: { ...process.env, KNOWTRACE_API_KEY: KEY },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => child.kill());
  const printed = async () => JSON.parse((await once(child.stdout, 'data'))[0]);
  const { url } = await printed();
  async function stop() {
    child.kill();
    const [kilobytes] = await Promise.all([printed(), once(child, 'close')]);
    return kilobytes / 1024;
  }
  return { url, port: Number(new URL(url).port), stop };
}

/** The milliseconds that one request takes. With a body it is a post. */
export async function timeRequest({ url }, path, body) {
  const headers = { authorization: `Bearer ${KEY}`, 'content-type': 'application/json' };
  const began = performance.now();
  const response = await fetch(`${url}/v1${path}`, {
    headers,
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path} gave ${response.status}: ${text}`);
  return performance.now() - began;
}

/** `fetch` is slower than the servers, so load goes over plain sockets. */
const post = (body) =>
  `POST /v1/answers HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer ${KEY}\r\ncontent-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`;

/** Each connection sends its next request when it has the last one's answer. */
export async function load({ port }, seconds, body) {
  const latencies = [];
  const startedAt = performance.now();
  const drive = () =>
    new Promise((resolve, reject) => {
      const socket = connect({ host: '127.0.0.1', port, noDelay: true });
      let [sentAt, received] = [0, ''];
      const send = () => {
        [sentAt, received] = [performance.now(), ''];
        if (sentAt - startedAt < 1000 * seconds) socket.write(post(JSON.stringify(body())));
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
  return { latencies, seconds: (performance.now() - startedAt) / 1000 };
}
