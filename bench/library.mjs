// The library's calls without start-up, in one process for each shape of data.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { here } from './measure.mjs';
import { tabulate } from './shapes.mjs';

export function timeLibrary({ scratch, flags }) {
  return tabulate('Call', async function* (shape) {
    const folder = mkdtempSync(join(scratch, 'shape-'));
    const args = ['--expose-gc', here('time-calls.mjs'), shape, folder, JSON.stringify(flags)];
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    const closed = once(child, 'close');
    for await (const line of createInterface(child.stdout)) yield JSON.parse(line);
    const [status] = await closed;
    if (status !== 0) process.exitCode = 1;
    rmSync(folder, { recursive: true });
  });
}
