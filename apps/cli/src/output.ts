import type { Log } from '@knowtrace/core';
import stringWidth from 'string-width';
import { endProgress } from './progress.js';

export interface OutputFlags {
  readonly json?: boolean;
}

/** Users' ids may hold control characters, which a terminal would obey. */
const printable = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');

/** The command's result on standard output: the object with --json, otherwise the lines. */
export function printResult(flags: OutputFlags, result: object, lines: readonly string[]): void {
  endProgress();
  console.log(flags.json ? JSON.stringify(result, null, 2) : printable(lines.join('\n')));
}

/** A remark for the user on standard error, where it cannot spoil JSON. */
export function printNote(text: string): void {
  endProgress();
  console.error(printable(text));
}

/** Lines with aligned columns. Columns of numbers align to the right. */
export function formatTable(rows: readonly (readonly string[])[]): string[] {
  const columns = (rows[0] ?? []).map((_, c) => ({
    width: rows.reduce((widest, row) => Math.max(widest, stringWidth(row[c])), 0),
    numeric: rows.slice(1).every((row) => /^[-−–+\d.,%e]*$/.test(row[c])),
  }));
  const pad = (cell: string, c: number) => {
    const space = ' '.repeat(columns[c].width - stringWidth(cell));
    return columns[c].numeric ? space + cell : cell + space;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

/** The size of a log, under the names that --json gives it. */
export const sizeOf = ({ learners, grade }: Log) => ({
  learners: learners.length,
  interactions: grade.length,
});

/** "1,200 answers of 30 synthetic learners". */
export const describeSize = ({ learners, grade }: Log, who = 'learners') =>
  `${formatCount(grade.length)} answers of ${formatCount(learners.length)} ${who}`;
