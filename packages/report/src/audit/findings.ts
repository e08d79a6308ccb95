import type { Audit, Utility } from '@knowtrace/audit';
import { STANDS_IN } from '@knowtrace/experiments';
import { formatCount, formatFixed, formatPercent } from '../parts/format.js';
import { formatMetric } from '../parts/metrics.js';
import type { Findings } from '../parts/page.js';
import { riskyAuc } from './privacy.js';

function describeUtility({ model, scores, problem }: Utility): string {
  if (!scores) return `Usefulness was not measured: ${problem}`;
  const [mae, auc] = (['mae', 'auc'] as const).map((metric) =>
    [scores.synthetic, scores.real].map((each) => formatMetric(metric, each[metric])),
  );
  return `A model (${model}) trained on the synthetic data predicts real learners' grades to within ${mae[0]} points on average, with AUC ${auc[0]}. Trained on the real data: ${mae[1]} points and ${auc[1]}.`;
}

/** Data can pass the privacy checks by being useless, and a green verdict must not hide that. */
function uselessness({ scores }: Utility): string[] {
  if (!scores) return [];
  const [real, synthetic] = [scores.real.auc ?? 0.5, scores.synthetic.auc ?? 0.5];
  const clearlyWorse = (scores.difference.intervals.auc?.[1] ?? 0) < 0;
  if (!clearlyWorse || synthetic - 0.5 >= STANDS_IN.partly * (real - 0.5)) return [];
  return [
    `The data is of little use for training: that model keeps less than ${formatPercent(STANDS_IN.partly)} of its AUC above guessing. More real learners, or a larger --epsilon where one is set, would help.`,
  ];
}

/** The verdict and its grounds, in plain sentences. */
export function auditFindings({ verdict, summary, privacy, utility, sizes }: Audit): Findings {
  const [low, high] = privacy.attacks.membership.aucInterval.map((x) => formatFixed(x, 2));
  const passed = [
    `No check tells the ${formatCount(sizes.real.learners)} learners whom the generator saw from ${formatCount(sizes.holdout.learners)} whom it never saw, by more than chance or a small margin.`,
    `An observer who knows a learner's whole record scores ${formatFixed(privacy.membershipAuc, 2)} (${low} to ${high}) at telling whether they were in the data, where 0.50 is guessing and 1 is certainty. With this many learners, ${riskyAuc(privacy)} or more would count as a risk.`,
    'That is evidence, not proof: it covers the checks that were run.',
  ];
  return {
    headline: summary,
    details: [
      ...(verdict === 'no-leak-found' ? passed : privacy.reasons),
      ...(privacy.sharedIds > 0
        ? [
            `${formatCount(privacy.sharedIds)} synthetic learners bear the id of a real one. Unless the ids merely count up, replace them before sharing.`,
          ]
        : []),
      describeUtility(utility),
      ...uselessness(utility),
    ],
  };
}
