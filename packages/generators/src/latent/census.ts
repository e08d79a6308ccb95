/** Adds 1 to a key for each thing counted in the rows of one learner, from `start` up to `end`. */
export type Count = (start: number, end: number, add: (key: number) => void) => void;

export interface Counts {
  readonly values: Float64Array;
  /** The standard deviation of the noise in each value. */
  readonly noise: number;
}

/**
 * The ways to count over real learners, whose rows `offsets` marks. The generator is written
 * against this, so that differential privacy only has to swap the counting.
 */
export interface Census {
  /** The count of every key from 0 up to `size`. */
  table(name: string, offsets: Int32Array, size: number, count: Count): Counts;
  /** The counts of only those keys that enough learners share, in rising order of key. */
  shared(name: string, offsets: Int32Array, count: Count): Map<number, number>;
}

/** One learner hardly shows in a count this high, so it may be used without smoothing. */
export const MANY = 30;

export function eachRow(keyOf: (row: number) => number): Count {
  return (start, end, add) => {
    for (let row = start; row < end; row++) add(keyOf(row));
  };
}

/** Runs a count over every learner, and gives `add` the number of the learner too. */
export function countAll(
  offsets: Int32Array,
  count: Count,
  add: (key: number, learner: number) => void,
): void {
  let l = 0;
  const addOwn = (key: number) => add(key, l);
  for (; l + 1 < offsets.length; l++) count(offsets[l], offsets[l + 1], addOwn);
}

export function exactTable(offsets: Int32Array, size: number, count: Count): Counts {
  const values = new Float64Array(size);
  countAll(offsets, count, (key) => values[key]++);
  return { values, noise: 0 };
}

interface Tally {
  times: number;
  learners: number;
  /** The learner who added it last. */
  last: number;
}

/**
 * The keys that enough learners share, in rising order. A map of millions of rare keys would be
 * slow and huge, so a first pass counts by hash, and the map takes only keys whose hash came often.
 */
export function tallyShared(
  offsets: Int32Array,
  minLearners: number,
  count: Count,
  keysPerRow = 1,
): [key: number, tally: Tally][] {
  const spareBits = Math.clz32(Math.min(keysPerRow * offsets[offsets.length - 1] + 1, 2 ** 29));
  const hashOf = (key: number) => Math.imul(key + key / 2 ** 32, 0x9e3779b9) >>> spareBits;
  const hits = new Uint8ClampedArray(2 ** (32 - spareBits));
  countAll(offsets, count, (key) => hits[hashOf(key)]++);

  const enough = Math.min(minLearners, 255);
  const tallies = new Map<number, Tally>();
  countAll(offsets, count, (key, learner) => {
    if (hits[hashOf(key)] < enough) return;
    const tally = tallies.get(key);
    if (!tally) tallies.set(key, { times: 1, learners: 1, last: learner });
    else {
      tally.times++;
      if (tally.last !== learner) tally.learners++;
      tally.last = learner;
    }
  });
  return [...tallies]
    .filter(([, { learners }]) => learners >= minLearners)
    .sort(([a], [b]) => a - b);
}

export function exactShared(...what: Parameters<typeof tallyShared>): Map<number, number> {
  return new Map(tallyShared(...what).map(([key, { times }]) => [key, times]));
}

export function exactCensus(minLearners: number): Census {
  return {
    table: (_name, offsets, size, count) => exactTable(offsets, size, count),
    shared: (_name, offsets, count) => exactShared(offsets, minLearners, count),
  };
}
