import { InputError } from '@knowtrace/core';
import { FIELDS, type Field, type LoadOptions } from '../options.js';
import type { Header } from '../table/header.js';
import type { Row } from '../table/row.js';
import type { Context, Layout } from './layout.js';
import { readLongRows } from './long-rows.js';

/** For each field, the names that its column may have, best first. */
export type ColumnNames = Readonly<Partial<Record<Field, readonly string[]>>>;
/** For each field, its column or -1. */
export type FieldColumns = Record<Field, number>;

/** What a layout computes for a row, where a column alone does not give it. */
export interface Derived {
  /** A reason to drop the row. */
  readonly skip?: (row: Row) => string | undefined;
  readonly learner?: (row: Row) => string;
  readonly item?: (row: Row) => string;
  readonly conceptsOfItem?: (item: string) => readonly string[];
  readonly conceptColumn?: (row: Row) => number;
  readonly score?: (row: Row) => number;
  readonly maxScore?: (row: Row) => number;
  /** Milliseconds since 1970. */
  readonly time?: (row: Row) => number;
  readonly duration?: (row: Row) => number;
  /** For the check-up: where these values come from. */
  readonly origins?: Readonly<Partial<Record<Field, string>>>;
}

/** A layout with one answer in each row. */
export interface LongLayout extends Pick<Layout, 'name' | 'title' | 'companions'> {
  /** The columns by which it is recognised. */
  readonly signature: readonly string[];
  readonly columns: ColumnNames;
  /** Splits a cell into concepts. The default is the own table's rule. */
  readonly concepts?: (text: string) => readonly string[];
  /** Tidies a learner's or an item's id. */
  readonly id?: (text: string) => string;
  readonly maxScore?: number;
  /** Words in the score column, in lower case. NaN is no score. */
  readonly scoreWords?: Readonly<Record<string, number>>;
  /** Seconds in one unit of the duration column. */
  readonly durationUnit?: number;
  /** Where times are numbers counted from 1970: milliseconds in one unit. */
  readonly epochUnit?: number;
  /** Set where a row is always a whole answer, so that rows without times are never merged. */
  readonly wholeAnswers?: boolean;
  derive?(header: Header, columns: FieldColumns, context: Context): Derived | Promise<Derived>;
}

const NEEDED: readonly (readonly Field[])[] = [['learner'], ['score'], ['item', 'concept']];

function namesOf(columns: ColumnNames, field: Field, { map }: LoadOptions): readonly string[] {
  const mapped = map?.[field];
  if (mapped !== undefined) return [mapped];
  const taken = Object.values(map ?? {}).map((name) => name.toLowerCase());
  return (columns[field] ?? []).filter((name) => !taken.includes(name.toLowerCase()));
}

/** The first field that a table of answers needs and this header lacks. */
export function missingField(header: Header, columns: ColumnNames, options: LoadOptions) {
  const lacks = (field: Field) => header.find(...namesOf(columns, field, options)) < 0;
  return NEEDED.find((fields) => fields.some((field) => columns[field]) && fields.every(lacks));
}

export function checkMap({ map = {} }: LoadOptions): void {
  const unknown = Object.keys(map).find((field) => !FIELDS.includes(field as Field));
  if (unknown === undefined) return;
  throw new InputError(`"${unknown}" cannot be mapped. The fields are: ${FIELDS.join(', ')}.`);
}

function findColumns(header: Header, names: ColumnNames, options: LoadOptions): FieldColumns {
  const find = (field: Field) => {
    const mapped = options.map?.[field];
    return mapped ? header.require(mapped) : header.pick(...namesOf(names, field, options));
  };
  const columns = Object.fromEntries(FIELDS.map((field) => [field, find(field)])) as FieldColumns;
  if (columns.time >= 0 && columns.order >= 0) columns[options.map?.order ? 'time' : 'order'] = -1;
  return columns;
}

export function longLayout(layout: LongLayout): Layout {
  return {
    name: layout.name,
    title: layout.title,
    companions: layout.companions,
    matches: (header, options, forced) =>
      (forced || header.has(...layout.signature)) && !missingField(header, layout.columns, options),

    async read(header, context) {
      const { map = {}, keep = [] } = context.options;
      const columns = findColumns(header, layout.columns, context.options);
      const all = (await layout.derive?.(header, columns, context)) ?? {};
      // The user's own choice of a column comes before what the layout would compute.
      const unless = <T>(field: Field, value: T) => (map[field] === undefined ? value : undefined);
      const derived: Derived = {
        ...all,
        learner: unless('learner', all.learner),
        item: unless('item', all.item),
        conceptsOfItem: unless('concept', all.conceptsOfItem),
        conceptColumn: unless('concept', all.conceptColumn),
        score: unless('score', all.score),
        maxScore: unless('max_score', all.maxScore),
        time: unless('time', all.time),
        duration: unless('duration', all.duration),
      };
      await readLongRows(header, layout, columns, derived, context);

      const used = [...Object.values(columns), ...keep.map((name) => header.find(name))];
      const origins = FIELDS.map((field) => [
        field,
        unless(field, all.origins?.[field]) ?? header.names[columns[field]],
      ]);
      return {
        columns: Object.fromEntries(origins.filter(([, origin]) => origin !== undefined)),
        unused: header.names.filter((name, column) => name !== '' && !used.includes(column)),
      };
    },
  };
}
