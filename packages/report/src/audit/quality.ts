import type { Audit } from '@knowtrace/audit';
import { COLORS, figure, SERIES_COLORS } from '../parts/chart.js';
import { formatCount, formatFixed } from '../parts/format.js';
import { html } from '../parts/html.js';
import { METRICS, metricCell } from '../parts/metrics.js';
import { note, type Section } from '../parts/page.js';
import { table } from '../parts/table.js';

const SHOWN = ['mae', 'auc', 'mcc', 'acc'] as const;
const SAMPLES = { real: 'Real', holdout: 'Held out', synthetic: 'Synthetic' } as const;

export function utilitySection({ utility: { model, scores, problem } }: Audit): Section {
  const title = 'Is it useful?';
  if (!scores) return { title, body: note(`The model ${model} could not be trained: ${problem}`) };
  return {
    title,
    body: [
      html`<p>The model <code>${model}</code> was trained once on each kind of data, and then
predicted ${formatCount(scores.real.scored)} answers of the held-out learners.</p>`,
      table({
        head: ['Trained on', ...SHOWN.map((metric) => METRICS[metric].label)],
        rows: [
          ['Synthetic data', ...SHOWN.map((metric) => metricCell(scores.synthetic, metric))],
          ['Real data', ...SHOWN.map((metric) => metricCell(scores.real, metric))],
          ['Difference', ...SHOWN.map((metric) => metricCell(scores.difference, metric, 'signed'))],
        ],
        caption:
          'MAE is the mean error of the predicted grade, out of 100; lower is better. The others rate the prediction of a pass; higher is better. The small figures are 95% intervals.',
      }),
    ],
  };
}

export async function fidelitySection({ fidelity }: Audit): Promise<Section> {
  const names = Object.values(SAMPLES);
  const values = (['real', 'holdout', 'synthetic'] as const).flatMap((part) =>
    fidelity.gradeShares[part].map((share, tenth) => ({
      sample: SAMPLES[part],
      band: `${10 * tenth}–${10 * tenth + 10}`,
      share,
    })),
  );
  return {
    title: 'Does it look like the real data?',
    body: [
      await figure(
        {
          data: { values },
          width: 720,
          height: 180,
          mark: 'bar',
          encoding: {
            x: { field: 'band', sort: null, title: 'Grade, out of 100', axis: { labelAngle: 0 } },
            xOffset: { field: 'sample', sort: names },
            y: { field: 'share', type: 'quantitative', title: 'Answers', axis: { format: '.0%' } },
            color: {
              field: 'sample',
              title: null,
              scale: { domain: names, range: [SERIES_COLORS[0], COLORS.faint, SERIES_COLORS[1]] },
            },
          },
        },
        'The share of answers in each band of grades.',
      ),
      table({
        head: ['Measure', 'Synthetic', 'A second real sample', 'The real data'],
        rows: Object.values(fidelity.measures).map(({ label, synthetic, holdout, real }) => [
          label,
          ...[synthetic, holdout].map((value) => formatFixed(value)),
          real === undefined ? '' : formatFixed(real),
        ]),
        caption: `Synthetic data cannot be expected to do better than the second real sample, which is the held-out learners. Both are cut to ${formatCount(fidelity.learnersCompared)} learners. Distances from the real data run from 0 (alike) to 1, and a classifier that only guesses scores 0.5.`,
      }),
    ],
  };
}
