import { isRightWrong, type Log } from '@knowtrace/core';
import { fitLogistic, type Rows } from '@knowtrace/linear';

/** The weights behind the expected grade and behind the chance of passing, each intercept first. */
export type Heads = Record<'expected' | 'pPass', Float64Array>;

/** A gain of less than this share of the loss no longer shows in any metric. */
const TOLERANCE = 1e-6;

/** Regresses the grade, and the pass, on one row for each answer. */
export function fitHeads(
  rows: Rows,
  log: Log,
  { passMark, l2 }: { passMark: number; l2: number },
): { heads: Heads; converged: boolean } {
  const fit = (targets: Float64Array) => {
    // As if one more answer had been half right: a class that always passes must not be certain to.
    const smoothed = targets.map(
      (target) => (target * targets.length + 0.5) / (targets.length + 1),
    );
    const { weights, intercept, converged } = fitLogistic(rows, smoothed, {
      l2,
      tolerance: TOLERANCE,
    });
    return { head: Float64Array.from([intercept, ...weights]), converged };
  };
  const grade = fit(log.grade);
  const pass = isRightWrong(log) ? grade : fit(log.grade.map((value) => Number(value >= passMark)));
  return {
    heads: { expected: grade.head, pPass: pass.head },
    converged: grade.converged && pass.converged,
  };
}
