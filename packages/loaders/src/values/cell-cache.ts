import type { Row } from '../table/row.js';

const SHORT = 8;

function slotOf(first: number, second: number, mask: number): number {
  const hash = Math.imul(first ^ (first >>> 15) ^ Math.imul(second, 0x85ebca6b), 0x9e3779b1);
  return (Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35) >>> 6) & mask & ~3;
}

/** Remembers a whole number for each distinct cell, so that a repeated id never becomes a string. */
export class CellCache {
  /**
   * Open addressing. A slot is four numbers: two for the cell, its length + 1, and the value.
   * A short cell fits into the two; of a long one they hold the hash and the start in the pool.
   */
  private slots = new Int32Array(4 * 64);
  private pool = new Uint8Array(1024);
  private poolSize = 0;
  private size = 0;
  /** The long cell that was last found. A learner's id or a concept mostly comes many times in a row. */
  private readonly last = { stored: 0, length: 0, value: 0 };

  constructor(private readonly compute: (text: string) => number) {}

  get(row: Row, column: number): number {
    const { bytes } = row;
    const present = column < row.count;
    const start = present ? row.starts[column] : 0;
    const length = present ? row.ends[column] - start : 0;
    if (length > SHORT) return this.getLong(row, column, start, length);
    let first = 0;
    let second = 0;
    for (let i = 0; i < length; i++) {
      second = (second << 8) | (first >>> 24);
      first = (first << 8) | bytes[start + i];
    }

    const { slots } = this;
    const mask = slots.length - 1;
    let slot = slotOf(first, second, mask);
    for (; slots[slot + 2] !== 0; slot = (slot + 4) & mask) {
      if (slots[slot] === first && slots[slot + 1] === second && slots[slot + 2] === length + 1) {
        return slots[slot + 3];
      }
    }
    return this.insert(slot, first, second, length, row.text(column));
  }

  private getLong(row: Row, column: number, start: number, length: number): number {
    const { bytes } = row;
    const { last } = this;
    if (length === last.length && this.holds(last.stored, bytes, start, length)) return last.value;
    let hash = 0;
    for (let i = 0; i < length; i++) hash = Math.imul(hash ^ bytes[start + i], 0x01000193);

    const { slots, pool, poolSize } = this;
    const mask = slots.length - 1;
    let slot = slotOf(hash, 0, mask);
    for (; slots[slot + 2] !== 0; slot = (slot + 4) & mask) {
      if (slots[slot] !== hash || slots[slot + 2] !== length + 1) continue;
      if (!this.holds(slots[slot + 1], bytes, start, length)) continue;
      last.stored = slots[slot + 1];
      last.length = length;
      last.value = slots[slot + 3];
      return last.value;
    }
    this.poolSize += length;
    if (this.poolSize > pool.length) {
      this.pool = new Uint8Array(2 * this.poolSize);
      this.pool.set(pool);
    }
    bytes.copy(this.pool, poolSize, start, start + length);
    return this.insert(slot, hash, poolSize, length, row.text(column));
  }

  /** Compares from the end, where ids mostly differ. */
  private holds(stored: number, bytes: Buffer, start: number, length: number): boolean {
    const { pool } = this;
    let i = length - 1;
    while (i >= 0 && pool[stored + i] === bytes[start + i]) i--;
    return i < 0;
  }

  private insert(
    slot: number,
    first: number,
    second: number,
    length: number,
    text: string,
  ): number {
    const value = this.compute(text);
    this.slots.set([first, second, length + 1, value], slot);
    if (++this.size * 8 > this.slots.length) this.rehash();
    return value;
  }

  private rehash(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 4) {
      if (old[from + 2] === 0) continue;
      let slot = slotOf(old[from], old[from + 2] > SHORT + 1 ? 0 : old[from + 1], mask);
      while (slots[slot + 2] !== 0) slot = (slot + 4) & mask;
      for (let i = 0; i < 4; i++) slots[slot + i] = old[from + i];
    }
    this.slots = slots;
  }
}
