import { mean } from '@knowtrace/core';
import { type Figures, METRIC_NAMES } from '@knowtrace/metrics';
import type { CellResult } from './cell.js';
import type { Mix } from './grid.js';
import type { Study } from './study.js';

/** A model's results on a mix, one for each repeat. The model may be a baseline. */
export function repeatsOf(study: Study, model: string, mix: Mix): CellResult[] {
  return (study.grid.models.includes(model) ? study.cells : study.baselines).filter(
    (cell) =>
      cell.model === model &&
      cell.generator === mix.generator &&
      cell.realRatio === mix.realRatio &&
      cell.syntheticRatio === mix.syntheticRatio,
  );
}

/** A model's figures on a mix, as means over the repeats. They are `null` where it was not run. */
export function figuresOf(study: Study, model: string, mix: Mix): Figures {
  const repeats = repeatsOf(study, model, mix);
  const means = METRIC_NAMES.map((metric) => {
    const values = repeats.flatMap((cell) => cell[metric] ?? []);
    return [metric, values.length > 0 ? mean(values) : null];
  });
  return Object.fromEntries(means);
}
