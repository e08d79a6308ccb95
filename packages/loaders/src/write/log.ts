import { InputError, type Log } from '@knowtrace/core';
import { logRows } from './log-rows.js';
import { writeTable } from './table.js';

export interface WriteOptions {
  /** `knowtrace` (the default), `pykt` or `pybkt`. */
  readonly format?: string;
}

const WRITERS = new Map<string, (path: string, log: Log) => Promise<void>>([
  [
    'knowtrace',
    (path, log) => {
      const { header, rows } = logRows(log);
      return writeTable(path, header, rows);
    },
  ],
]);

/** Writes a log, whole or not at all. The file's extension chooses the container. */
export async function writeLog(path: string, log: Log, options: WriteOptions = {}): Promise<void> {
  const { format = 'knowtrace' } = options;
  const write = WRITERS.get(format);
  if (write) return write(path, log);
  const formats = [...WRITERS.keys()].join(', ');
  throw new InputError(`"${format}" cannot be written. The formats are: ${formats}.`);
}
