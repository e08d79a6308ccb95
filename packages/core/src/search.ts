/** The first place from `from` up to `to` whose value is at least `value`, or `to`. The values rise. */
export function firstAtLeast(
  values: ArrayLike<number>,
  value: number,
  from = 0,
  to = values.length,
): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
