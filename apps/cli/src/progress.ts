import type { Progress } from '@knowtrace/core';

const terminal = process.stderr.isTTY;
/** A terminal redraws one line; a log file gets a new line now and then. */
const INTERVAL_MS = terminal ? 100 : 5000;

let current = { label: '', startedAt: 0, doneAtStart: 0 };
let shownAt = 0;
let lineOpen = false;

/** Shows how far a job is, and the time left, on standard error. */
export function showProgress({ label, done, total, detail }: Progress): void {
  const now = performance.now();
  if (label !== current.label) current = { label, startedAt: now, doneAtStart: done };
  if (now - shownAt < INTERVAL_MS) return;
  shownAt = now;

  const parts = [
    `${label} ${done.toLocaleString('en')}${total ? `/${total.toLocaleString('en')}` : ''}`,
  ];
  if (detail) parts.push(detail);
  if (total && done > current.doneAtStart && done < total) {
    const msEach = (now - current.startedAt) / (done - current.doneAtStart);
    const seconds = Math.ceil((msEach * (total - done)) / 1000);
    parts.push(`about ${seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`);
  }
  const line = parts.join(', ');
  process.stderr.write(
    terminal ? `\r\x1b[K${line.slice(0, process.stderr.columns - 1)}` : `${line}\n`,
  );
  lineOpen = terminal;
}

/** Clears the progress line, so that other output starts on a clean one. */
export function endProgress(): void {
  if (lineOpen) process.stderr.write('\r\x1b[K');
  lineOpen = false;
}

/** Passes things on, and shows how many of the total have gone by. */
export function* withProgress<Thing>(
  label: string,
  total: number | undefined,
  things: Iterable<Thing>,
) {
  let done = 0;
  for (const thing of things) {
    if (done++ % 256 === 0) showProgress({ label, done, total });
    yield thing;
  }
}
