import { SHELF } from './layout.js';
import { allocate, bytesFor } from './memory.js';

// A part of the kernels' memory that outlasts computations. It keeps trained weights and what
// follows from them alone, which a live model would otherwise work out again for every few answers.

let top = SHELF.start;
let full = false;

/** Where things that follow from shelved matrices are, by the first matrix's address and by a number that tells them apart. */
const derived = new Map<number, Map<number, number>>();

/** The most floats of one matrix on the shelf. */
export const MOST_SHELVED = 2 ** 19;

export const isShelved = (address: number): boolean =>
  address >= SHELF.start && address < SHELF.end;

/** Room for so many 32-bit words, or undefined if there is none. */
export function shelve(words: number): number | undefined {
  if (words > MOST_SHELVED) return undefined;
  const address = top;
  full ||= address + bytesFor(words) > SHELF.end;
  if (full) return undefined;
  top += bytesFor(words);
  return address;
}

/** The address of so many words that `fill` works out from `source`; only once, if that is on the shelf. */
export function derive(
  source: number,
  kind: number,
  words: number,
  fill: (address: number) => void,
): number {
  const known = derived.get(source)?.get(kind);
  if (known) return known;
  const address = (isShelved(source) && shelve(words)) || allocate(words);
  fill(address);
  if (isShelved(address))
    derived.set(source, (derived.get(source) ?? new Map()).set(kind, address));
  return address;
}

/** Empties the shelf if it has run out of room, and tells whether it did. No computation may be running. */
export function clearFullShelf(): boolean {
  if (!full) return false;
  derived.clear();
  top = SHELF.start;
  full = false;
  return true;
}
