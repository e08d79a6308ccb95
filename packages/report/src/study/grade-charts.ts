import { type GradeProfile, NO_GENERATOR } from '@knowtrace/experiments';
import { type Chart, COLORS } from '../parts/chart.js';

export type Distributions = NonNullable<GradeProfile['distributions']>;

export const sourceOf = ({ generator }: GradeProfile) =>
  generator === NO_GENERATOR ? 'real' : generator;

const GRADE = {
  type: 'quantitative',
  title: 'Grade (points)',
  scale: { domain: [0, 100] as number[] },
  axis: { tickCount: 5 },
} as const;
const DENSITY = {
  field: 'density',
  type: 'quantitative',
  title: 'Density',
  axis: { tickCount: 4 },
} as const;

export function fitChart(
  { histogram: { edges, density }, curve }: Distributions,
  width: number,
  height: number,
): Chart {
  // A curve with a spike would flatten the bars, so it is cut off above them.
  const y = { ...DENSITY, scale: { domain: [0, 1.15 * Math.max(...density)] } };
  return {
    width,
    height,
    layer: [
      {
        data: {
          values: density.map((value, i) => ({ from: edges[i], to: edges[i + 1], density: value })),
        },
        mark: { type: 'rect', color: COLORS.faint, stroke: 'white', strokeWidth: 0.5 },
        encoding: { x: { ...GRADE, field: 'from' }, x2: { field: 'to' }, y, y2: { datum: 0 } },
      },
      {
        data: { values: curve.x.map((grade, i) => ({ grade, density: curve.density[i] })) },
        mark: { type: 'line', clip: true },
        encoding: { x: { ...GRADE, field: 'grade' }, y },
      },
    ],
  };
}

export function boxChart(profiles: readonly GradeProfile[]): Chart {
  const values = profiles.flatMap((profile) => {
    if (!profile.summary) return [];
    const { min, q1, median, q3, max } = profile.summary;
    const reach = 1.5 * (q3 - q1);
    const [low, high] = [Math.max(min, q1 - reach), Math.min(max, q3 + reach)];
    return { source: sourceOf(profile), low, q1, median, q3, high };
  });
  const x = (field: string) => ({ ...GRADE, field });
  return {
    width: 360,
    height: 220,
    data: { values },
    encoding: {
      y: {
        field: 'source',
        sort: null,
        title: null,
        axis: { ticks: false, domain: false, labelPadding: 8 },
      },
    },
    layer: [
      {
        mark: { type: 'rule', color: COLORS.muted },
        encoding: { x: x('low'), x2: { field: 'high' } },
      },
      {
        mark: { type: 'bar', size: 22 },
        encoding: {
          x: x('q1'),
          x2: { field: 'q3' },
          color: {
            condition: { test: "datum.source === 'real'", value: COLORS.muted },
            value: COLORS.accent,
          },
        },
      },
      {
        mark: { type: 'tick', size: 22, thickness: 2, color: 'white', opacity: 1 },
        encoding: { x: x('median') },
      },
    ],
  };
}
