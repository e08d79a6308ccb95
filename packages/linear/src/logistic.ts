import { sigmoid } from '@knowtrace/core';
import { type LbfgsOptions, lbfgs } from './lbfgs.js';
import { dotRow, type Rows, type SparseRows, toSparse } from './rows.js';

export interface LogisticOptions extends Omit<LbfgsOptions, 'curvature'> {
  /** The penalty, for all columns or for each. The default is 1; scikit-learn's `C` is 1 / l2. */
  readonly l2?: number | ArrayLike<number>;
  /** How much each row counts. The default is 1. */
  readonly rowWeights?: ArrayLike<number>;
}

export interface LogisticModel {
  readonly weights: Float64Array;
  readonly intercept: number;
}

/**
 * Minimises Σ rowWeight · (ln(1 + eᶻ) - target · z) + Σ l2 · weight² / 2, where z = row · weights +
 * intercept. Targets lie anywhere from 0 to 1. The intercept has no penalty.
 */
export function fitLogistic(
  rows: Rows,
  targets: ArrayLike<number>,
  { l2 = 1, rowWeights, tolerance = 1e-9, maxIterations }: LogisticOptions = {},
): LogisticModel & { readonly converged: boolean } {
  const sparse = toSparse(rows);
  const { columns, offsets, indices, values } = sparse;
  if (offsets.length - 1 !== targets.length) {
    throw new RangeError(`There are ${offsets.length - 1} rows but ${targets.length} targets.`);
  }
  const penalty = new Float64Array(columns).map((_, c) => (typeof l2 === 'number' ? l2 : l2[c]));

  const objective = (point: Float64Array, gradient: Float64Array) => {
    let loss = 0;
    let interceptSlope = 0;
    for (let c = 0; c < columns; c++) {
      gradient[c] = penalty[c] * point[c];
      loss += (gradient[c] * point[c]) / 2;
    }
    for (let row = 0; row < targets.length; row++) {
      const weight = rowWeights ? rowWeights[row] : 1;
      const z = point[columns] + dotRow(sparse, row, point);
      const small = Math.exp(-Math.abs(z));
      loss += weight * (Math.max(z, 0) + Math.log(1 + small) - targets[row] * z);
      const slope = weight * ((z > 0 ? 1 : small) / (1 + small) - targets[row]);
      interceptSlope += slope;
      for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
        gradient[indices[k]] += slope * values[k];
      }
    }
    gradient[columns] = interceptSlope;
    return loss;
  };

  const { point, value, converged } = lbfgs(objective, new Float64Array(columns + 1), {
    tolerance,
    maxIterations,
    curvature: curvatureAtZero(sparse, penalty, rowWeights),
  });
  if (!Number.isFinite(value)) throw new RangeError('A row, target or weight is not finite.');
  return { weights: point.slice(0, columns), intercept: point[columns], converged };
}

/** The Hessian's diagonal where every chance is ½. It puts rare and common columns on one scale. */
function curvatureAtZero(
  { columns, offsets, indices, values }: SparseRows,
  penalty: Float64Array,
  rowWeights?: ArrayLike<number>,
): Float64Array {
  const curvature = new Float64Array(columns + 1);
  curvature.set(penalty);
  for (let row = 0; row < offsets.length - 1; row++) {
    const variance = (rowWeights ? rowWeights[row] : 1) / 4;
    curvature[columns] += variance;
    for (let k = offsets[row]; k < offsets[row + 1]; k++) {
      curvature[indices[k]] += variance * values[k] ** 2;
    }
  }
  return curvature.map((value) => value || 1);
}

/** The chance of the target 1 for each row. */
export function predictLogistic({ weights, intercept }: LogisticModel, rows: Rows): Float64Array {
  const sparse = toSparse(rows);
  return new Float64Array(sparse.offsets.length - 1).map((_, row) =>
    sigmoid(intercept + dotRow(sparse, row, weights)),
  );
}
