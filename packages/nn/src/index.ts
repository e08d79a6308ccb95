export { openRuntime, type Runtime, tf } from './backend.js';
export { compute, constant, constantRows } from './compute.js';
export { type Lanes, longestFirst, packLanes } from './kernels/lanes.js';
export type { Cell } from './kernels/scan.js';
export { plus, times } from './ops/combine.js';
export { corner } from './ops/corner.js';
export { dense } from './ops/dense.js';
export { dropout } from './ops/dropout.js';
export { lookup, scoreRows } from './ops/lookup.js';
export { headOverlap, sigmoidLoss, type Target } from './ops/loss.js';
export { weighPair } from './ops/pair.js';
export { emptyState, recurrent, type Scan } from './ops/recurrent.js';
export { type Segments, segmentPool, segmentSoftmax } from './ops/segments.js';
export { type SparseRows, type TableRows, TableRowsBuilder } from './ops/sparse.js';
export {
  type Batch,
  type EarlyStopping,
  type Trained,
  type Training,
  train,
} from './training/train.js';
export {
  layerWeight,
  randomWeight,
  type Tensors,
  tensorsOf,
  type UsedRows,
  type Weight,
  type Weights,
} from './training/weights.js';
