import { BEHAVIOUR_COLUMNS, type BehaviourColumn } from '@knowtrace/core';
import { formatTime, type TimeKind } from '@knowtrace/loaders';
import * as z from 'zod';
import type { AnswerRow } from '../store/tables.js';

export const storedAnswerSchema = z.object({
  id: z.string(),
  learner: z.string(),
  item: z.string(),
  concept: z.string(),
  score: z.number(),
  max_score: z.number(),
  time: z.union([z.string(), z.number()]).optional(),
  ...(Object.fromEntries(BEHAVIOUR_COLUMNS.map((name) => [name, z.number().optional()])) as Record<
    BehaviourColumn,
    z.ZodOptional<z.ZodNumber>
  >),
});

/** An answer as it is read back. It can be posted again as it is. */
export type StoredAnswer = z.output<typeof storedAnswerSchema>;

export function shownTime(time: number, kind: TimeKind | null | undefined): string | number {
  return kind === 'date' ? formatTime(time, kind) : time;
}

export function storedAnswer(row: AnswerRow, kind: TimeKind | null): StoredAnswer {
  const { id, learner, item, concept, score, max_score, time } = row;
  const answer: StoredAnswer = { id, learner, item, concept, score, max_score };
  if (time !== null) answer.time = shownTime(time, kind);
  for (const name of BEHAVIOUR_COLUMNS) if (row[name] !== null) answer[name] = row[name];
  return answer;
}
