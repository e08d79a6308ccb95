// Times the library's calls on one shape, and prints a line of JSON for each.
import { readFileSync, writeFileSync } from 'node:fs';
import { isInputError } from '@knowtrace/core';
import { libraryCalls } from './calls.mjs';
import { timed } from './contestants/timed.mjs';
import { rowFilter } from './measure.mjs';
import { SHAPES } from './shapes.mjs';

const [shape, folder, flags] = [process.argv[2], process.argv[3], JSON.parse(process.argv[4])];
const calls = await libraryCalls(SHAPES[shape], folder);
const wanted = rowFilter(flags);
const results = new Map();

/** Beyond this many answers, work that a command also times is done only with --full. */
const REPEATED_UP_TO = 300_000;

/** The peak is the process's during the call, so it counts the data and what earlier calls left. */
async function time(call) {
  const inputs = [];
  for (const need of call.needs) inputs.push(await resultOf(need));
  globalThis.gc();
  // Linux resets its high-water mark of memory on this request; see proc(5).
  writeFileSync('/proc/self/clear_refs', '5');
  const { result, seconds } = await timed(() => call.work(...inputs));
  const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'));
  results.set(call, result);
  return { seconds, megabytes: kilobytes / 1024 };
}

async function resultOf(call) {
  if (!results.has(call)) await time(call);
  return results.get(call);
}

async function cellOf(call) {
  const repeats = call.command && !flags.full;
  if (repeats && (await resultOf(calls[0])).grade.length > REPEATED_UP_TO)
    return `see \`${call.command}\``;
  return time(call);
}

for (const [c, call] of calls.entries()) {
  if (!call.name || !wanted(`${call.name} on ${shape}`)) continue;
  const cell = await cellOf(call).catch((error) => {
    // Some data does not suit a call, such as a class of 30 for differential privacy.
    console.error(isInputError(error) ? error.message : error);
    if (isInputError(error)) return 'refused';
    process.exitCode = 1;
    return 'failed';
  });
  console.log(JSON.stringify([call.name, cell]));
  const needed = new Set(calls.slice(c + 1).flatMap(({ needs }) => needs));
  for (const earlier of results.keys()) if (!needed.has(earlier)) results.delete(earlier);
}
