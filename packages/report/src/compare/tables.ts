import type { ComparedModel } from '@knowtrace/experiments';
import { formatCount, formatFixed, formatSettings } from '../parts/format.js';
import { type Content, html } from '../parts/html.js';
import { bestOf, METRICS, metricCell } from '../parts/metrics.js';
import { type Cell, table } from '../parts/table.js';

const SHOWN = ['auc', 'mae', 'rmse', 'acc', 'mcc', 'logLoss', 'ece'] as const;
const LABELS = SHOWN.map((metric) => METRICS[metric].label);

export function figuresTable(models: readonly ComparedModel[]): Content {
  const best = SHOWN.map((metric) =>
    bestOf(
      metric,
      models.map((model) => model[metric]),
    ),
  );
  return table({
    head: ['Model', ...LABELS, 'Fit (s)'],
    rows: models.map((model) => [
      model.model,
      ...SHOWN.map((metric, m): Cell => {
        const content = metricCell(model, metric);
        return best[m] !== null && model[metric] === best[m] ? { content, tone: 'good' } : content;
      }),
      formatFixed(model.fitSeconds, 2),
    ]),
    caption:
      'Small figures are 95% intervals, and the best of each column is marked. Higher is better for AUC, ACC and MCC, and lower for the rest. The fit time is that of one fold on one thread.',
  });
}

export function differencesTable([best, ...others]: readonly ComparedModel[]): Content {
  const rows = others.flatMap(({ model, difference }) => {
    if (!difference) return [];
    const cells = SHOWN.map((metric): Cell => {
      const content = metricCell(difference, metric, 'signed');
      const [low, high] = difference.intervals[metric] ?? [0, 0];
      if (low <= 0 && high >= 0) return content;
      return { content, tone: low > 0 === METRICS[metric].higherIsBetter ? 'good' : 'bad' };
    });
    return [[model, ...cells]];
  });
  return table({
    head: ['Model', ...LABELS],
    rows,
    caption: `Each model's figure less that of ${best.model}. Both are scored on the same resamples of learners, so these intervals are the test of a difference. Red is clearly worse, and green clearly better.`,
  });
}

/** AUC and MAE of every model on each slice of the answers. */
export function sliceTables(
  models: readonly ComparedModel[],
  slices: 'byHistory' | 'byGroup',
  heading: string,
): Content {
  const [auc, mae] = (['auc', 'mae'] as const).map((metric) =>
    table({
      head: [heading, 'Answers', ...models.map(({ model }) => model)],
      rows: models[0][slices].map(({ label, scored }, s) => [
        label,
        formatCount(scored),
        ...models.map((model) => metricCell(model[slices][s], metric)),
      ]),
      caption: `${METRICS[metric].label}, with 95% intervals.`,
    }),
  );
  return html`${auc}<details><summary>The same by MAE</summary>${mae}</details>`;
}

export function searchTable(models: readonly ComparedModel[]): Content {
  const rows = models.flatMap(({ model, search }) => {
    const folds = search.map(
      (trials) =>
        new Map(trials.map(({ settings, logLoss }) => [formatSettings(settings), logLoss])),
    );
    return [...(folds[0]?.keys() ?? [])].map((settings, s) => [
      s === 0 && model,
      settings || 'the defaults',
      formatFixed(
        folds.reduce((total, fold) => total + (fold.get(settings) ?? Number.NaN), 0) / folds.length,
        4,
      ),
      `${search.filter(([chosen]) => formatSettings(chosen.settings) === settings).length} of ${search.length}`,
    ]);
  });
  return table({
    head: ['Model', 'Settings', 'Validation log loss', 'Chosen in folds'],
    textColumns: [0, 1],
    rows,
    caption:
      'Each fold chooses on its own training learners, so no scored learner has a say in the settings that predict them.',
  });
}
