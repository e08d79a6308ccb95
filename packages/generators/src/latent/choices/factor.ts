import type { History } from './history.js';

export type Reading = (history: History) => number;

/** Cuts one reading into `size` classes: a count if `width` is 0, and otherwise a number near 0. */
interface Cut {
  readonly read: Reading;
  readonly size: number;
  readonly width: number;
}

/** One way to sort histories into classes, numbered from 0 up to `size`. */
export interface Factor {
  readonly name: string;
  readonly size: number;
  readonly cuts: readonly Cut[];
}

/** Classes of a number near 0, narrowest there; `width` is the number that lies half way out. */
export function graded(name: string, size: number, width: number, read: Reading): Factor {
  return { name, size, cuts: [{ read, size, width }] };
}

/** A whole number from 0 up, whose last class takes all higher ones. */
export const counted = (name: string, size: number, read: Reading) => graded(name, size, 0, read);

export function cross(a: Factor, b: Factor): Factor {
  return { name: `${a.name} and ${b.name}`, size: a.size * b.size, cuts: a.cuts.concat(b.cuts) };
}

export function classOf({ cuts }: Factor, history: History): number {
  let number = 0;
  for (let i = 0; i < cuts.length; i++) {
    const { read, size, width } = cuts[i];
    const x = read(history);
    const place = width > 0 ? (size * (1 + x / (Math.abs(x) + width))) / 2 : x;
    number = number * size + Math.min(place | 0, size - 1);
  }
  return number;
}
