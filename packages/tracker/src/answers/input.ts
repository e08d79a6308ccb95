import {
  BEHAVIOUR_COLUMNS,
  type BehaviourColumn,
  InputError,
  joinConcepts,
  splitConcepts,
} from '@knowtrace/core';
import { parseTime, type TimeKind } from '@knowtrace/loaders';
import * as z from 'zod';
import type { Content } from '../store/tables.js';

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

const NUMBER_FIELDS = new Set(['score', 'max_score', ...BEHAVIOUR_COLUMNS]);

/** A row of a table has names in any letter case, numbers as text, and '' for a missing one. */
function fromTableRow(input: unknown): unknown {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
  const fields = Object.entries(input).map(([written, value]): [string, unknown] => {
    const name = written.toLowerCase();
    if (!Object.hasOwn(answerSchema.shape, name)) return [written, value];
    if (!NUMBER_FIELDS.has(name) || typeof value !== 'string') return [name, value];
    return [name, z.regexes.number.test(value) ? Number(value) : value || null];
  });
  const answer = Object.fromEntries(fields);
  // With two names for one field, the odd one is refused.
  return Object.keys(answer).length === fields.length ? answer : input;
}

function complaint(issues: readonly z.core.$ZodIssue[]): string {
  // A misspelt field is also a missing one, and its name is what helps.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const field = `"${issue.path.join('.')}"`;
  if (issue.code === 'unrecognized_keys') {
    return `There is no field "${issue.keys[0]}". An answer has ${Object.keys(answerSchema.shape).join(', ')}.`;
  }
  if (issue.path.length === 0) return `${issue.message}.`;
  if (issue.input == null) return `${field} is missing.`;
  if (issue.code === 'invalid_union') return `${field} has the wrong type. Give it as text.`;
  return `${field}: ${issue.message}.`;
}

let compiled: typeof answerSchema | undefined;

function check(input: unknown): Checked {
  compiled ??= z.compile(answerSchema);
  let parsed = compiled.safeParse(input);
  if (!parsed.success) parsed = answerSchema.safeParse(fromTableRow(input), { reportInput: true });
  if (!parsed.success) throw new InputError(complaint(parsed.error.issues));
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
