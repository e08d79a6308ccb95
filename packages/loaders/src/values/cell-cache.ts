import type { Row } from '../table/row.js';

/** Remembers a whole number for each distinct cell, so that a repeated id never becomes a string. */
export class CellCache {
  /** Open addressing. A slot is four numbers: hash, start in the pool, length + 1, value. */
  private slots = new Int32Array(4 * 64);
  private pool = new Uint8Array(1024);
  private poolSize = 0;
  private size = 0;

  constructor(private readonly compute: (text: string) => number) {}

  get(row: Row, column: number): number {
    const { bytes } = row;
    const present = column < row.count;
    const start = present ? row.starts[column] : 0;
    const length = present ? row.ends[column] - start : 0;
    let hash = 0x811c9dc5 | 0;
    for (let i = 0; i < length; i++) hash = Math.imul(hash ^ bytes[start + i], 0x01000193);
    hash ^= hash >>> 15;

    const { slots, pool } = this;
    const mask = slots.length - 1;
    let slot = (hash << 2) & mask;
    for (; slots[slot + 2] !== 0; slot = (slot + 4) & mask) {
      if (slots[slot] !== hash || slots[slot + 2] !== length + 1) continue;
      const stored = slots[slot + 1];
      let i = 0;
      while (i < length && pool[stored + i] === bytes[start + i]) i++;
      if (i === length) return slots[slot + 3];
    }
    const value = this.compute(row.text(column));
    this.insert(slot, hash, bytes.subarray(start, start + length), value);
    return value;
  }

  private insert(slot: number, hash: number, cell: Uint8Array, value: number): void {
    if (this.poolSize + cell.length > this.pool.length) {
      const pool = new Uint8Array(2 * (this.poolSize + cell.length));
      pool.set(this.pool);
      this.pool = pool;
    }
    this.pool.set(cell, this.poolSize);
    this.slots.set([hash, this.poolSize, cell.length + 1, value], slot);
    this.poolSize += cell.length;
    if (++this.size * 8 > this.slots.length) this.rehash();
  }

  private rehash(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 4) {
      if (old[from + 2] === 0) continue;
      let slot = (old[from] << 2) & mask;
      while (slots[slot + 2] !== 0) slot = (slot + 4) & mask;
      for (let i = 0; i < 4; i++) slots[slot + i] = old[from + i];
    }
    this.slots = slots;
  }
}
