import { type GradeProfile, NO_GENERATOR, type Study } from '@knowtrace/experiments';
import { type Chart, COLORS, figure } from '../parts/chart.js';
import { formatCount, formatFixed, formatPercent } from '../parts/format.js';
import { type Content, html } from '../parts/html.js';
import { note, row, type Section } from '../parts/page.js';
import { table } from '../parts/table.js';

type Distributions = NonNullable<GradeProfile['distributions']>;

const sourceOf = ({ generator }: GradeProfile) => (generator === NO_GENERATOR ? 'real' : generator);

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

function fitChart(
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

function boxChart(profiles: readonly GradeProfile[]): Chart {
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
            learner's grades hang together. Only the pass rate counts grades of 0 and full marks.</p>`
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
