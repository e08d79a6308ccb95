import { Vocabulary } from '@knowtrace/core';
import { type Classes, firstAnswerClass, pairClass } from '../classes.js';
import type { RateName } from '../rates.js';
import { type PrefixTree, prefixTree } from './prefix-tree.js';
import { type Sequences, stepCount } from './sequences.js';

/** One rate to be fitted. The class '' is the concept itself. */
export interface Slot {
  readonly name: RateName;
  readonly group: string;
}

/** What a tree's symbol stands for: a grade, and where the rates that hold for it are found. */
export interface Step {
  readonly grade: number;
  /** The slot of learn; forget is in the next. */
  readonly learn: number;
  /** The slot of guess; slip is in the next. */
  readonly guess: number;
}

/** One concept's answers, ready for EM. Root r of the tree has its prior in slot r. */
export interface Chain {
  readonly tree: PrefixTree;
  readonly steps: readonly Step[];
  readonly slots: readonly Slot[];
}

/** Fitting rounds grades to whole percent, so that more sequences begin alike. */
export const LEVELS = 100;

export interface Classifier {
  classesAt(row: number): Classes;
  readonly pairs: boolean;
  /** Given where priors go by the first answer. */
  readonly passedAt?: (row: number) => boolean;
}

/** `levels` holds each row's grade times `LEVELS`. Without classes, the slots are in `RATE_NAMES` order. */
export function buildChain(
  sequences: Sequences,
  levels: Uint8Array,
  classifier?: Classifier,
): Chain {
  const { rows, starts } = sequences;
  const [priors, learns, guesses] = [0, 1, 2].map(() => new Vocabulary(['']));
  const symbols = new Int32Array(stepCount(sequences));
  const steps: Step[] = [];
  const known: number[][][] = [];
  const symbolOf = (level: number, learn: number, guess: number) => {
    known[learn] ??= [];
    known[learn][guess] ??= [];
    known[learn][guess][level] ??= steps.push({ grade: level / LEVELS, learn, guess }) - 1;
    return known[learn][guess][level];
  };

  const cuts: number[] = [];
  const roots: number[] = [];
  for (let s = 0, at = 0; s < starts.length - 1; s++) {
    const own = starts[s] - at;
    const end = starts[s + 1] - own;
    cuts.push(at);
    roots.push(classifier ? priors.add(classifier.classesAt(rows[own + at]).prior) : 0);
    if (!classifier) {
      for (; at < end; at++) symbols[at] = symbolOf(levels[rows[own + at]], 0, 0);
      continue;
    }
    if (classifier.passedAt && end > at + 1) {
      // The first answer stands alone, and chooses the prior of the rest.
      cuts.push(at + 1);
      roots.push(priors.add(firstAnswerClass(classifier.passedAt(rows[own + at]))));
    }
    for (let previous: string | undefined; at < end; at++) {
      const { learn, guess } = classifier.classesAt(rows[own + at]);
      const group = classifier.pairs ? pairClass(previous, learn) : learn;
      symbols[at] = symbolOf(levels[rows[own + at]], learns.add(group), guesses.add(guess));
      previous = learn;
    }
  }
  cuts.push(symbols.length);

  const slotsOf = (groups: Vocabulary, ...names: RateName[]) =>
    groups.names.flatMap((group) => names.map((name) => ({ name, group })));
  return {
    tree: prefixTree({
      symbols,
      symbolCount: steps.length,
      starts: cuts,
      roots,
      rootCount: priors.size,
    }),
    steps: steps.map(({ grade, learn, guess }) => ({
      grade,
      learn: priors.size + 2 * learn,
      guess: priors.size + 2 * (learns.size + guess),
    })),
    slots: [
      ...slotsOf(priors, 'prior'),
      ...slotsOf(learns, 'learn', 'forget'),
      ...slotsOf(guesses, 'guess', 'slip'),
    ],
  };
}
