import { answerAt, type Log, Vocabulary } from '@knowtrace/core';
import { classesOf, columnsOf, FIRST_ANSWER, firstAnswerClass, pairClass } from '../classes.js';
import type { RateName } from '../rates.js';
import type { Structure } from '../settings.js';
import { type Chain, LEVELS, type Step } from './chain.js';
import { prefixTree } from './prefix-tree.js';
import { type Sequences, stepCount } from './sequences.js';

const slotsOf = (groups: Vocabulary, ...names: RateName[]) =>
  groups.names.flatMap((group) => names.map((name) => ({ name, group })));

/** A function from a concept's sequences to its chain, with a slot for each rate of each class. */
export function classChains(
  log: Log,
  levels: Uint8Array,
  setup: Structure & { readonly passMark: number },
): (sequences: Sequences) => Chain {
  const ofQuestion = log.questions.map((question) => classesOf(question, setup));
  const classesAt =
    columnsOf(setup).length > 0
      ? (row: number) => classesOf(answerAt(log, row), setup)
      : (row: number) => ofQuestion[log.question[row]];

  return (sequences) => {
    const { rows, starts } = sequences;
    const [priors, learns, guesses] = [0, 1, 2].map(() => new Vocabulary(['']));
    const symbols = new Int32Array(stepCount(sequences));
    const steps: Step[] = [];
    const known = new Map<number, number>();
    const symbolOf = (level: number, learn: number, guess: number) => {
      const code = (learn * (symbols.length + 1) + guess) * (LEVELS + 1) + level;
      const symbol = known.get(code) ?? steps.push({ grade: level / LEVELS, learn, guess }) - 1;
      known.set(code, symbol);
      return symbol;
    };

    const cuts: number[] = [];
    const roots: number[] = [];
    for (let s = 0; s < starts.length - 1; s++) {
      const first = rows[starts[s]];
      cuts.push(starts[s]);
      roots.push(priors.add(classesAt(first).prior));
      if (setup.priorBy === FIRST_ANSWER && starts[s + 1] > starts[s] + 1) {
        // The first answer stands alone, and chooses the prior of the rest.
        cuts.push(starts[s] + 1);
        roots.push(priors.add(firstAnswerClass(log.grade[first] >= setup.passMark)));
      }
      let previous: string | undefined;
      for (let at = starts[s]; at < starts[s + 1]; at++) {
        const { learn, guess } = classesAt(rows[at]);
        const group = setup.pairs ? pairClass(previous, learn) : learn;
        symbols[at - starts[0]] = symbolOf(levels[rows[at]], learns.add(group), guesses.add(guess));
        previous = learn;
      }
    }
    cuts.push(starts[starts.length - 1]);

    const rootCount = priors.size;
    return {
      tree: prefixTree({ symbols, symbolCount: steps.length, starts: cuts, roots, rootCount }),
      steps: steps.map(({ grade, learn, guess }) => ({
        grade,
        learn: rootCount + 2 * learn,
        guess: rootCount + 2 * (learns.size + guess),
      })),
      slots: [
        ...slotsOf(priors, 'prior'),
        ...slotsOf(learns, 'learn', 'forget'),
        ...slotsOf(guesses, 'guess', 'slip'),
      ],
    };
  };
}
