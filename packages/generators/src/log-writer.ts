import {
  type BehaviourColumn,
  type Columns,
  InputError,
  type Log,
  mapValues,
  type Question,
  QuestionTable,
} from '@knowtrace/core';

/** The optional columns that a new log has. */
export interface Layout {
  readonly maxScore: boolean;
  readonly timeKind?: 'date' | 'number';
  readonly behaviour: readonly BehaviourColumn[];
}

type Written = Omit<Columns, 'questions' | 'extra'>;

const MAX_ANSWERS = 200_000_000;

/**
 * Builds a log learner by learner. The columns are set aside once at their greatest size, which
 * costs no memory until rows are written, and are never copied.
 */
export class LogWriter {
  /** For the caller to fill in, at the rows that `addAnswer` gives. */
  readonly columns: Written;
  rows = 0;
  private readonly offsets = [0];

  /** There is room for `answers` rows and `spare` more, such as the rest of the last learner. */
  constructor(
    answers: number,
    spare: number,
    private readonly layout: Layout,
  ) {
    if (!(answers > 0 && answers <= MAX_ANSWERS)) {
      const [asked, limit] = [answers, MAX_ANSWERS].map((count) => count.toLocaleString('en'));
      throw new InputError(
        `That asks for ${asked} answers. Ask for 1 or more, up to the limit of ${limit}.`,
      );
    }
    const capacity = Math.ceil(answers) + spare;
    this.columns = {
      question: new Int32Array(capacity),
      grade: new Float64Array(capacity),
      ...(layout.maxScore && { maxScore: new Float64Array(capacity) }),
      ...(layout.timeKind && { time: new Float64Array(capacity) }),
      behaviour: Object.fromEntries(
        layout.behaviour.map((name) => [name, new Float32Array(capacity)]),
      ),
    };
  }

  addAnswer(question: number): number {
    this.columns.question[this.rows] = question;
    return this.rows++;
  }

  endLearner(): void {
    this.offsets.push(this.rows);
  }

  /** Takes back the answers since the last learner ended. */
  dropLearner(): void {
    this.rows = this.offsets[this.offsets.length - 1];
  }

  /** The columns so far, with questions numbered as they were given. */
  written(): Written & Pick<Log, 'offsets'> {
    const { rows, columns } = this;
    return {
      offsets: Int32Array.from(this.offsets),
      question: columns.question.subarray(0, rows),
      grade: columns.grade.subarray(0, rows),
      ...(columns.maxScore && { maxScore: columns.maxScore.subarray(0, rows) }),
      ...(columns.time && { time: columns.time.subarray(0, rows), timeKind: this.layout.timeKind }),
      behaviour: mapValues(columns.behaviour, (column: Float32Array) => column.subarray(0, rows)),
    };
  }

  /** Names the learners `prefix` and a number, and keeps only the questions that were asked. */
  finish(questions: readonly Question[], prefix: string): Log {
    const written = this.written();
    const { question, offsets } = written;
    const renumbered = new Int32Array(questions.length).fill(-1);
    const asked = new QuestionTable();
    for (let row = 0; row < question.length; row++) {
      const old = question[row];
      if (renumbered[old] < 0) renumbered[old] = asked.add(questions[old]);
      question[row] = renumbered[old];
    }
    const learners = Array.from({ length: offsets.length - 1 }, (_, l) => `${prefix}${l + 1}`);
    return { ...written, learners, questions: asked.questions, extra: {} };
  }
}
