import {
  figuresOf,
  judgeStudy,
  realOnly,
  type Study,
  type Substitute,
  type Verdict,
} from '@knowtrace/experiments';
import type { Figures } from '@knowtrace/metrics';
import { formatFixed, formatList, formatPercent, formatSigned } from '../parts/format.js';
import { formatMetric } from '../parts/metrics.js';
import type { Findings } from '../parts/page.js';
import { privacyFindings } from './privacy.js';

/** With fewer, a few learners can sway the verdict, and the intervals themselves are unsure. */
const ENOUGH_TEST_LEARNERS = 30;

const namesOf = (list: readonly Substitute[]) => formatList(list.map(({ generator }) => generator));

const scores = ({ auc, mcc, mae }: Figures) =>
  `AUC ${formatFixed(auc)}, MCC ${formatFixed(mcc)}, MAE ${formatMetric('mae', mae)} points`;

/** What a study found, in plain words. */
export function studyFindings(study: Study): Findings {
  const verdict = judgeStudy(study);
  const { model, real, substitutes } = verdict;
  const itemMean = figuresOf(study, 'item-mean', realOnly(1));
  const copies = study.generators.filter((each) => each.reusesRealPaths).map(({ name }) => name);
  const details = [
    `Trained on real learners, ${model} reaches ${scores(real)}. Each item's mean grade, with no model, gives ${scores(itemMean)}.`,
    substitutes.length > 0 &&
      `Trained on synthetic learners alone, it reaches ${formatList(
        substitutes.map(
          ({ generator, figures }) =>
            `AUC ${formatFixed(figures.auc)} (MCC ${formatFixed(figures.mcc)}) with ${generator}`,
        ),
      )}.`,
    addition(verdict),
    ...privacyFindings(study),
    copies.length > 0 &&
      `Data from ${formatList(copies)} reuses real learners' paths. It is not anonymous, so do not share it.`,
    copies.length === study.generators.length &&
      'To test data that is made for sharing, run the study with --generators latent.',
  ];
  const { learners } = study.cells[0];
  const caveat =
    learners < ENOUGH_TEST_LEARNERS
      ? ` There are few test learners (${learners}), so take this as a rough guide.`
      : '';
  return {
    headline: headline(verdict) + leakWarning(study, verdict) + caveat,
    details: details.filter((detail) => detail !== false),
  };
}

function headline(verdict: Verdict): string {
  const { model, floor, substitutes } = verdict;
  if (!floor) {
    return 'This data cannot show whether synthetic learners can stand in for real ones: even on real learners, no model clearly does better than chance.';
  }
  if (substitutes.length === 0) {
    return 'No model was trained on synthetic learners alone, so this study only shows what adding them to real ones does.';
  }

  const [best] = substitutes;
  const alike = substitutes.filter(({ standsIn }) => standsIn === best.standsIn);
  const failed = substitutes.filter(({ standsIn }) => standsIn === 'no');
  const gain = `its gain over ${floor.name === 'chance' ? 'chance' : "each item's mean grade"}`;
  if (best.standsIn === 'no') {
    const kept = best.kept > 0 ? `at most ${formatPercent(best.kept)}` : 'none';
    return `Synthetic learners from ${namesOf(failed)} cannot stand in for the real ones: trained on them alone, ${model} keeps ${kept} of ${gain}.`;
  }
  const can = best.standsIn === 'yes' ? 'can' : 'can only partly';
  const kept = formatList(alike.map(({ kept }) => (kept < 1 ? formatPercent(kept) : 'all')));
  const partly = substitutes.filter((each) => !alike.includes(each) && !failed.includes(each));
  return [
    `Synthetic learners from ${namesOf(alike)} ${can} stand in for the real ones: trained on them alone, ${model} keeps ${kept} of ${gain}.`,
    ...(partly.length > 0 ? [`Those from ${namesOf(partly)} can in part.`] : []),
    ...(failed.length > 0 ? [`Those from ${namesOf(failed)} cannot.`] : []),
  ].join(' ');
}

/** A headline that calls data useful must not hide that it leaks. */
function leakWarning({ privacy }: Study, { substitutes }: Verdict): string {
  const leaks = (name: string) =>
    privacy.some(({ generator, verdict }) => generator === name && verdict === 'risk-found');
  const leaky = substitutes.filter(
    ({ generator, standsIn }) => standsIn !== 'no' && leaks(generator),
  );
  return leaky.length > 0
    ? ` Real learners can be recognised in the data from ${namesOf(leaky)}.`
    : '';
}

function addition({ bestAddition }: Verdict): string | false {
  if (!bestAddition) return false;
  const { generator, syntheticRatio, gain, clear } = bestAddition;
  const best = `the best mix (${generator}, synthetic share ${syntheticRatio}) changes AUC by ${formatSigned(gain)}`;
  return clear
    ? `Adding synthetic learners to the real ones helps: ${best}, which is beyond the interval of the real data alone.`
    : `Adding synthetic learners to the real ones brings no clear gain: ${best}.`;
}
