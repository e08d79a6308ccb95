import { type OnProgress, sum } from '@knowtrace/core';

/**
 * An `onResult` that reports progress. It goes by the jobs' sizes, because the largest come first
 * and a count would overstate the time left. Saved results are no work.
 */
export function trackProgress(label: string, sizes: readonly number[], onProgress?: OnProgress) {
  let [jobs, done, total] = [0, 0, sum(sizes)];
  const report = () =>
    onProgress?.({
      label: `${label}, percent done:`,
      done: Math.floor((100 * done) / total),
      total: 100,
      detail: `${jobs} of ${sizes.length} jobs`,
    });
  report();
  return (index: number, _result: unknown, origin?: 'saved'): void => {
    jobs++;
    if (origin === 'saved') {
      total -= sizes[index];
    } else {
      done += sizes[index];
      report();
    }
  };
}
