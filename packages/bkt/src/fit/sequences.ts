import { type KeyKind, keysOf, type Log, Vocabulary } from '@knowtrace/core';

/** Rows of a log, cut into sequences. Sequence s is `rows[starts[s]]` up to `rows[starts[s + 1]]`. */
export interface Sequences {
  readonly rows: Int32Array;
  readonly starts: Int32Array;
}

export interface ConceptSequences {
  readonly concepts: readonly string[];
  readonly all: Sequences;
  /** One sequence for each learner who met the concept with this number. */
  of(concept: number): Sequences;
}

/** An answer that tests several concepts is evidence for each. */
export function sequencesByConcept(log: Log, kind: KeyKind): ConceptSequences {
  const concepts = new Vocabulary();
  const keys = log.questions.map((question) =>
    keysOf(question, kind).map((name) => concepts.add(name)),
  );
  const next = new Int32Array(concepts.size + 1);
  const nextStart = new Int32Array(concepts.size + 1);

  /** The first pass only counts, and the second puts each answer in its place. */
  const pass = (into?: Sequences) => {
    const lastLearner = new Int32Array(concepts.size).fill(-1);
    for (let l = 0; l < log.learners.length; l++) {
      for (let row = log.offsets[l], end = log.offsets[l + 1]; row < end; row++) {
        const own = keys[log.question[row]];
        for (let k = 0; k < own.length; k++) {
          const concept = own[k];
          const at = next[concept]++;
          if (into) into.rows[at] = row;
          if (lastLearner[concept] === l) continue;
          lastLearner[concept] = l;
          const sequence = nextStart[concept]++;
          if (into) into.starts[sequence] = at;
        }
      }
    }
  };
  pass();
  const rows = new Int32Array(toOffsets(next));
  const starts = new Int32Array(toOffsets(nextStart) + 1).fill(rows.length);
  const first = nextStart.slice();
  pass({ rows, starts });

  return {
    concepts: concepts.names,
    all: { rows, starts },
    of: (concept) => ({ rows, starts: starts.subarray(first[concept], first[concept + 1] + 1) }),
  };
}

/** Replaces each count with the sum of those before it, and gives the total. */
function toOffsets(counts: Int32Array): number {
  let total = 0;
  counts.forEach((count, i) => {
    counts[i] = total;
    total += count;
  });
  return total;
}

export const stepCount = ({ starts }: Sequences) => starts[starts.length - 1] - starts[0];

/** Evenly spaced sequences with about `steps` answers between them. */
export function sampleSequences(sequences: Sequences, steps: number): Sequences {
  const stride = Math.ceil(stepCount(sequences) / steps);
  const rows: number[] = [];
  const starts = [0];
  for (let s = 0; s < sequences.starts.length - 1; s += stride) {
    const end = Math.min(sequences.starts[s + 1], sequences.starts[s] + steps);
    for (let at = sequences.starts[s]; at < end; at++) rows.push(sequences.rows[at]);
    starts.push(rows.length);
  }
  return { rows: Int32Array.from(rows), starts: Int32Array.from(starts) };
}
