import { SHELF } from './memory.js';

// A part of the kernels' memory that outlasts computations. It keeps trained weights and their
// packed panels, which a live model would otherwise copy and pack again for every few answers.

let top = SHELF.start;
let full = false;

/** Packed panels of matrices on the shelf, by where the matrix is and how it was packed. */
export const shelvedPanels = new Map<string, number>();

export const isShelved = (address: number): boolean =>
  address >= SHELF.start && address < SHELF.end;

/** Room for so many 32-bit words with a spare vector, or undefined if there is none. */
export function shelve(words: number): number | undefined {
  const bytes = Math.ceil((words + 4) / 16) * 64;
  if (bytes > (SHELF.end - SHELF.start) / 4) return undefined;
  full ||= top + bytes > SHELF.end;
  if (full) return undefined;
  top += bytes;
  return top - bytes;
}

/** Empties the shelf if it has run out of room, and tells whether it did. No computation may be running. */
export function clearFullShelf(): boolean {
  if (!full) return false;
  shelvedPanels.clear();
  top = SHELF.start;
  full = false;
  return true;
}
