import type { Log } from '@knowtrace/core';
import * as z from 'zod';

/** What a model keeps of its window: enough to lay another cohort on the same steps. */
export const frameSchema = z.object({
  concept: z.string(),
  steps: z.int().positive(),
  /** Where steps are times: the time that they cover together. */
  span: z.number().positive().optional(),
  timeKind: z.enum(['date', 'number']).optional(),
  /** Otherwise they cut this many answers of each learner. */
  first: z.int().positive().optional(),
});

export type Frame = z.output<typeof frameSchema>;

/** Both ends belong to the window. Dates are milliseconds since 1970. */
export interface Bounds {
  readonly from?: number;
  readonly until?: number;
}

/** The answers that are observed, and the steps that they fall into. */
export interface Window extends Frame, Bounds {
  /** Whether each learner's latest answers are cut, in place of their first. */
  readonly latest?: boolean;
}

/** Tells whether a row is on the concept. */
export function onConcept(log: Log, concept: string): (row: number) => boolean {
  const questions = log.questions.map(({ concepts }) => concepts.includes(concept));
  return (row) => questions[log.question[row]];
}

/** Tells whether a row lies within the bounds. A row without a time lies within none. */
export function within({ time }: Log, { from, until }: Bounds): (row: number) => boolean {
  if (from === undefined && until === undefined) return () => true;
  const [low, high] = [from ?? -Infinity, until ?? Infinity];
  return (row) => time !== undefined && time[row] >= low && time[row] <= high;
}
