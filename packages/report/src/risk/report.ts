import type { Assessment, LearnerGraph, Ranking } from '@knowtrace/graph-kt';
import type { Advice } from '@knowtrace/recommend';
import { formatCount, formatPercent } from '../parts/format.js';
import { html } from '../parts/html.js';
import type { Report } from '../parts/page.js';
import { adviceTable, rankedList } from './list.js';
import { graphPictures } from './picture.js';
import { quality } from './quality.js';

export interface RiskReportInput {
  /** The learners who have a course are listed. */
  readonly ranking: Ranking;
  /** The graphs that the ranking was made from. */
  readonly graphs: Iterable<LearnerGraph>;
  /** What was examined. */
  readonly source: string;
  readonly assessment?: Assessment;
  readonly advice?: readonly Advice[];
}

/** Who needs help with a concept, why, and how they came to. */
export async function riskReport(input: RiskReportInput): Promise<Report> {
  const { ranking, graphs, source, assessment, advice } = input;
  const { concept, learners, notes, labelRule } = ranking;
  const flagged = learners.filter((learner) => learner.flagged);
  const listed = learners.filter(({ course }) => course.length > 0);
  const risks = flagged.map(({ risk }) => risk);
  const expected = formatCount(risks.reduce((total, risk) => total + risk, 0));
  return {
    title: `Who needs help with ${concept}`,
    subtitle: source,
    headline: `${formatCount(flagged.length)} of ${formatCount(learners.length)} learners ${flagged.length === 1 ? 'is' : 'are'} flagged for help with ${concept}.`,
    details: [
      `A risk is the chance of needing help, which here means ${labelRule}.`,
      ...(risks.length > 1
        ? [
            `The risks of those flagged run from ${formatPercent(risks[risks.length - 1])} to ${formatPercent(risks[0])}, so expect about ${expected} of them to need it.`,
          ]
        : []),
      ...notes,
    ],
    sections: [
      {
        title: 'The ranked list',
        body: [
          listed.length < learners.length &&
            html`<p>The ${formatCount(listed.length)} with the highest risk.</p>`,
          rankedList(listed),
        ],
      },
      ...(advice ? [{ title: 'What they should do next', body: adviceTable(advice) }] : []),
      { title: 'The learner graph', body: await graphPictures(graphs, learners) },
      ...(assessment ? [{ title: 'How good the model is', body: quality(assessment) }] : []),
    ],
  };
}
