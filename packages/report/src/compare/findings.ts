import type { ComparedModel, Comparison, SliceResult } from '@knowtrace/experiments';
import { formatFixed, formatList } from '../parts/format.js';
import { formatMetric } from '../parts/metrics.js';
import type { Findings } from '../parts/page.js';

/** The AUC of a smaller group is so unsure that it would nearly always be one of the extremes. */
const MIN_GROUP_ANSWERS = 50;

/** What a comparison found, in plain words. */
export function comparisonFindings({ models, group }: Comparison): Findings {
  const [best] = models;
  const [closest] = models.toSorted((a, b) => (a.mae ?? 0) - (b.mae ?? 0));
  const [newest] = best.byHistory;
  const details = [
    `The expected grades of ${closest.model} are the closest, ${formatMetric('mae', closest.mae)} points from the real grade on average.`,
    `The chances of passing that ${best.model} gives are ${formatFixed((best.ece ?? 0) * 100, 1)} percentage points from the real pass rates on average.`,
    newest.auc !== null &&
      `For new learners, with ${newest.label} earlier answers, its AUC is ${formatFixed(newest.auc)}.`,
    group !== undefined && groupGap(group, best.byGroup),
  ];
  return { headline: headline(models), details: details.filter((detail) => detail !== false) };
}

function headline([best, ...others]: readonly ComparedModel[]): string {
  if (best.auc === null) {
    return `The scored answers all pass or all fail, so the models are ranked by MAE, and ${best.model} comes first. Check the pass mark.`;
  }
  const score = `with an AUC of ${formatFixed(best.auc)} on learners that it has not seen`;
  if (others.length === 0) return `${best.model} tells passes from fails ${score}.`;

  const close = others.filter(({ difference }) => (difference?.intervals.auc?.[1] ?? 0) >= 0);
  const lead =
    close.length > 0
      ? `This data cannot tell it apart from ${formatList(close.map(({ model }) => model))}.`
      : `Its lead of ${formatFixed(best.auc - (others[0].auc ?? 0))} over ${others[0].model} is more than chance would explain.`;
  return `${best.model} is best at telling passes from fails, ${score}. ${lead}`;
}

function groupGap(column: string, groups: readonly SliceResult[]): string | false {
  const ranked = groups
    .filter(({ auc, scored }) => auc !== null && scored >= MIN_GROUP_ANSWERS)
    .sort((a, b) => (a.auc ?? 0) - (b.auc ?? 0));
  if (ranked.length < 2) return false;
  const [low, high] = [ranked[0], ranked[ranked.length - 1]];
  const apart = (low.intervals.auc?.[1] ?? 1) < (high.intervals.auc?.[0] ?? 0);
  return `By ${column}, its AUC runs from ${formatFixed(low.auc)} (${low.label}) to ${formatFixed(high.auc)} (${high.label})${apart ? ', and their intervals do not overlap' : ', which may be chance'}.`;
}
