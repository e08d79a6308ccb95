import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, test } from 'vitest';

export const CLI = fileURLToPath(new URL('../apps/cli/dist/main.js', import.meta.url));

/** A `test` that runs where the environment variable is set, and otherwise skips with the reason. */
export function testWith(variable, what) {
  return (name, body, timeout) =>
    test(name, { timeout }, (context) => {
      if (process.env[variable]) return body();
      console.warn(`Skipped "${name}": set ${variable} to ${what}.`);
      context.skip(variable);
    });
}

/** Skips the running test unless these programs are on the PATH. `.ci/run` allows no such skip. */
export function skipWithout(context, ...programs) {
  const folders = process.env.PATH.split(delimiter);
  const missing = programs.filter((name) => !folders.some((at) => existsSync(join(at, name))));
  if (missing.length === 0) return;
  console.warn(`Skipped "${context.task.name}": install ${missing.join(', ')}.`);
  context.skip();
}

export const realDataTest = testWith('KNOWTRACE_DATA', 'the folder of real data');

/** Each back end of the networks, with the `test` that runs on it. */
export const backendTests = [
  ['wasm', test],
  ['tensorflow', testWith('KNOWTRACE_TFJS_NODE', '1 once tfjs-node is installed')],
];

export const dataPath = (...parts) => join(process.env.KNOWTRACE_DATA, ...parts);

/** An empty folder that is removed when the running test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'knowtrace-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the built command, and gives its exit status and output. */
export function knowtrace(args, options = {}) {
  return spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
}

/** Runs the built command with --json, and gives the object. Any exit status but 0 fails the test. */
export function knowtraceJson(args, options = {}) {
  const { status, stdout, stderr } = knowtrace([...args, '--json'], options);
  if (status !== 0)
    throw new Error(`knowtrace ${args.join(' ')} exited with ${status}:\n${stderr}`);
  return JSON.parse(stdout);
}
