import { BASELINES, figuresOf, type Mix, realOnly, type Study } from '@knowtrace/experiments';
import type { MetricName } from '@knowtrace/metrics';
import { type Chart, COLORS, figure } from '../parts/chart.js';
import { formatPercent } from '../parts/format.js';
import { type Content, html } from '../parts/html.js';
import { bestOf, formatMetric, METRICS } from '../parts/metrics.js';
import type { Section } from '../parts/page.js';
import { type Cell, table } from '../parts/table.js';
import { figureCells, STUDY_METRICS } from './overview.js';

const mixAt = (generator: string, realRatio: number, syntheticRatio: number): Mix =>
  syntheticRatio === 0 ? realOnly(realRatio) : { generator, realRatio, syntheticRatio };

const realLabel = (ratio: number) =>
  ratio === 0 ? 'No real data' : `${Number((ratio * 100).toPrecision(6))}% of the real data`;

/** A metric against the synthetic share: a panel for each generator, a line for each real share. */
function mixChart(study: Study, model: string, metric: MetricName): Chart {
  const { generators, realRatios, syntheticRatios } = study.grid;
  const { label, scale } = METRICS[metric];
  const scaled = (name: string, mix: Mix) =>
    (figuresOf(study, name, mix)[metric] ?? Number.NaN) * scale;
  const values = generators.flatMap((generator) =>
    realRatios.flatMap((real) =>
      syntheticRatios.map((synthetic) => ({
        generator,
        real: realLabel(real),
        synthetic,
        value: scaled(model, mixAt(generator, real, synthetic)),
        baseline: scaled('item-mean', realOnly(1)),
      })),
    ),
  );
  const columns = generators.length === 4 ? 4 : Math.min(generators.length, 3);
  const y = {
    type: 'quantitative',
    title: label,
    scale: { zero: false },
    axis: { tickCount: 5 },
  } as const;
  return {
    data: { values },
    facet: { field: 'generator', sort: [...generators], title: null },
    columns,
    resolve: { axis: { x: 'independent' } },
    spec: {
      width: Math.min(420, 900 / columns - 20),
      height: 170,
      layer: [
        {
          mark: { type: 'rule', strokeDash: [4, 4], color: COLORS.muted },
          encoding: { y: { ...y, field: 'baseline', aggregate: 'max' } },
        },
        {
          mark: { type: 'line', point: true },
          encoding: {
            x: {
              field: 'synthetic',
              type: 'quantitative',
              title: 'Synthetic share',
              axis: { tickCount: 6, grid: false },
            },
            y: { ...y, field: 'value' },
            color: {
              field: 'real',
              title: null,
              scale: { domain: realRatios.toReversed().map(realLabel) },
            },
          },
        },
      ],
    },
  };
}

/** The paper's table: real shares down, synthetic shares across. */
function gridTable(study: Study, model: string, metric: MetricName): Content {
  const { generators, realRatios, syntheticRatios } = study.grid;
  const rows = generators.flatMap((generator) =>
    realRatios.map((real, r) => {
      const values = syntheticRatios.map(
        (synthetic) => figuresOf(study, model, mixAt(generator, real, synthetic))[metric],
      );
      const best = bestOf(metric, values);
      const cells = values.map((value): Cell => {
        const content = formatMetric(metric, value);
        return best !== null && value === best ? { content, tone: 'good' } : content;
      });
      return [r === 0 && generator, real, ...cells];
    }),
  );
  const baselines = BASELINES.map(
    (name) => `${name} ${formatMetric(metric, figuresOf(study, name, realOnly(1))[metric])}`,
  );
  const { label } = METRICS[metric];
  return html`<details ${metric === 'mcc' && 'open'}><summary>${label} of every mix</summary>${table(
    {
      head: ['Generator', 'Real share', ...syntheticRatios],
      rows,
      caption: `${label} of ${model} by synthetic share, the best of each row marked. Baselines: ${baselines.join(', ')}.`,
    },
  )}</details>`;
}

/** The runs on less real data than the grid has. */
function scarceTable(study: Study, model: string): Content {
  const own = study.cells.filter((cell) => cell.model === model && cell.syntheticRatio === 0);
  const ratios = [...new Set(own.map(({ realRatio }) => realRatio))].sort((a, b) => b - a);
  if (ratios.every((ratio) => ratio === 1 || study.grid.realRatios.includes(ratio))) return false;
  return html`<details><summary>With little real data</summary>${table({
    head: ['Real share', ...STUDY_METRICS.map((metric) => METRICS[metric].label)],
    rows: ratios.map((ratio) => [
      formatPercent(ratio),
      ...figureCells(study, model, realOnly(ratio)),
    ]),
    caption: `${model} without synthetic data.`,
  })}</details>`;
}

export async function mixSections(study: Study, model: string): Promise<Section[]> {
  const { realRatios, syntheticRatios } = study.grid;
  const [title, scarce] = [`Every mix: ${model}`, scarceTable(study, model)];
  // With one mix for each generator, the overview has said it all.
  if (syntheticRatios.length <= 2 && realRatios.every((ratio) => ratio === 0))
    return scarce ? [{ title, body: scarce }] : [];
  const chart = (metric: MetricName) =>
    figuresOf(study, model, realOnly(1))[metric] !== null &&
    figure(
      mixChart(study, model, metric),
      `${METRICS[metric].label} of ${model} on real test learners; ${METRICS[metric].higherIsBetter ? 'higher' : 'lower'} is better. A synthetic share of 1 is as many answers as the real training data. The dashed line is the item-mean baseline.`,
    );
  const charts = [await chart('mae'), await chart('auc')];
  const tables = STUDY_METRICS.map((metric) => gridTable(study, model, metric));
  return [{ title, body: [charts, tables, scarce] }];
}
