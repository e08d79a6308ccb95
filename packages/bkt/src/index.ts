export { bkt, type FittedBkt } from './bkt.js';
export { type ParameterRow, RATE_NAMES, type RateName } from './rates.js';
export type { BktState } from './tracer.js';
