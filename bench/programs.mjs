// Contestants as programs to run. Each ends its output with a line of JSON.
import { spawnSync } from 'node:child_process';
import { here, lastLine, measure } from './measure.mjs';

const PYTHON = process.env.KNOWTRACE_PYTHON ?? 'python3';
const succeeds = (command, args) => spawnSync(command, args, { stdio: 'ignore' }).status === 0;

export const node = (script, ...args) => ({
  command: process.execPath,
  args: [here(`contestants/${script}`), ...args],
});

export const python = (name, module, script, args, command = PYTHON) => ({
  name,
  command,
  args: [here(`contestants/${script}`), ...args],
  installed: () => succeeds(command, ['-c', `import ${module}`]),
});

export const pyBkt = (...files) =>
  python('pyBKT', 'pyBKT.models', 'bkt.py', files, process.env.KNOWTRACE_PYBKT_PYTHON);

export function run({ command, args }) {
  const { megabytes, stdout } = measure(command, args);
  return { megabytes, ...JSON.parse(lastLine(stdout)) };
}
