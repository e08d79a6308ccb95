import { InputError } from '@knowtrace/core';

/** One training set: a share of the real training split, plus synthetic answers. */
export interface Mix {
  /** `none` without synthetic data. */
  readonly generator: string;
  readonly realRatio: number;
  /** Synthetic answers, as a multiple of the answers in the whole training split. */
  readonly syntheticRatio: number;
}

export const NO_GENERATOR = 'none';

export interface Grid {
  readonly models: readonly string[];
  readonly generators: readonly string[];
  readonly realRatios: readonly number[];
  readonly syntheticRatios: readonly number[];
}

/** The paper's grid, which has 112 fits. */
export const PAPER_GRID: Grid = {
  models: ['dkt', 'bkt'],
  generators: ['distribution', 'resample', 'jitter'],
  realRatios: [0, 0.5, 1],
  syntheticRatios: [0, 0.25, 0.5, 0.75, 1, 2, 3],
};

/** Where the paper's use of a model departs from its defaults and from the grid. */
export const PAPER_RUNS = new Map([
  ['dkt', { settings: { key: 'item' }, scarceRatios: [] }],
  ['bkt', { settings: {}, scarceRatios: [0.1, 0.01] }],
]);

/** Fitted on all real training data, as the marks that any model has to pass. */
export const BASELINES = ['always-pass', 'item-mean'] as const;

export const realOnly = (realRatio: number): Mix => ({
  generator: NO_GENERATOR,
  realRatio,
  syntheticRatio: 0,
});

/** Every mix of the grid once. All the real data alone is always one, as the rest is judged by it. */
export function mixesOf(grid: Grid, scarceRatios: readonly number[]): Mix[] {
  const realRatios = new Set([1, ...grid.realRatios.toReversed(), ...scarceRatios]);
  return [
    ...[...realRatios].filter((ratio) => ratio > 0).map(realOnly),
    ...grid.generators.flatMap((generator) =>
      grid.realRatios.flatMap((realRatio) =>
        grid.syntheticRatios
          .filter((syntheticRatio) => syntheticRatio > 0)
          .map((syntheticRatio) => ({ generator, realRatio, syntheticRatio })),
      ),
    ),
  ];
}

/** The paper's grid with the given changes. */
export function checkedGrid(given: Partial<Grid>): Grid {
  const distinct = <T>(values: readonly T[]) => [...new Set(values)];
  const rising = (values: readonly number[]) => distinct(values).sort((a, b) => a - b);
  const grid = {
    models: distinct(given.models ?? PAPER_GRID.models),
    generators: distinct(given.generators ?? PAPER_GRID.generators),
    realRatios: rising(given.realRatios ?? PAPER_GRID.realRatios),
    syntheticRatios: rising([0, ...(given.syntheticRatios ?? PAPER_GRID.syntheticRatios)]),
  };
  if (grid.models.length === 0 || grid.generators.length === 0) {
    throw new InputError('A study needs at least one model and one generator.');
  }
  if (grid.realRatios.length === 0 || !grid.realRatios.every((x) => x >= 0 && x <= 1)) {
    throw new InputError('Give real shares from 0 to 1, such as 0, 0.5 and 1.');
  }
  if (grid.syntheticRatios.length < 2 || !grid.syntheticRatios.every((x) => x >= 0 && x <= 100)) {
    throw new InputError('Give synthetic shares from 0 to 100, at least one of them above 0.');
  }
  return grid;
}
