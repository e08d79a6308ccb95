import { RATE_NAMES, type RateName } from '../rates.js';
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

const PLAIN_SLOTS = RATE_NAMES.map((name) => ({ name, group: '' }));
const [LEARN, GUESS] = [RATE_NAMES.indexOf('learn'), RATE_NAMES.indexOf('guess')];

/** The chain with one rate of each kind. `levels` holds each row's grade times `LEVELS`. */
export function plainChain(sequences: Sequences, levels: Uint8Array): Chain {
  const { rows, starts } = sequences;
  const first = starts[0];
  const symbols = new Int32Array(stepCount(sequences));
  const steps: Step[] = [];
  const known: number[] = new Array(LEVELS + 1).fill(-1);
  for (let at = 0; at < symbols.length; at++) {
    const level = levels[rows[first + at]];
    if (known[level] < 0) {
      known[level] = steps.push({ grade: level / LEVELS, learn: LEARN, guess: GUESS }) - 1;
    }
    symbols[at] = known[level];
  }
  const tree = prefixTree({ symbols, symbolCount: steps.length, starts, rootCount: 1 });
  return { tree, steps, slots: PLAIN_SLOTS };
}
