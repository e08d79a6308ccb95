/** A measured value, or `null` where the data does not define it, such as AUC with one class. */
export type Figure = number | null;

export type Numbers = ArrayLike<number>;

export function ratio(part: number, whole: number): Figure {
  return whole > 0 ? part / whole : null;
}

export function checkSameLength(a: Numbers, b: Numbers): void {
  if (a.length !== b.length) {
    throw new RangeError(`The arrays must be equally long, not ${a.length} and ${b.length}.`);
  }
}

/** The mean of `term` over the pairs of two arrays. */
export function meanOfPairs(
  a: Numbers,
  b: Numbers,
  term: (a: number, b: number) => number,
): Figure {
  checkSameLength(a, b);
  let total = 0;
  for (let i = 0; i < a.length; i++) total += term(a[i], b[i]);
  return ratio(total, a.length);
}
