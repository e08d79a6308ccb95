export const MB = 2 ** 20;

/** Input beyond these is refused. Each lies well above the largest public data sets. */
export const LIMITS = {
  rowBytes: 16 * MB,
  columns: 20_000,
  /** Sequence text holds a learner's whole history in one row. */
  cellsInRow: 1_000_000,
  unpackedBytes: 65_536 * MB,
  /** Real tables pack 5 to 50 times. The ratio counts once `freelyUnpackedBytes` is passed. */
  packingRatio: 400,
  freelyUnpackedBytes: 128 * MB,
  /** For what cannot be streamed: a workbook, and a JSON document that is not JSON Lines. */
  wholeFileBytes: 500 * MB,
  /** In one sheet of a workbook, or one row group of a Parquet file. */
  sheetCells: 100_000_000,
  jsonDepth: 32,
} as const;

export const megabytes = (bytes: number) => `${Math.round(bytes / MB).toLocaleString('en')} MB`;
