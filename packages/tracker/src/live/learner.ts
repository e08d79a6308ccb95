import { type Answer, BEHAVIOUR_COLUMNS, type FittedModel, splitConcepts } from '@knowtrace/core';
import { LRUCache } from 'lru-cache';
import type { TracedRow } from '../store/tables.js';

/** What a learner has shown on one concept. */
export interface Evidence {
  answers: number;
  gradeSum: number;
  lastGrade: number;
  lastTime: number | undefined;
  /** Answers since the last pass. */
  failedInRow: number;
}

const NO_EVIDENCE: Evidence = {
  answers: 0,
  gradeSum: 0,
  lastGrade: 0,
  lastTime: undefined,
  failedInRow: 0,
};

const RECENT = 20;

/** States keep names, so all of them are given one copy of each, where every row brings its own. */
const itemNames = new LRUCache<string, string>({ max: 50_000, memoMethod: (item) => item });
const conceptLists = new LRUCache<string, readonly string[]>({
  max: 10_000,
  memoMethod: (text) => splitConcepts(text),
});

/** A row with the numbers that a log would give a model. */
export function answerOf(row: TracedRow): Answer {
  const answer: { -readonly [K in keyof Answer]: Answer[K] } = {
    item: itemNames.memo(row.item),
    concepts: conceptLists.memo(row.concept),
    grade: row.score / row.max_score,
  };
  if (row.time !== null) answer.time = row.time;
  for (const name of BEHAVIOUR_COLUMNS) {
    const value = row[name];
    if (value !== null) answer[name] = Math.fround(value);
  }
  return answer;
}

/** All that is cached of one learner. It follows from their stored answers and the model. */
export class Learner {
  readonly state: unknown;
  readonly evidence = new Map<string, Evidence>();
  answers = 0;
  recent: readonly Pick<Answer, 'item' | 'concepts'>[] = [];
  /** The position of their first answer. */
  origin: number | undefined;
  /** Every answer of theirs up to this position has been taken in. */
  position = 0;
  /** Where an answer without a time would go: behind the one that was committed before it. */
  private lastTime = Number.NEGATIVE_INFINITY;
  private latestTime = Number.NEGATIVE_INFINITY;
  private readonly masteries = new Map<string, number>();

  constructor(private readonly model: FittedModel) {
    this.state = model.start();
  }

  /** Whether any of these rows, which are next in the order of commits, belongs before a known answer. */
  isLate(rows: readonly TracedRow[]): boolean {
    let at = this.lastTime;
    return rows.some(({ time }) => {
      at = time ?? at;
      return at < this.latestTime;
    });
  }

  /** Notes rows in the order of commits. */
  see(rows: readonly TracedRow[]): void {
    this.origin ??= rows[0]?.position;
    for (const { time } of rows) {
      this.lastTime = time ?? this.lastTime;
      this.latestTime = Math.max(this.latestTime, this.lastTime);
    }
  }

  /** Notes answers, in the learner's order, that the state has just been advanced by. */
  count(answers: readonly Answer[]): void {
    this.answers += answers.length;
    this.masteries.clear();
    const latest = answers.slice(-RECENT).map(({ item, concepts }) => ({ item, concepts }));
    this.recent = [...this.recent, ...latest].slice(-RECENT);
    for (const { concepts, grade, time } of answers) {
      for (const concept of concepts) {
        const shown = this.evidence.get(concept) ?? { ...NO_EVIDENCE };
        if (shown.answers++ === 0) this.evidence.set(concept, shown);
        shown.gradeSum += grade;
        shown.lastGrade = grade;
        shown.lastTime = time ?? shown.lastTime;
        shown.failedInRow = grade >= this.model.passMark ? 0 : shown.failedInRow + 1;
      }
    }
  }

  mastery(concepts: readonly string[]): number[] {
    const missing = concepts.filter((concept) => !this.masteries.has(concept));
    const values = missing.length > 0 ? this.model.mastery(this.state, missing) : [];
    const found = new Map(missing.map((concept, i) => [concept, values[i]]));
    // Callers may name any concept, so only the learner's own are kept.
    for (const [concept, value] of found) {
      if (this.evidence.has(concept)) this.masteries.set(concept, value);
    }
    return concepts.map((concept) => (found.get(concept) ?? this.masteries.get(concept)) as number);
  }
}
