export { beginHeader, stepwiseModel, type Tracer } from './stepwise.js';
