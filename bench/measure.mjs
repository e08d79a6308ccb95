import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const CLI = here('../apps/cli/dist/main.js');

/** Runs a process, and gives its wall time, its output and, from GNU time, its peak memory. */
export function measure(command, args) {
  const began = performance.now();
  const { status, stdout, stderr, error } = spawnSync('time', ['-f', '%M', command, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (error) throw new Error('The benchmarks need GNU time on the PATH.', { cause: error });
  const seconds = (performance.now() - began) / 1000;
  // An audit that finds risk has still done all its work.
  if (status !== 0 && status !== 3)
    throw new Error(`${command} ${args.join(' ')} failed:\n${stderr}`);
  return { seconds, megabytes: Number(lastLine(stderr)) / 1024, stdout };
}

export const lastLine = (text) => text.trim().split('\n').at(-1);

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export const threeDigits = (value) => Number(value.toPrecision(3)).toString();

export function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHead(cells) {
  printRow(cells);
  console.log(`${'|---'.repeat(cells.length)}|`);
}

/** A file of the real data, or undefined without KNOWTRACE_DATA. */
export const realData = (path) =>
  process.env.KNOWTRACE_DATA && join(process.env.KNOWTRACE_DATA, path);

/** The training and the test file of a real split. */
export const split = (name) =>
  ['train', 'test'].map((part) => realData(`splits/${name}_${part}.csv.gz`));

/** A simulated table with these flags of `simulate`, made when it is first asked for. */
export function simulated(scratch, flags) {
  const path = join(scratch, `${flags.replace(/\W+/g, '_')}.csv`);
  if (!existsSync(path))
    measure(process.execPath, [CLI, 'simulate', ...flags.split(' '), '--out', path]);
  return path;
}

/** Tells whether the name of a row or cell is picked by the patterns of --only and --skip. */
export const rowFilter =
  ({ only = '', skip }) =>
  (name) =>
    new RegExp(only, 'i').test(name) && !(skip && new RegExp(skip, 'i').test(name));
