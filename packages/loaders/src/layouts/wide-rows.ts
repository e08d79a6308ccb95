import type { Header } from '../table/header.js';
import type { Row } from '../table/row.js';
import { plainNumber } from '../values/number-text.js';
import { NumberReader } from '../values/numbers.js';
import { keptColumns } from './kept-columns.js';
import type { Context } from './layout.js';
import type { Gradebook } from './wide.js';

const MAXIMA =
  /^(max\.?|maximum|possible|total possible|out of|full marks|points possible|(max\.?|maximum)[ _](score|points|marks?|grade)):?$/i;
const SUMMARY =
  /^((overall|group|class|grand) )?(total|totals|sum|average|mean|median)( \(.*\))?:?$/i;

const labels = (row: Row) => [row.text(0), row.text(1)];
/** "Max" alone is more likely a learner. */
export const holdsMaxima = (row: Row) =>
  labels(row).some((label) => label !== 'Max' && MAXIMA.test(label.trim()));
const isSummary = (row: Row, learner: string) => SUMMARY.test(learner || row.text(0));

/** The one loop that every gradebook runs through. */
export async function readWideRows(
  header: Header,
  book: Gradebook,
  context: Context,
): Promise<void> {
  const { collector, options } = context;
  const { answers, learners, questions, times } = collector;
  collector.begin({ file: header.table.file }, false);
  const numbers = new NumberReader(
    header,
    book.items.map(({ column }) => column),
    options.decimal,
  );
  const maxima = header.sample().find(holdsMaxima);
  const items = book.items.map(({ column, name, max }) => {
    const stated = maxima && !maxima.isEmpty(column) ? maxima.text(column) : (max ?? '');
    const full = numbers.parse(stated, header.place(maxima ?? header, column));
    const question = questions.pair(questions.items.add(name), -1);
    return { column, question, max: Number.isNaN(full) ? (options.maxScore ?? full) : full };
  });
  const { time: timeColumn = -1 } = book;
  const keep = keptColumns(header, context);

  await header.each(1, (row) => {
    const { line } = row;
    if (line === maxima?.line) return;
    const id = book.learner
      .map((column) => row.text(column))
      .filter(Boolean)
      .join(' ');
    let reason = isSummary(row, id) || holdsMaxima(row) ? 'summary row' : book.skip?.(row);
    if (id === '') reason ??= 'no learner';
    if (header.isRepeatedIn(row)) reason = 'repeated header';
    if (reason) return collector.drop(reason, line);

    const learner = learners.add(id);
    const time = timeColumn < 0 ? Number.NaN : times.read(header, numbers, row, timeColumn);
    keep?.(row);
    for (const { column, question, max } of items) {
      const unmarked =
        row.isEmpty(column) ||
        (Number.isNaN(plainNumber(row, column)) && book.noMark?.test(row.text(column)));
      const score = unmarked ? Number.NaN : numbers.read(row, column);
      const outOf = Number.isNaN(numbers.outOf) ? max : numbers.outOf;
      if (!collector.accepts(score, outOf, line, header.names[column])) continue;
      answers.add(learner, question, score, outOf || 1, time, line);
    }
  });
}
