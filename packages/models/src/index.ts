export { beginHeader, stepwiseModel, type Tracer } from '@knowtrace/bkt';
export { getModel, loadModel, modelNames, modelSource, registerModel } from './registry.js';
export { checkSettings } from './settings.js';
export { DEFAULT_MODEL } from './table.js';
