import { assembleLog, firstAtLeast, InputError, type Log, type Place } from '@knowtrace/core';
import type { LoadOptions, LoadReport } from '../options.js';
import type { Table } from '../table/table.js';
import { TimeReader } from '../values/times.js';
import { AnswerColumns } from './answer-columns.js';
import { Names, Questions } from './names.js';
import { mergeRepeats } from './repeats.js';

const OUT_OF_RANGE = 'score out of range';

/** Takes the answers of every table of a load, counts what is dropped, and makes the log. */
export class Collector {
  readonly learners = new Names();
  readonly questions = new Questions();
  readonly answers = new AnswerColumns();
  readonly notes = new Set<string>();
  readonly times: TimeReader;
  /** Whether the time column holds only a rank, which the log does not keep. */
  ranked = false;
  timed = false;
  /** Set by a layout in which a file without answers is a whole export. */
  mayBeEmpty = false;
  private readonly dropped = new Map<string, number>();
  private readonly parts: { file: string; splitsAnswers: boolean }[] = [];
  private readonly firstRows: number[] = [];
  private file = '';
  private firstOutOfRange: InputError | undefined;

  constructor(readonly options: LoadOptions) {
    this.times = new TimeReader(options.dates);
  }

  /** `splitsAnswers`: whether, without times, a row may repeat the one before for another concept. */
  begin(
    { file, expectedRows }: Pick<Table, 'file' | 'expectedRows'>,
    splitsAnswers: boolean,
  ): void {
    this.file = file;
    this.parts.push({ file, splitsAnswers });
    this.firstRows.push(this.answers.count);
    this.answers.begin(expectedRows);
  }

  drop(reason: string, line: number, column?: string, file = this.file): void {
    this.dropped.set(reason, (this.dropped.get(reason) ?? 0) + 1);
    this.options.onDrop?.({ file, line, column, reason });
  }

  /** Whether a score gives a grade. If not, it is dropped. `max` is NaN where the data gives none. */
  accepts(score: number, max: number, line: number, column?: string): boolean {
    if (score >= 0 && (Number.isNaN(max) ? score <= 1 : score <= max && max > 0)) return true;
    this.dropScore(score, max, { file: this.file, line, column });
    return false;
  }

  private dropScore(score: number, max: number, place: Place & { line: number }): void {
    const { line, column } = place;
    if (Number.isNaN(score)) this.drop('no score', line, column);
    else if (Number.isNaN(max)) {
      throw new InputError(
        `The score ${score} is not between 0 and 1, and no maximum is given. Add --max-score with the full marks. Where they differ by item, add a max_score column, or in a gradebook a row "Points possible".`,
        place,
      );
    } else if (max <= 0) this.drop('maximum not above 0', line, column);
    else {
      this.drop(OUT_OF_RANGE, line, column);
      this.firstOutOfRange ??= new InputError(
        `The score ${score} is not between 0 and ${max}, and most others are out of range too. Check the maximum.`,
        place,
      );
    }
  }

  finish(): { log: Log; counts: Pick<LoadReport, 'dropped' | 'merged' | 'duplicates'> } {
    const { answers, learners, questions } = this;
    this.checkEnough();
    const used = <T extends Int32Array | Float32Array | Float64Array>(column: T) =>
      column.subarray(0, answers.count) as T;
    const time = answers.time && used(answers.time);
    if (this.ranked && this.timed) {
      throw new InputError(
        'Some files have times and others only an order. Load them apart, or add --map order=.',
      );
    }
    if (time) this.times.settle(time);
    if (
      !this.ranked &&
      this.times.kind === 'number' &&
      time?.every((at) => !(at < 36_526 || at > 54_789))
    ) {
      this.notes.add(
        "The times look like a spreadsheet's day numbers, and are read as plain numbers. To read them as dates, format the column as dates and save it again.",
      );
    }
    let lines: Int32Array | undefined;
    const counts = mergeRepeats(answers, questions, learners.names.length, {
      isMoment: this.ranked ? () => true : this.times.momentTest(time),
      continues: this.parts.some(({ splitsAnswers }) => splitsAnswers)
        ? (row) => this.partOf(row).splitsAnswers
        : undefined,
      onDuplicate: (row) => {
        lines ??= answers.lines();
        this.drop('duplicate', lines[row], undefined, this.partOf(row).file);
      },
    });

    const log = assembleLog(learners.names, used(answers.learner), {
      questions: questions.questions,
      question: used(answers.question),
      grade: used(answers.grade),
      maxScore: answers.maxScore && used(answers.maxScore),
      time,
      timeKind: this.times.kind,
      behaviour: Object.fromEntries(
        Array.from(answers.behaviour, ([name, { values }]) => [name, used(values)] as const).filter(
          ([, values]) => !values.every(Number.isNaN),
        ),
      ),
      extra: Object.fromEntries(
        Array.from(answers.extra, ([name, { names, values }]) => [
          name,
          { values: names.names, index: used(values) },
        ]),
      ),
    });
    const { time: _time, timeKind: _kind, ...untimed } = log;
    return {
      log: this.ranked ? untimed : log,
      counts: { dropped: Object.fromEntries(this.dropped), ...counts },
    };
  }

  private checkEnough(): void {
    const { count } = this.answers;
    if ((this.dropped.get(OUT_OF_RANGE) ?? 0) > count) throw this.firstOutOfRange;
    if (count > 0 || this.mayBeEmpty) return;
    const reasons = Array.from(this.dropped, ([reason, rows]) => `${reason}: ${rows}`).join(', ');
    throw new InputError(
      reasons
        ? `No answer is left, as every row was dropped (${reasons}). Check the columns, or name others with --map.`
        : 'There are no answers below the header. Export the data again.',
      { file: this.file },
    );
  }

  private partOf(row: number) {
    return this.parts[firstAtLeast(this.firstRows, row + 1) - 1];
  }
}
