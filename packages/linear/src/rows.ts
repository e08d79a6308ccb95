/** A matrix stored row after row. */
export interface DenseRows {
  readonly columns: number;
  readonly values: Float32Array | Float64Array;
}

/** Row r holds `values[k]` in column `indices[k]`, for k from `offsets[r]` up to `offsets[r + 1]`. */
export interface SparseRows extends DenseRows {
  readonly offsets: Int32Array;
  readonly indices: Int32Array;
}

export type Rows = DenseRows | SparseRows;

export function toSparse(rows: Rows): SparseRows {
  if ('offsets' in rows) return rows;
  const { columns, values } = rows;
  return {
    columns,
    values,
    offsets: new Int32Array(values.length / columns + 1).map((_, row) => row * columns),
    indices: new Int32Array(values.length).map((_, k) => k % columns),
  };
}

export function dotRow(
  { offsets, indices, values }: SparseRows,
  row: number,
  weights: Float64Array,
): number {
  let total = 0;
  for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
    total += values[k] * weights[indices[k]];
  }
  return total;
}
