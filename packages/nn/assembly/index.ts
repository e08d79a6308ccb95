// Every kernel takes (part, parts, …) and does that part of the job. Parts write to separate
// places and sum in a fixed order, so a result does not depend on the number of threads.
// Hot loops test at their end: V8 builds vector constants anew in each turn of any other loop.
// Addresses and strides are in bytes; sizes count floats.

export { activateGradient, combine, dropout } from './elementwise';
export { lookup, lookupGradient, score } from './lookup';
export { headOverlap, scaleBy, sigmoidLoss } from './loss';
export { multiplyRows } from './multiply';
export { adamStep, decayAndAverage } from './optimise';
export { packPanels, setScratch } from './pack';
export { weighPair, weighPairGradient } from './pair';
export { pool, poolGradient } from './pool';
export { resize } from './resize';
export { scanBackward, scanForward } from './scan';
export { softmax, softmaxGradient } from './softmax';
export { multiplyTransposed, sumSlices } from './transposed';
