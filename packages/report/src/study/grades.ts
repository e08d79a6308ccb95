import type { GradeProfile, Study } from '@knowtrace/experiments';
import { figure } from '../parts/chart.js';
import { formatCount, formatFixed, formatPercent } from '../parts/format.js';
import { type Content, html } from '../parts/html.js';
import { note, row, type Section } from '../parts/page.js';
import { table } from '../parts/table.js';
import { boxChart, type Distributions, fitChart, sourceOf } from './grade-charts.js';

function familyTable({ fits, failures }: Distributions): Content {
  const parameters = ({ shapes, location, scale }: Distributions['fits'][number]) =>
    [...shapes.map((shape) => ['shape', shape] as const), ...Object.entries({ location, scale })]
      .map(([name, value]) => `${name} ${Number(value.toPrecision(4))}`)
      .join(', ');
  return html`<details><summary>Every family fitted to the real grades</summary>${table({
    head: ['Family', 'Parameters', 'Squared error', 'Log-likelihood', 'KS distance'],
    textColumns: [0, 1],
    rows: [
      ...fits.map((fit) => [
        fit.label,
        parameters(fit),
        formatFixed(fit.squaredError, 5),
        formatCount(fit.logLikelihood),
        formatFixed(fit.ksDistance),
      ]),
      ...failures.map(({ family, reason }) => [family, `Failed: ${reason}`, '–', '–', '–']),
    ],
    caption: 'Fitted by maximum likelihood, and ranked by squared error against the histogram.',
  })}</details>`;
}

async function refits(profiles: readonly GradeProfile[]): Promise<Content> {
  const figures = profiles.map(
    ({ generator, distributions }) =>
      distributions &&
      figure(
        fitChart(distributions, 400, 130),
        `${generator}: the best fit is ${distributions.fits[0].label}.`,
      ),
  );
  return html`<details><summary>The same fit to each generator's grades</summary>${row(await Promise.all(figures))}</details>`;
}

/** How the synthetic grades compare with the real ones, taken one grade at a time. */
export async function gradesSection({ grades }: Study): Promise<Section> {
  const [{ summary, distributions }, ...synthetic] = grades;
  const best = distributions?.fits[0];
  const statistics = summary ? (['mean', 'median', 'sd'] as const) : [];
  const labels = { mean: 'Mean', median: 'Median', sd: 'Standard deviation' };
  return {
    title: 'The grades',
    body: [
      summary
        ? html`<p>Grades can look alike and still teach a model nothing: what it learns from is how one
            learner's grades hang together. Grades of 0 and full marks are left out of all but the pass rate.</p>`
        : html`<p>Every answer is right or wrong, so there is no spread of grades to fit.</p>`,
      row(
        distributions &&
          (await figure(
            fitChart(distributions, 400, 220),
            `The real training grades, and the curve that fits them best (${best?.label}).`,
          )),
        summary &&
          (await figure(
            boxChart(grades),
            'The middle half of the grades and their median. Whiskers reach at most 1.5 box lengths.',
          )),
      ),
      distributions?.poorFit &&
        note(
          `Even the best curve fits the real grades poorly (KS distance ${formatFixed(best?.ksDistance)}), so grades drawn from it do not look like them.`,
        ),
      table({
        head: ['Grades', 'Pass rate', ...statistics.map((name) => labels[name])],
        rows: grades.map((profile) => [
          sourceOf(profile),
          formatPercent(profile.passRate, 1),
          ...statistics.map((name) => formatFixed(profile.summary?.[name], 2)),
        ]),
      }),
      distributions && [familyTable(distributions), await refits(synthetic)],
    ],
  };
}
