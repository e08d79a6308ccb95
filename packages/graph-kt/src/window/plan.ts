import { conceptNames, InputError, type Log, parseSettings, unknownName } from '@knowtrace/core';
import { quantiles } from '@knowtrace/metrics';
import * as z from 'zod';
import { type Bounds, type Frame, onConcept, type Window, within } from './window.js';

export interface WindowOptions extends Bounds {
  readonly concept: string;
  /** The default is 10. */
  readonly steps?: number;
  /** Steps cut each learner's first so many answers. This is the default for data without times. */
  readonly first?: number;
}

const counts = z.object({
  steps: z.int().min(1).max(100).default(10),
  first: z.int().positive().optional(),
});

/** The times of the answers on the concept within the bounds, in order, and each learner's count. */
function survey(log: Log, concept: string, bounds: Bounds) {
  const { from = -Infinity, until = Infinity } = bounds;
  if (from >= until) throw new InputError('The window is empty: --from must be before --until.');
  if (!log.time && (bounds.from ?? bounds.until) !== undefined) {
    throw new InputError('The data has no times, so --from and --until do not apply to it.');
  }
  const [relevant, inside] = [onConcept(log, concept), within(log, bounds)];
  const times: number[] = [];
  const lengths = log.learners.map((_, l) => {
    let length = 0;
    for (let row = log.offsets[l]; row < log.offsets[l + 1]; row++) {
      if (!relevant(row) || !inside(row)) continue;
      length++;
      if (log.time && !Number.isNaN(log.time[row])) times.push(log.time[row]);
    }
    return length;
  });
  return { times: Float64Array.from(times).sort(), lengths: lengths.filter((n) => n > 0) };
}

/** The window to train on. With `leaveLater`, its default end leaves about half of the answers for labels. */
export function planWindow(log: Log, options: WindowOptions, leaveLater: boolean): Window {
  const { concept, from, until } = options;
  const { steps, first } = parseSettings(counts, options);
  const known = conceptNames(log);
  if (!known.includes(concept)) throw unknownName('concept', concept, known);
  const { times, lengths } = survey(log, concept, { from, until });
  if (lengths.length === 0) {
    throw new InputError(`No answer on "${concept}" lies in the window. Check --from and --until.`);
  }

  const answers = lengths.reduce((total, length) => total + length);
  const start = from ?? times[0];
  const middle = times[Math.floor((times.length - 1) / 2)];
  const end = until ?? (leaveLater ? middle : times[times.length - 1]);
  if (first === undefined && times.length >= answers / 2 && end > start) {
    return { concept, steps, span: end - start, timeKind: log.timeKind, from: start, until: end };
  }
  const [median, most] = quantiles(lengths, [0.5, 0.9]);
  const cut = first ?? Math.ceil(leaveLater && until === undefined ? median / 2 : most);
  return { concept, steps: Math.min(steps, cut), first: cut, from, until };
}

/**
 * Lays a cohort on a model's steps, by default from its first answer on the concept to its latest.
 * Steps widen for a cohort that outlasts them, so that neither early nor new answers are lost.
 */
export function layWindow(log: Log, frame: Frame, options: Bounds & { latest?: boolean }): Window {
  const { from, until, latest } = options;
  const { times, lengths } = survey(log, frame.concept, { from, until });
  if (frame.span === undefined || lengths.length === 0) return { ...frame, from, until, latest };
  const kind = frame.timeKind ?? 'number';
  if (times.length === 0 || (log.timeKind ?? 'number') !== kind) {
    throw new InputError(
      `The model's steps are windows of time, so the answers need ${kind}s as times. For other data, train with --first.`,
    );
  }
  const [start, end] = [from ?? times[0], until ?? times[times.length - 1]];
  return { ...frame, span: Math.max(frame.span, end - start), from: start, until: end };
}
