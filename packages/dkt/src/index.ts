export { dkt } from './dkt/model.js';
export { itemDkt } from './item-dkt/model.js';
export type { FittedNetwork } from './sequence/fitted.js';
export type { LearnerState } from './sequence/replay.js';
