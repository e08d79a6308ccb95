import {
  BEHAVIOUR_COLUMNS,
  type BehaviourColumn,
  InputError,
  joinConcepts,
  splitConcepts,
} from '@knowtrace/core';
import { formatTime, parseTime, type TimeKind } from '@knowtrace/loaders';
import * as z from 'zod';
import type { AnswerRow, Content } from '../store/tables.js';

/** Text that both databases store and give back unchanged. */
const text = (length: number) =>
  z
    .string()
    .max(length)
    .refine(
      (value) => !/[\0\p{Cs}]/u.test(value),
      'Text may hold no NUL and no half of a surrogate pair',
    );

/** Short enough for PostgreSQL to index in any script. */
export const idSchema = text(512).min(1);
export const nameSchema = text(2000);

const measure = z.number().max(1e12).nullish().describe('A negative value counts as missing');
const measured = (value?: number | null) => (value == null || value < 0 ? null : value);

export const scoreSchema = z.strictObject({
  score: z.number().min(0).describe('From 0 to max_score'),
  max_score: z.number().positive().nullish().describe('Full marks'),
});

export const answerSchema = scoreSchema.extend({
  id: z
    .union([idSchema, z.int()])
    .nullish()
    .describe('Unique among all answers. It makes a retry harmless'),
  learner: z.union([idSchema, z.int()]),
  item: z.union([nameSchema, z.int()]).nullish(),
  concept: z
    .union([nameSchema, z.int(), z.array(nameSchema).max(100)])
    .nullish()
    .describe('Several are joined with ";", or given as a list'),
  time: z
    .union([z.string().max(100), z.number()])
    .nullish()
    .describe('A date, a date and time, or a plain number in your own unit'),
  ...(Object.fromEntries(BEHAVIOUR_COLUMNS.map((name) => [name, measure])) as Record<
    BehaviourColumn,
    typeof measure
  >),
});

/** One row of the table, with an optional `id`. */
export type AnswerInput = z.input<typeof answerSchema>;

/** An answer that has been checked, in the form that is stored. */
export interface Checked {
  readonly id: string | undefined;
  readonly content: Content;
  readonly timeKind: TimeKind | undefined;
}

export function checkScore(score: number, max: number): void {
  if (score <= max) return;
  throw new InputError(`The score ${score} is above full marks (${max}). Give max_score.`);
}

function readTime(time: AnswerInput['time']): { value: number; kind: TimeKind } | undefined {
  if (typeof time === 'number') return { value: time, kind: 'number' };
  return time ? parseTime(time) : undefined;
}

const NUMBER_FIELDS = ['score', 'max_score', ...BEHAVIOUR_COLUMNS];

/** A row from a CSV reader or a form has its numbers as text, and '' for a missing one. */
function withNumbers(input: unknown): unknown {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
  const answer: Record<string, unknown> = { ...input };
  for (const name of NUMBER_FIELDS) {
    const value = answer[name];
    if (value === '') answer[name] = null;
    else if (typeof value === 'string' && z.regexes.number.test(value))
      answer[name] = Number(value);
  }
  return answer;
}

function check(input: unknown): Checked {
  let parsed = answerSchema.safeParse(input);
  if (!parsed.success) parsed = answerSchema.safeParse(withNumbers(input));
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw new InputError(`${path.length > 0 ? `"${path.join('.')}": ` : ''}${message}.`);
  }
  const answer = parsed.data;
  const joined = Array.isArray(answer.concept) ? joinConcepts(answer.concept) : answer.concept;
  const time = readTime(answer.time);
  const content: Content = {
    learner: String(answer.learner),
    item: String(answer.item ?? ''),
    concept: joinConcepts(splitConcepts(String(joined ?? ''))),
    score: answer.score,
    max_score: answer.max_score ?? 1,
    time: time?.value ?? null,
    duration: measured(answer.duration),
    hints: measured(answer.hints),
    attempts: measured(answer.attempts),
    frustration: measured(answer.frustration),
    boredom: measured(answer.boredom),
    confusion: measured(answer.confusion),
    concentration: measured(answer.concentration),
  };
  if (content.item === '' && content.concept === '') {
    throw new InputError('Give an item, a concept or both.');
  }
  checkScore(content.score, content.max_score);
  return { id: answer.id?.toString(), content, timeKind: time?.kind };
}

/** `first` is the number that messages give the first of them. */
export function checkAnswers(inputs: readonly unknown[], first = 1): Checked[] {
  return inputs.map((input, i) => {
    try {
      return check(input);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`Answer ${first + i}: ${error.message}`);
    }
  });
}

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
