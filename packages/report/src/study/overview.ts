import {
  BASELINES,
  figuresOf,
  judgeStudy,
  type Mix,
  realOnly,
  repeatsOf,
  STANDS_IN,
  type Study,
} from '@knowtrace/experiments';
import { formatCount, formatPercent } from '../parts/format.js';
import { type Content, html } from '../parts/html.js';
import { formatMetric, METRICS, metricCell } from '../parts/metrics.js';
import { facts, type Section } from '../parts/page.js';
import { type Cell, table, withInterval } from '../parts/table.js';
import { PRIVACY_HEAD, privacyCells } from './privacy.js';

export const STUDY_METRICS = ['mae', 'acc', 'mcc', 'auc'] as const;

const VERDICTS = {
  yes: { word: 'Yes', tone: 'good' },
  partly: { word: 'In part', tone: 'muted' },
  no: { word: 'No', tone: 'bad' },
} as const;

/** One run's figures with their intervals, or the means of the repeats with their ranges. */
export function figureCells(study: Study, model: string, mix: Mix): Cell[] {
  const repeats = repeatsOf(study, model, mix);
  const means = figuresOf(study, model, mix);
  return STUDY_METRICS.map((metric) => {
    if (repeats.length === 1) return metricCell(repeats[0], metric);
    const values = repeats.flatMap((cell) => cell[metric] ?? []);
    const range = [Math.min(...values), Math.max(...values)] as const;
    return withInterval(means[metric], range, (value) => formatMetric(metric, value));
  });
}

/** Each generator's usefulness beside its privacy. */
function generatorTable(study: Study): Content {
  const { model, floor, substitutes, syntheticRatio } = judgeStudy(study);
  const verdictCell = (generator: string): Cell => {
    const found = substitutes.find((each) => each.generator === generator);
    if (!found) return { tone: 'muted', content: 'Not judged' };
    const { word, tone } = VERDICTS[found.standsIn];
    const kept = found.kept > 0 ? formatPercent(found.kept) : 'none';
    return { tone, content: html`${word}<small>keeps ${kept}</small>` };
  };
  const rule =
    floor &&
    substitutes.length > 0 &&
    `Synthetic data (share ${syntheticRatio}) stands in when the best model, ${model}, keeps ${formatPercent(STANDS_IN.yes)} of its AUC above ${floor.name}, and in part from ${formatPercent(STANDS_IN.partly)}.`;
  return table({
    head: ['Generator', 'Stands in?', ...PRIVACY_HEAD],
    textColumns: [0, 1, 2],
    rows: study.generators.map(({ name }, index) => [
      html`<b>${name}</b>`,
      verdictCell(name),
      ...privacyCells(study, index),
    ]),
    caption: html`${rule} Privacy is the verdict of the audit's ten checks on one sample. Membership AUC
      is one of them: how well an observer who knows a learner's whole record tells whether they were in
      the data, where 0.5 is guessing. Use <code>knowtrace release</code> for data that you mean to share.`,
  });
}

export function overviewSection(study: Study): Section {
  const { grid, split, seeds } = study;
  const { syntheticRatio } = judgeStudy(study);
  const realRow = (model: string, name: Cell) => [
    name,
    'Real learners',
    ...figureCells(study, model, realOnly(1)),
  ];
  const rows = grid.models.flatMap((model) => [
    realRow(model, html`<b>${model}</b>`),
    ...(grid.realRatios.includes(0) ? grid.generators : []).map((generator) => [
      '',
      `Synthetic: ${generator}`,
      ...figureCells(study, model, { generator, realRatio: 0, syntheticRatio }),
    ]),
  ]);

  const smallFigures =
    seeds.length > 1
      ? `Models show the mean of ${seeds.length} seeds above their range; baselines show a 95% interval.`
      : 'Small figures are 95% intervals from resampling the test learners.';
  return {
    title: 'Real against synthetic',
    body: [
      facts([
        {
          label: 'real learners to train on',
          value: formatCount(split.training.learners + split.validation.learners),
        },
        { label: 'real learners to test on', value: formatCount(split.test.learners) },
        { label: 'answers scored', value: formatCount(study.cells[0].scored) },
        { label: 'models fitted', value: formatCount(study.cells.length) },
      ]),
      generatorTable(study),
      table({
        head: ['Model', 'Trained on', ...STUDY_METRICS.map((metric) => METRICS[metric].label)],
        textColumns: [0, 1],
        rows: [
          ...rows,
          ...BASELINES.map((name) => realRow(name, html`${name}<small>baseline</small>`)),
        ],
        caption: html`Every row is scored on the same real test learners. MAE is the mean error of the
          expected grade, so lower is better. ACC is the share of passes and fails called right. MCC is 0
          and AUC is 0.5 for a model that cannot tell passes from fails, and both are 1 at best.
          ${smallFigures}`,
      }),
    ],
  };
}
