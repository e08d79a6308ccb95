import { clamp, type Log, range, Vocabulary } from '@knowtrace/core';
import crc32 from 'crc-32';
import { onConcept, type Window, within } from './window.js';

/** The answers on the concept within a window, by learner. A visit is a step in which a learner answered. */
export interface Observed {
  readonly log: Log;
  readonly window: Window;
  /** Where the window ends, counted in steps. */
  readonly end: number;
  /** Learners in the order of a hash of their ids, so that the order of a file decides nothing. */
  readonly learners: readonly string[];
  /** Each one's number in the log. */
  readonly source: Int32Array;
  /** Where each learner's answers begin, and where their visits begin. */
  readonly offsets: Int32Array;
  readonly visitOffsets: Int32Array;
  readonly items: readonly string[];
  /** For each answer: its row in the log, its item, and when it came, counted in steps. */
  readonly rows: Int32Array;
  readonly item: Int32Array;
  readonly at: Float64Array;
  /** For each visit: its step from 0, and where its answers begin. */
  readonly visitStep: Int32Array;
  readonly visitAnswers: Int32Array;
  /** Answers on the concept that the window leaves out. */
  readonly leftOut: number;
}

export function observe(log: Log, window: Window): Observed {
  const { steps, span, first = Infinity, from = 0, until = 0 } = window;
  const [relevant, inside] = [onConcept(log, window.concept), within(log, window)];
  const hashes = log.learners.map((name) => crc32.str(name));
  const items = new Vocabulary();
  const [source, rows, item, at, visitStep, visitAnswers]: number[][] = [[], [], [], [], [], []];
  const [offsets, visitOffsets] = [[0], [0]];
  let leftOut = 0;

  for (const l of range(hashes.length).sort((a, b) => hashes[a] - hashes[b])) {
    const own: number[] = [];
    for (let row = log.offsets[l]; row < log.offsets[l + 1]; row++) {
      if (!relevant(row)) continue;
      leftOut++;
      if (inside(row)) own.push(row);
    }
    if (own.length === 0) continue;
    let current = -1;
    (window.latest ? own.slice(-first) : own.slice(0, first)).forEach((row, i) => {
      const position =
        span && log.time ? ((log.time[row] - from) / span) * steps : ((i + 1) * steps) / first;
      // A step holds its end, as the window does. Rounding must not push an answer over it.
      const step = clamp(Math.ceil(position - 1e-9) - 1, 0, steps - 1);
      if (step !== current) {
        visitStep.push(step);
        visitAnswers.push(rows.length);
        current = step;
      }
      rows.push(row);
      item.push(items.add(log.questions[log.question[row]].item));
      at.push(Math.min(position, step + 1));
    });
    source.push(l);
    offsets.push(rows.length);
    visitOffsets.push(visitStep.length);
  }
  visitAnswers.push(rows.length);

  return {
    log,
    window,
    end: span ? ((until - from) / span) * steps : steps,
    learners: source.map((l) => log.learners[l]),
    source: new Int32Array(source),
    offsets: new Int32Array(offsets),
    visitOffsets: new Int32Array(visitOffsets),
    items: items.names,
    rows: new Int32Array(rows),
    item: new Int32Array(item),
    at: new Float64Array(at),
    visitStep: new Int32Array(visitStep),
    visitAnswers: new Int32Array(visitAnswers),
    leftOut: leftOut - rows.length,
  };
}

/** The steps that the window has reached. */
export const stepsReached = ({ end }: Observed): number => Math.max(1, Math.ceil(end - 1e-9));

/** For each learner, where their visits in the first `cut` steps end. */
export function visitEnds({ visitOffsets, visitStep }: Observed, cut: number): Int32Array {
  return visitOffsets.slice(1).map((all, l) => {
    let end = all;
    while (end > visitOffsets[l] && visitStep[end - 1] >= cut) end--;
    return end;
  });
}
