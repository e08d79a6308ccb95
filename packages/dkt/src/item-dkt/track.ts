import type { Question } from '@knowtrace/core';
import { type Result, TALLY_FEATURES, Tally } from './tally.js';

export const TRACK_FEATURES = 3 * TALLY_FEATURES;

/** What is counted about one learner. It goes by name, so items that training never saw count too. */
export class Track {
  private readonly all = new Tally();
  private readonly concepts = new Map<string, Tally>();
  private readonly items = new Map<string, Tally>();
  /** Of the last answer. */
  time = Number.NaN;

  constructor(readonly fold: number) {}

  /** Writes the counts of the learner, the question's concepts and its item, and tells whether it is a retry. */
  describe({ item, concepts }: Question, into: Float32Array, at: number): boolean {
    const step = this.all.tries + 1;
    if (step > 1) this.all.describe(into, at, 1, step);
    for (const name of concepts) {
      this.concepts.get(name)?.describe(into, at + TALLY_FEATURES, 1 / concepts.length, step);
    }
    const tally = this.items.get(item);
    tally?.describe(into, at + 2 * TALLY_FEATURES, 1, step);
    return tally !== undefined;
  }

  add({ item, concepts }: Question, result: Result): void {
    const step = this.all.tries + 1;
    this.all.add(result, step);
    for (const name of concepts) tallyOf(this.concepts, name).add(result, step);
    if (item !== '') tallyOf(this.items, item).add(result, step);
  }
}

function tallyOf(tallies: Map<string, Tally>, name: string): Tally {
  let tally = tallies.get(name);
  if (!tally) {
    tally = new Tally();
    tallies.set(name, tally);
  }
  return tally;
}
