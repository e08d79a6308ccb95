import type { Comparison, LearningCurve } from '@knowtrace/experiments';
import { type Chart, COLORS } from '../parts/chart.js';

const byModel = ({ models }: Comparison) => ({
  field: 'model',
  title: null,
  scale: { domain: models.map(({ model }) => model) },
  legend: { columns: 4, symbolOpacity: 1 },
});

export function rankingChart(comparison: Comparison): Chart {
  const values = comparison.models.map(({ model, auc, intervals }) => {
    const [low, high] = intervals.auc ?? [auc, auc];
    return { model, auc, low, high };
  });
  const x = {
    type: 'quantitative',
    title: 'AUC',
    scale: { zero: false },
    axis: { tickCount: 8 },
  } as const;
  return {
    width: 720,
    height: { step: 28 },
    data: { values },
    encoding: {
      y: {
        field: 'model',
        sort: null,
        title: null,
        axis: { grid: true, ticks: false, domain: false, labelPadding: 8 },
      },
      color: { ...byModel(comparison), legend: null },
    },
    layer: [
      {
        mark: { type: 'rule', strokeWidth: 3 },
        encoding: { x: { ...x, field: 'low' }, x2: { field: 'high' } },
      },
      { mark: { type: 'circle', size: 90, opacity: 1 }, encoding: { x: { ...x, field: 'auc' } } },
    ],
  };
}

/** The pass rate of fewer answers is mostly noise, which would draw the line in zigzags. */
export const FEWEST_IN_BIN = 10;

export function calibrationChart(comparison: Comparison): Chart {
  const values = comparison.models.flatMap(({ model, calibration }) =>
    calibration.filter(({ count }) => count >= FEWEST_IN_BIN).map((bin) => ({ model, ...bin })),
  );
  const share = {
    type: 'quantitative' as const,
    scale: { domain: [0, 1] },
    axis: { format: '%', tickCount: 5 },
  };
  const encoding = {
    x: { ...share, field: 'predicted', title: 'Chance of passing that was given' },
    y: { ...share, field: 'observed', title: 'Share that passed' },
  };
  const color = byModel(comparison);
  return {
    width: 400,
    height: 300,
    data: { values },
    layer: [
      {
        data: { values: [0, 1].map((end) => ({ predicted: end, observed: end })) },
        mark: { type: 'line', strokeDash: [4, 4], strokeWidth: 1, color: COLORS.muted },
        encoding,
      },
      { mark: { type: 'line', strokeWidth: 1.5 }, encoding: { ...encoding, color } },
      {
        mark: 'circle',
        encoding: {
          ...encoding,
          color,
          size: { field: 'count', type: 'quantitative', legend: null, scale: { range: [8, 160] } },
        },
      },
    ],
  };
}

/** One panel for each curve: the real mean grade as dots, and each model's as a line. */
export function curveChart(comparison: Comparison, curves: readonly LearningCurve[]): Chart {
  const values = curves.flatMap(({ concept, points }) =>
    points.flatMap(({ attempt, observed, expected }) =>
      comparison.models.map(({ model }, m) => ({
        concept: concept ?? 'All concepts',
        attempt,
        model,
        observed: 100 * observed,
        expected: 100 * expected[m],
      })),
    ),
  );
  const x = {
    field: 'attempt',
    type: 'quantitative',
    title: 'Try at the concept',
    scale: { zero: false, nice: false },
    axis: { format: 'd', tickMinStep: 1, tickCount: 5, grid: false },
  } as const;
  const y = {
    type: 'quantitative',
    title: 'Mean grade (points)',
    scale: { zero: false },
    axis: { tickCount: 5 },
  } as const;
  const size = curves.length > 1 ? { width: 270, height: 160 } : { width: 400, height: 280 };
  return {
    data: { values },
    facet: { field: 'concept', sort: null, title: null, header: { labelLimit: size.width } },
    columns: 3,
    resolve: { axis: { x: 'independent' } },
    spec: {
      ...size,
      layer: [
        {
          mark: { type: 'line', strokeWidth: 1.5 },
          encoding: { x, y: { ...y, field: 'expected' }, color: byModel(comparison) },
        },
        {
          mark: { type: 'circle', color: COLORS.ink, opacity: 1 },
          encoding: { x, y: { ...y, field: 'observed', aggregate: 'max' } },
        },
      ],
    },
  };
}
