import type { Row } from '../table/row.js';

/** An entry has a cell's length, value and hash, and then its bytes as words: 4 for its edges, and the rest. */
const VALUE = 1;
const HASH = 2;
const EDGES = 3;
const MIDDLE = 7;
/** Values are -1 or more. */
const UNKNOWN = -2;

const mix = (hash: number, word: number) => Math.imul(hash ^ (hash >>> 15) ^ word, 0x9e3779b1);

/** Remembers a whole number for each distinct cell, so that a repeated id never becomes a string. */
export class CellCache {
  /** The entry at 0 matches no cell. */
  private entries = new Int32Array(2 * MIDDLE).fill(-1, 0, 1);
  private used = MIDDLE;
  private size = 0;
  /** Open addressing by the hash's top bits. A slot holds an entry's place, or 0. */
  private slots = new Int32Array(16);
  /** A learner's id or a concept mostly comes many times in a row. */
  private last = 0;
  /** For cells that come with a code. */
  private byCode = new Int32Array(0);
  private dictionary: object | undefined;

  constructor(private readonly compute: (text: string) => number) {}

  get(row: Row, column: number): number {
    const code = row.dictionary && column < row.count ? row.codes[row.place(column)] : 0;
    if (code === 0) return this.find(row, column);
    const isKnown = row.dictionary === this.dictionary && code < this.byCode.length;
    const value = isKnown ? this.byCode[code] : UNKNOWN;
    return value === UNKNOWN ? this.learn(row, column, code) : value;
  }

  private learn(row: Row, column: number, code: number): number {
    const known = row.dictionary === this.dictionary ? this.byCode : new Int32Array(0);
    this.dictionary = row.dictionary;
    if (code >= known.length) {
      this.byCode = new Int32Array(2 * code).fill(UNKNOWN);
      this.byCode.set(known);
    }
    this.byCode[code] = this.compute(row.text(column));
    return this.byCode[code];
  }

  private find(row: Row, column: number): number {
    const { view } = row;
    const present = column < row.count;
    const start = present ? row.start(column) : 0;
    const end = present ? row.end(column) : 0;
    const length = end - start;
    // The first and the last eight bytes, which may overlap. Most ids have no others.
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    if (length >= 4) {
      a = view.getInt32(start, true);
      d = view.getInt32(end - 4, true);
    } else for (let at = start; at < end; at++) a = (a << 8) | view.getUint8(at);
    if (length > 8) {
      b = view.getInt32(start + 4, true);
      c = view.getInt32(end - 8, true);
    }

    const { entries, slots } = this;
    let entry = this.last;
    let hash = 0;
    let slot = -1;
    do {
      const edges = entry + EDGES;
      const differs =
        (entries[entry] ^ length) |
        (entries[edges] ^ a) |
        (entries[edges + 1] ^ b) |
        (entries[edges + 2] ^ c) |
        (entries[edges + 3] ^ d);
      if (differs === 0 && (length <= 16 || this.hasMiddle(entry, view, start, end))) {
        this.last = entry;
        return entries[entry + VALUE];
      }
      if (slot < 0) {
        hash = mix(mix(mix(mix(length, a), b), c), d);
        for (let at = start + 8; at < end - 8; at += 4) hash = mix(hash, view.getInt32(at, true));
        slot = hash >>> (Math.clz32(slots.length) + 1);
      } else slot = (slot + 1) & (slots.length - 1);
      entry = slots[slot];
    } while (entry !== 0);
    return this.insert(row, column, slot, [length, 0, hash, a, b, c, d]);
  }

  private hasMiddle(entry: number, view: DataView, start: number, end: number): boolean {
    for (let at = start + 8, word = entry + MIDDLE; at < end - 8; at += 4) {
      if (this.entries[word++] !== view.getInt32(at, true)) return false;
    }
    return true;
  }

  private insert(row: Row, column: number, slot: number, words: number[]): number {
    words[VALUE] = this.compute(row.text(column));
    for (let i = 8; i < words[0] - 8; i += 4) {
      words.push(row.view.getInt32(row.start(column) + i, true));
    }
    if (this.used + words.length > this.entries.length) {
      const larger = new Int32Array(2 * (this.used + words.length));
      larger.set(this.entries);
      this.entries = larger;
    }
    this.slots[slot] = this.last = this.used;
    for (const word of words) this.entries[this.used++] = word;
    // A small table is kept sparse, as a collision costs a wrongly predicted branch.
    if (++this.size * (this.size < 4096 ? 16 : 3) > this.slots.length) this.rehash();
    return words[VALUE];
  }

  private rehash(): void {
    const slots = new Int32Array(this.slots.length * 4);
    for (let from = 0; from < this.slots.length; from++) {
      const entry = this.slots[from];
      if (entry === 0) continue;
      let slot = this.entries[entry + HASH] >>> (Math.clz32(slots.length) + 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = entry;
    }
    this.slots = slots;
  }
}
