import { type BehaviourColumn, Vocabulary } from '@knowtrace/core';

type Column = Int32Array | Float32Array | Float64Array;

/** An optional column. Set `next` before an answer is added. */
export interface Optional<T extends Column> {
  values: T;
  next: number;
}

/** Answers in file order, in columns that grow. Room that is never written costs no memory. */
export class AnswerColumns {
  count = 0;
  /** -1 once an answer has been dropped or merged into another. */
  learner = new Int32Array(0);
  question = new Int32Array(0);
  grade = new Float64Array(0);
  maxScore: Float64Array | undefined;
  time: Float64Array | undefined;
  readonly behaviour = new Map<BehaviourColumn, Optional<Float32Array>>();
  readonly extra = new Map<string, Optional<Int32Array> & { names: Vocabulary }>();
  private readonly floats: Optional<Float32Array>[] = [];
  private readonly texts: Optional<Int32Array>[] = [];
  /** The lines between an answer and the one before. It is mostly 0, and then is not written. */
  private linesBetween = new Int32Array(0);
  private lastLine = 0;

  /** Starts a table, which may lack columns that an earlier one had. */
  begin(expectedRows = 0): void {
    for (const column of this.floats) column.next = Number.NaN;
    for (const column of this.texts) column.next = 0;
    if (this.count + expectedRows > this.grade.length) this.grow(expectedRows);
  }

  behaviourColumn(name: BehaviourColumn): Optional<Float32Array> {
    let column = this.behaviour.get(name);
    if (!column) {
      const values = new Float32Array(this.grade.length).fill(Number.NaN, 0, this.count);
      column = { values, next: Number.NaN };
      this.behaviour.set(name, column);
      this.floats.push(column);
    }
    return column;
  }

  extraColumn(name: string): Optional<Int32Array> & { names: Vocabulary } {
    let column = this.extra.get(name);
    if (!column) {
      column = { values: new Int32Array(this.grade.length), next: 0, names: new Vocabulary(['']) };
      this.extra.set(name, column);
      this.texts.push(column);
    }
    return column;
  }

  add(learner: number, question: number, score: number, max: number, time: number, line: number) {
    if (this.count === this.grade.length) this.grow(1024);
    const row = this.count++;
    this.learner[row] = learner;
    this.question[row] = question;
    this.grade[row] = Math.abs(score / max);
    if (line !== this.lastLine + 1) this.linesBetween[row] = line - this.lastLine - 1;
    this.lastLine = line;
    if (!this.maxScore && max !== 1) this.maxScore = this.filled(1, row);
    if (this.maxScore) this.maxScore[row] = max;
    if (!this.time && !Number.isNaN(time)) this.time = this.filled(Number.NaN, row);
    if (this.time) this.time[row] = time;
    const { floats, texts } = this;
    for (let i = 0; i < floats.length; i++) floats[i].values[row] = floats[i].next;
    for (let i = 0; i < texts.length; i++) texts[i].values[row] = texts[i].next;
  }

  /** The line of each answer. */
  lines(): Int32Array {
    const lines = this.linesBetween.slice(0, this.count);
    for (let row = 0; row < lines.length; row++) lines[row] += 1 + (row > 0 ? lines[row - 1] : 0);
    return lines;
  }

  private filled(value: number, rows: number): Float64Array {
    return new Float64Array(this.grade.length).fill(value, 0, rows);
  }

  private grow(more: number): void {
    const capacity = Math.ceil(Math.max(this.count * 3, (this.count + more) * 1.25));
    const grown = <T extends Column>(column: T): T => {
      const larger = new (column.constructor as new (length: number) => T)(capacity);
      larger.set(column.subarray(0, this.count));
      return larger;
    };
    this.learner = grown(this.learner);
    this.question = grown(this.question);
    this.linesBetween = grown(this.linesBetween);
    this.grade = grown(this.grade);
    this.maxScore &&= grown(this.maxScore);
    this.time &&= grown(this.time);
    for (const column of this.floats) column.values = grown(column.values);
    for (const column of this.texts) column.values = grown(column.values);
  }
}
