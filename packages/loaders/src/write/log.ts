import { DEFAULT_PASS_MARK, InputError, type Log } from '@knowtrace/core';
import { logRows } from './log-rows.js';
import { PYBKT_HEADER, pybktRows, pyktLines } from './peers.js';
import { writeLines, writeTable } from './table.js';

export interface WriteOptions {
  /** `knowtrace` (the default), `pykt` or `pybkt`. */
  readonly format?: string;
  /** pyKT and pyBKT know only right and wrong. A grade from this value up is right. */
  readonly passMark?: number;
}

/** Writes a log, whole or not at all. The file's extension chooses the container. */
export async function writeLog(path: string, log: Log, options: WriteOptions = {}): Promise<void> {
  const { format = 'knowtrace', passMark = DEFAULT_PASS_MARK } = options;
  if (format === 'pykt') return writeLines(path, pyktLines(log, passMark));
  if (format === 'pybkt') return writeTable(path, PYBKT_HEADER, pybktRows(log, passMark));
  if (format !== 'knowtrace') {
    throw new InputError(`"${format}" cannot be written. Choose knowtrace, pykt or pybkt.`);
  }
  const { header, rows } = logRows(log);
  return writeTable(path, header, rows);
}
