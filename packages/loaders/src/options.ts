import { BEHAVIOUR_COLUMNS, type OnProgress } from '@knowtrace/core';

/** What a column can mean. `order` ranks a learner's answers where there are no times. */
export const FIELDS = [
  'learner',
  'item',
  'concept',
  'score',
  'max_score',
  'time',
  'order',
  ...BEHAVIOUR_COLUMNS,
] as const;

export type Field = (typeof FIELDS)[number];
export type DateOrder = 'day-first' | 'month-first';

/** How to read cells, where the file does not tell. */
export interface ReadOptions {
  /** A label that `TextDecoder` knows, such as `gbk`. */
  readonly encoding?: string;
  readonly decimal?: 'point' | 'comma';
  /** The one sheet of a workbook to read. */
  readonly sheet?: string;
  /** With 1, a large CSV file gets no second thread. */
  readonly threads?: number;
}

export interface LoadOptions extends ReadOptions {
  /** A layout's name. By default the layout is recognised. */
  readonly format?: string;
  /** The column that holds a field. An empty name leaves the field out. */
  readonly map?: Readonly<Partial<Record<Field, string>>>;
  /** Full marks, where the data gives none. */
  readonly maxScore?: number;
  readonly dates?: DateOrder;
  /** Further columns to keep as `log.extra`. */
  readonly keep?: readonly string[];
  /** Columns to pass over, such as the columns of a gradebook that are no items. */
  readonly ignore?: readonly string[];
  readonly onDrop?: (row: DroppedRow) => void;
  readonly onProgress?: OnProgress;
}

export interface DroppedRow {
  readonly file: string;
  readonly line: number;
  /** In a gradebook, where each cell is an answer. */
  readonly column?: string;
  readonly reason: string;
}

/** Files that were read in the same way. */
export interface Source {
  readonly files: string[];
  readonly format: string;
  readonly title: string;
  /** Where each field came from. */
  readonly columns: Readonly<Record<string, string>>;
  readonly unused: readonly string[];
}

export interface LoadReport {
  readonly sources: readonly Source[];
  /** Files of a folder or an archive, and sheets, in no known layout. */
  readonly skipped: readonly string[];
  /** Rows left out, by reason. In a gradebook, cells. */
  readonly dropped: Readonly<Record<string, number>>;
  /** Rows that only named a further concept of an answer, and were joined to it. */
  readonly merged: number;
  /** Rows that equal an earlier one, time included. Those that may be retries are not dropped. */
  readonly duplicates: number;
  readonly notes: readonly string[];
}
