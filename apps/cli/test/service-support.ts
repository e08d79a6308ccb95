import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { writeModelFile } from '@knowtrace/core/node';
import { createClient } from '@knowtrace/server';
import { onTestFinished } from 'vitest';
import { train } from '../../../packages/tracker/test/support.js';
import { CLI, scratchFolder } from '../../../test/support.js';

const KEY = 'key-of-the-test';

export async function modelFile(name = 'bkt') {
  const path = join(scratchFolder(), 'course.model');
  await writeModelFile(path, (await train(name)).toData());
  return path;
}

/** Runs `serve` on a free port of loopback, until `stop` is called or the running test ends. */
export async function serve(args, key = KEY) {
  const env = { ...process.env, KNOWTRACE_API_KEY: key };
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--json', ...args], { env });
  const [exited, log] = [once(child, 'exit'), text(child.stderr)];
  const stop = async (signal) => {
    child.kill(signal);
    return (await exited)[0];
  };
  onTestFinished(() => stop('SIGKILL'));
  const [printed] = await Promise.race([once(child.stdout, 'data'), exited]);
  if (!Buffer.isBuffer(printed)) throw new Error(`serve ended:\n${await log}`);
  const started = JSON.parse(printed);
  const client = createClient({ url: started.url, key: key || started.key, retries: 0 });
  return { ...started, pid: child.pid, client, stop };
}
