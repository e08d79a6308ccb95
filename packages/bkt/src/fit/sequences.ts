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
  const flatKeys = Int32Array.from(keys.flat());
  const firstKey = Int32Array.from([...keys, []], (own) => own.length);
  toOffsets(firstKey);

  const uses = new Int32Array(keys.length);
  for (let row = 0; row < log.question.length; row++) uses[log.question[row]]++;
  const firstRow = new Int32Array(concepts.size + 1);
  keys.forEach((own, question) => {
    for (const concept of own) firstRow[concept] += uses[question];
  });
  const rows = new Int32Array(toOffsets(firstRow));

  const opens = new Uint8Array(rows.length);
  const firstSequence = new Int32Array(concepts.size + 1);
  const next = firstRow.slice();
  const lastLearner = new Int32Array(concepts.size).fill(-1);
  const { question, offsets } = log;
  for (let l = 0, row = 0; row < question.length; row++) {
    if (row === offsets[l + 1]) l++;
    for (let k = firstKey[question[row]], end = firstKey[question[row] + 1]; k < end; k++) {
      const concept = flatKeys[k];
      const at = next[concept]++;
      rows[at] = row;
      if (lastLearner[concept] === l) continue;
      lastLearner[concept] = l;
      opens[at] = 1;
      firstSequence[concept]++;
    }
  }
  const starts = new Int32Array(toOffsets(firstSequence) + 1).fill(rows.length);
  for (let at = 0, s = 0; at < opens.length; at++) if (opens[at]) starts[s++] = at;

  return {
    concepts: concepts.names,
    all: { rows, starts },
    of: (concept) => ({
      rows,
      starts: starts.subarray(firstSequence[concept], firstSequence[concept + 1] + 1),
    }),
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
