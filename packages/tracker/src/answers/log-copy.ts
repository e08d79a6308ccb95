import {
  assembleLog,
  BEHAVIOUR_COLUMNS,
  type Log,
  QuestionTable,
  splitConcepts,
  Vocabulary,
} from '@knowtrace/core';
import { rewrittenSince } from '../store/head.js';
import type { AnswerRow, Database, Head } from '../store/tables.js';
import { readRows } from './read.js';

const NUMBERS = ['score', 'max_score', 'time', ...BEHAVIOUR_COLUMNS] as const;

/** The stored answers as columns in memory, which can be brought up to date. */
export class LogCopy {
  private position = 0;
  private readonly learners = new Vocabulary();
  private readonly questions = new QuestionTable();
  private readonly learner: number[] = [];
  private readonly question: number[] = [];
  /** A column begins with its first value. */
  private readonly numbers: Partial<Record<(typeof NUMBERS)[number], number[]>> = {};

  /** This copy with the new answers, or a fresh one if old answers have changed. */
  async update(db: Database, head: Head): Promise<LogCopy> {
    const changed = this.position > 0 && (await rewrittenSince(db, this.position)).size > 0;
    const copy = changed ? new LogCopy() : this;
    for await (const rows of readRows(db, { after: copy.position, upTo: head.position })) {
      for (const row of rows) copy.add(row);
    }
    copy.position = head.position;
    return copy;
  }

  toLog({ time_kind }: Head): Log {
    const { score = [], max_score = [], time } = this.numbers;
    return assembleLog(this.learners.names, Int32Array.from(this.learner), {
      questions: this.questions.questions,
      question: Int32Array.from(this.question),
      grade: Float64Array.from(score).map((value, row) => value / max_score[row]),
      maxScore: Float64Array.from(max_score),
      time: time && Float64Array.from(time),
      timeKind: time_kind ?? undefined,
      behaviour: Object.fromEntries(
        BEHAVIOUR_COLUMNS.flatMap((name) => {
          const column = this.numbers[name];
          return column ? [[name, Float32Array.from(column)]] : [];
        }),
      ),
      extra: {},
    });
  }

  private add(row: AnswerRow): void {
    for (const name of NUMBERS) {
      if (row[name] !== null) this.numbers[name] ??= this.learner.map(() => Number.NaN);
      this.numbers[name]?.push(row[name] ?? Number.NaN);
    }
    this.learner.push(this.learners.add(row.learner));
    this.question.push(
      this.questions.add({ item: row.item, concepts: splitConcepts(row.concept) }),
    );
    this.position = row.position;
  }
}
