/** Binary search: the first place from `low` up to `high` whose value is not below `target`. */
export function firstAtLeast(
  sorted: Float64Array,
  target: number,
  low = 0,
  high = sorted.length,
): number {
  let [from, to] = [low, high];
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (sorted[middle] < target) from = middle + 1;
    else to = middle;
  }
  return from;
}
