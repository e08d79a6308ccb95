/** Folds a whole number below 2^53 into a 32-bit hash, with MurmurHash3's finalising constants. */
export function mix(hash: number, value: number): number {
  let h = Math.imul(hash ^ value, 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 15) ^ (value / 2 ** 32), 0xc2b2ae35);
  h = Math.imul(h ^ (h >>> 13), 0x85ebca6b);
  return (h ^ (h >>> 16)) >>> 0;
}

/** For each learner, a 53-bit number that is equal where their values are, in the same order. */
export function fingerprints(offsets: Int32Array, values: ArrayLike<number>): Float64Array {
  return new Float64Array(offsets.length - 1).map((_, learner) => {
    let [high, low] = [1, 0x9e3779b1];
    for (let row = offsets[learner]; row < offsets[learner + 1]; row++) {
      high = mix(high, values[row]);
      low = mix(low, values[row]);
    }
    return (high >>> 11) * 2 ** 32 + low;
  });
}
