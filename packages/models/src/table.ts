import type { Model } from '@knowtrace/core';

/** Each model loads only when it is asked for, so that BKT never pays for TensorFlow.js. */
export const BUILT_IN: Readonly<Record<string, () => Promise<Model>>> = {
  'item-dkt': async () => (await import('@knowtrace/dkt')).itemDkt,
  dkt: async () => (await import('@knowtrace/dkt')).dkt,
  bkt: async () => (await import('@knowtrace/bkt')).bkt,
  'best-lr': async () => (await import('./baselines/best-lr.js')).bestLr,
  pfa: async () => (await import('./baselines/pfa.js')).pfa,
  elo: async () => (await import('./baselines/elo.js')).elo,
  'item-mean': async () => (await import('./baselines/item-mean.js')).itemMean,
  'always-pass': async () => (await import('./baselines/always-pass.js')).alwaysPass,
};

export const DEFAULT_MODEL = 'item-dkt';
