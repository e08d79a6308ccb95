import type { Em, Estimate } from './em.js';
import { Run } from './squarem.js';

/** A run is dropped when this many more cycles at its recent pace would not catch the leader. */
const PATIENCE = 10;
/** Runs whose rates all lie this close are climbing the same hill. */
const SAME_HILL = 0.08;

/** Runs EM from every start side by side, drops the hopeless runs, and gives the best. */
export function race(em: Em, starts: readonly (readonly number[])[]): Estimate {
  let runs = starts.map((start) => new Run(em, start));
  while (runs.some((run) => !run.done)) {
    for (const run of runs) if (!run.done) run.cycle();
    runs.sort((a, b) => b.estimate.objective - a.estimate.objective);
    const lead = runs[0].estimate.objective;
    runs = runs.filter(
      ({ estimate, recentGain }, place, all) =>
        place === 0 ||
        (estimate.objective + PATIENCE * recentGain > lead &&
          !all.slice(0, place).some((ahead) => areClose(ahead.estimate, estimate))),
    );
  }
  return runs[0].estimate;
}

function areClose(a: Estimate, b: Estimate): boolean {
  return a.rates.every((rate, slot) => Math.abs(rate - b.rates[slot]) < SAME_HILL);
}
