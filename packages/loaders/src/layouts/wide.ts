import type { LoadOptions } from '../options.js';
import type { Header } from '../table/header.js';
import type { Row } from '../table/row.js';
import { NumberReader, plainNumber } from '../values/numbers.js';
import { keptColumns } from './kept-columns.js';
import type { Context, Layout } from './layout.js';

export interface WideItem {
  readonly column: number;
  readonly name: string;
  /** Full marks as the header gives them. */
  readonly max?: string;
}

/** Where things are in a table with a row for each learner and a column for each item. */
export interface Gradebook {
  /** Columns that together name the learner. */
  readonly learner: readonly number[];
  readonly items: readonly WideItem[];
  readonly time?: number;
  /** A reason to drop the row. */
  skip?(row: Row): string | undefined;
  /** Cells, besides the usual ones, that stand for no mark. */
  readonly noMark?: RegExp;
}

export interface WideLayout extends Pick<Layout, 'name' | 'title' | 'guessed'> {
  /** Nothing, if the table is not in this layout. */
  locate(header: Header, options: LoadOptions, forced: boolean): Gradebook | undefined;
  /** Adjusts what was located, once it is known that the table will be read. */
  prepare?(book: Gradebook, header: Header, context: Context): Gradebook;
}

const MAXIMA =
  /^(max\.?|maximum|possible|total possible|out of|full marks|points possible|(max\.?|maximum)[ _](score|points|marks?|grade)):?$/i;
const SUMMARY =
  /^((overall|group|class|grand) )?(total|totals|sum|average|mean|median)( \(.*\))?:?$/i;

const labels = (row: Row) => [row.text(0), row.text(1)];
export const holdsMaxima = (row: Row) => labels(row).some((label) => MAXIMA.test(label.trim()));
const isSummary = (row: Row, learner: string) => SUMMARY.test(learner || row.text(0));

/** The mapped column, else the first of these that has values, else the two parts of a name. */
export function learnerColumns(
  header: Header,
  { map }: LoadOptions,
  names: readonly string[],
): number[] {
  if (map?.learner) return [header.find(map.learner)].filter((column) => column >= 0);
  const filled = (column: number) => header.sample().filter((row) => !row.isEmpty(column)).length;
  const present = names.map((name) => header.find(name)).filter((column) => column >= 0);
  const fullest = Math.max(...present.map(filled));
  // Rows of averages and maxima have a label in one column, and no id.
  const best = present.find(
    (column) => filled(column) >= Math.max(fullest - 3, Math.min(fullest, 1)),
  );
  if (best !== undefined) return [best];
  const parts = [
    header.find('First name', 'Given name'),
    header.find('Last name', 'Surname', 'Family name'),
  ];
  return parts.includes(-1) ? [] : parts;
}

async function readWideRows(header: Header, book: Gradebook, context: Context): Promise<void> {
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
  const timeColumn = options.map?.time ? header.require(options.map.time) : (book.time ?? -1);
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
      const grade = collector.grade(score, outOf, line, header.names[column]);
      if (!Number.isNaN(grade)) answers.add(learner, question, grade, outOf || 1, time, line);
    }
  });
}

export function wideLayout({ locate, prepare, ...about }: WideLayout): Layout {
  return {
    ...about,
    matches: (header, options, forced) => locate(header, options, forced) !== undefined,

    async read(header, context) {
      const located = locate(header, context.options, !!context.options.format) as Gradebook;
      const book = prepare?.(located, header, context) ?? located;
      const names = new Set(book.items.map(({ name }) => name));
      const twice = book.items.find(({ name }) => !names.delete(name));
      if (twice) header.fail(`Two columns are called "${twice.name}". Rename or remove one.`);
      await readWideRows(header, book, context);

      const { items, learner, time = -1 } = book;
      const used = new Set([...learner, time, ...items.map(({ column }) => column)]);
      const span = `${header.names[items[0].column]} … ${header.names[items[items.length - 1].column]}`;
      return {
        columns: {
          learner: learner.map((column) => header.names[column]).join(' and '),
          item: `${items.length} columns: ${span}`,
          ...(time >= 0 && { time: header.names[time] }),
        },
        unused: header.names.filter((name, column) => name !== '' && !used.has(column)),
      };
    },
  };
}
