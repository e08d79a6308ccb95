import { MOST_SHELVED } from '../kernels/shelf.js';

/** Row r has the entries from `starts[r]` up to `starts[r + 1]`; each is a row of a table and a weight. */
export interface SparseRows {
  readonly starts: Int32Array;
  readonly indices: Int32Array;
  readonly weights: Float32Array;
}

/** Sparse rows over the few rows of a large table that they use. */
export interface TableRows extends SparseRows {
  /** The table's row for each index. Without it, the indices are the table's rows. */
  readonly used?: Int32Array;
}

/** Collects a batch's entries into a table, and renumbers them so that only the used rows are gathered. */
export class TableRowsBuilder {
  /** For each row of the table, its index in the batch plus one, or 0. */
  private readonly slots?: Int32Array;
  private used: number[] = [];
  private starts = new Int32Array(1024);
  private indices = new Int32Array(1024);
  private weights = new Float32Array(1024);
  private rows = 0;
  private entries = 0;

  /**
   * A trained table gives the width of its rows, as the network reads them. If it is small enough
   * to stay in the kernels' memory it is used whole, and nothing is renumbered.
   */
  constructor(tableRows: number, trainedWidth = Infinity) {
    if (tableRows * trainedWidth > MOST_SHELVED) this.slots = new Int32Array(tableRows);
  }

  /** The index that a row of the table has in this batch. */
  use(tableRow: number): number {
    if (!this.slots) return tableRow;
    this.slots[tableRow] ||= this.used.push(tableRow);
    return this.slots[tableRow] - 1;
  }

  add(tableRow: number, weight: number): void {
    if (weight === 0) return;
    if (this.entries === this.indices.length) {
      this.indices = doubled(this.indices, new Int32Array(2 * this.entries));
      this.weights = doubled(this.weights, new Float32Array(2 * this.entries));
    }
    this.indices[this.entries] = this.use(tableRow);
    this.weights[this.entries++] = weight;
  }

  endRow(): void {
    if (++this.rows === this.starts.length)
      this.starts = doubled(this.starts, new Int32Array(2 * this.rows));
    this.starts[this.rows] = this.entries;
  }

  /** The rows so far, valid until the next `add`. The builder starts afresh. */
  finish(): TableRows {
    const result = {
      starts: this.starts.subarray(0, this.rows + 1),
      indices: this.indices.subarray(0, this.entries),
      weights: this.weights.subarray(0, this.entries),
      used: this.slots && new Int32Array(this.used),
    };
    if (this.slots) for (const row of this.used) this.slots[row] = 0;
    this.used = [];
    this.rows = 0;
    this.entries = 0;
    return result;
  }
}

function doubled<T extends Int32Array | Float32Array>(old: T, larger: T): T {
  larger.set(old);
  return larger;
}
