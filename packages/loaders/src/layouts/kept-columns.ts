import type { Header } from '../table/header.js';
import type { Row } from '../table/row.js';
import { CellCache } from '../values/cell-cache.js';
import type { Context } from './layout.js';

/** Hands a row's values in the columns of `keep` to the answers that are added next. */
export function keptColumns(
  header: Header,
  { collector, options: { keep = [] } }: Context,
): ((row: Row) => void) | undefined {
  if (keep.length === 0) return undefined;
  const kept = keep.map((name) => {
    const into = collector.answers.extraColumn(name);
    return { column: header.require(name), into, cells: new CellCache((t) => into.names.add(t)) };
  });
  return (row) => {
    for (const { column, into, cells } of kept) into.next = cells.get(row, column);
  };
}
