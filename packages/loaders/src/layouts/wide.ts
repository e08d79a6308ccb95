import type { LoadOptions } from '../options.js';
import type { Header } from '../table/header.js';
import type { Row } from '../table/row.js';
import type { Context, Layout } from './layout.js';
import { readWideRows } from './wide-rows.js';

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

export function wideLayout({ locate, prepare, ...about }: WideLayout): Layout {
  return {
    ...about,
    matches: (header, options, forced) => locate(header, options, forced) !== undefined,

    async read(header, context) {
      const located = locate(header, context.options, !!context.options.format) as Gradebook;
      const prepared = prepare?.(located, header, context) ?? located;
      const mapped = context.options.map?.time;
      const book =
        mapped === undefined
          ? prepared
          : { ...prepared, time: mapped ? header.require(mapped) : -1 };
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
