import type { Log } from '../log/log.js';
import { mapColumns, type NumberColumn } from '../log/take.js';

function share<T extends NumberColumn>(column: T): T {
  if (column.buffer instanceof SharedArrayBuffer) return column;
  const Column = column.constructor as new (buffer: SharedArrayBuffer) => T;
  const shared = new Column(new SharedArrayBuffer(column.byteLength));
  shared.set(column);
  return shared;
}

/** The same log in shared memory, so that posting it to a thread copies no column. */
export function shareLog(log: Log): Log {
  return { ...mapColumns(log, share), learners: log.learners, offsets: share(log.offsets) };
}
