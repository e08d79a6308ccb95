export { type LbfgsOptions, lbfgs, type SmoothObjective } from './lbfgs.js';
export {
  fitLogistic,
  type LogisticModel,
  type LogisticOptions,
  predictLogistic,
} from './logistic.js';
export type { Minimum } from './minimum.js';
export { type NelderMeadOptions, nelderMead } from './nelder-mead.js';
export type { DenseRows, Rows, SparseRows } from './rows.js';
