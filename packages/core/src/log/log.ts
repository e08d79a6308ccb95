export const BEHAVIOUR_COLUMNS = [
  'duration',
  'hints',
  'attempts',
  'frustration',
  'boredom',
  'confusion',
  'concentration',
] as const;

export type BehaviourColumn = (typeof BEHAVIOUR_COLUMNS)[number];

/** What a learner is asked. It has an item, concepts or both; an unnamed item is ''. */
export interface Question {
  readonly item: string;
  readonly concepts: readonly string[];
  /** The answer's values in the log's extra columns, for models that are told to use one. */
  readonly extra?: Readonly<Record<string, string>>;
}

/** One graded answer. Only the question is known before the learner gives it. */
export interface Answer extends Question, Readonly<Partial<Record<BehaviourColumn, number>>> {
  /** From 0 to 1. */
  readonly grade: number;
  /** Milliseconds since 1970 where times are dates, otherwise the user's own unit. */
  readonly time?: number;
}

/** A column of text: row r holds `values[index[r]]`. */
export interface TextColumn {
  readonly values: readonly string[];
  readonly index: Int32Array;
}

/** The columns of a log, with one entry for each answer. */
export interface Columns {
  /** The distinct pairs of item and concepts; `question` points into it. */
  readonly questions: readonly Question[];
  readonly question: Int32Array;
  /** From 0 to 1. */
  readonly grade: Float64Array;
  /** Full marks on the user's scale. Absent means 1. */
  readonly maxScore?: Float64Array;
  /** NaN where an answer has no time. */
  readonly time?: Float64Array;
  /** Dates are held as milliseconds since 1970; numbers are in the user's own unit. */
  readonly timeKind?: 'date' | 'number';
  /** NaN where a value is missing. */
  readonly behaviour: Readonly<Partial<Record<BehaviourColumn, Float32Array>>>;
  /** Further columns that the user asked to keep, such as a school or a template. */
  readonly extra: Readonly<Record<string, TextColumn>>;
}

/**
 * Graded answers, grouped by learner and in the order given. Learner l owns the rows from
 * `offsets[l]` up to `offsets[l + 1]`, at least one. Nothing in a log is ever changed.
 */
export interface Log extends Columns {
  readonly learners: readonly string[];
  readonly offsets: Int32Array;
}

/** A grade from this value up is a pass, unless the user sets another. */
export const DEFAULT_PASS_MARK = 0.5;

export function itemNames(log: Pick<Columns, 'questions'>): string[] {
  return [...new Set(log.questions.map(({ item }) => item))].filter((item) => item !== '');
}

export function conceptNames(log: Pick<Columns, 'questions'>): string[] {
  return [...new Set(log.questions.flatMap(({ concepts }) => concepts))];
}

/** Whether every grade is 0 or 1. */
export function isRightWrong(log: Columns): boolean {
  return log.grade.every((grade) => grade === 0 || grade === 1);
}
