import { clear, copy } from './rows';
import { partStart } from './vector';

/** Copies what the two shapes share, from the top left, and clears the rest. */
export function resize(
  part: usize,
  parts: usize,
  from: usize,
  fromRows: usize,
  fromColumns: usize,
  to: usize,
  rows: usize,
  columns: usize,
): void {
  const end = partStart(part + 1, parts, rows);
  for (let row = partStart(part, parts, rows); row < end; row++) {
    const shared = row < fromRows ? min(columns, fromColumns) : 0;
    copy(to + row * columns * 4, from + row * fromColumns * 4, shared);
    clear(to + (row * columns + shared) * 4, columns - shared);
  }
}
