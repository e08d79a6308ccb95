/** The kernels of assembly/index.ts. Each takes (part, parts, …) and does that part of a job. */
export const KERNELS = [
  'activateGradient',
  'adamStep',
  'combine',
  'decayAndAverage',
  'dropout',
  'headOverlap',
  'lookup',
  'lookupGradient',
  'multiplyRows',
  'multiplyTransposed',
  'packPanels',
  'pool',
  'poolGradient',
  'resize',
  'scaleBy',
  'scanBackward',
  'scanForward',
  'score',
  'sigmoidLoss',
  'softmax',
  'softmaxGradient',
  'sumSlices',
  'weighPair',
  'weighPairGradient',
] as const;

export type KernelName = (typeof KERNELS)[number];
