import type { Audit, CopyCheck } from '@knowtrace/audit';
import type { Figure } from '@knowtrace/metrics';
import { formatCount, formatFixed, formatPercent } from '../parts/format.js';
import { html } from '../parts/html.js';
import { facts, type Section } from '../parts/page.js';
import { type Cell, table, withInterval } from '../parts/table.js';

const percent = (share: Figure) => formatPercent(share, 1);
const matched = ({ count, share }: CopyCheck['members']) =>
  html`${percent(share)}<small>${formatCount(count)}</small>`;

export const riskyAuc = (privacy: Audit['privacy']) =>
  formatFixed(Math.min(1, privacy.riskyAuc), 2);

export function privacySection({ privacy, sizes, verdict }: Audit): Section {
  const outcome = (riskFound: boolean, faint = false): Cell => {
    if (riskFound) return { content: faint ? 'Risk: faint matches' : 'Risk', tone: 'bad' };
    if (verdict === 'inconclusive') return { content: 'Cannot tell', tone: 'muted' };
    return { content: 'No leak seen', tone: verdict === 'no-leak-found' ? 'good' : 'muted' };
  };
  return {
    title: 'Can a real learner be recognised?',
    body: [
      html`<p>Any realistic data resembles some real people by chance. So each check searches the
synthetic data for the learners whom the generator saw, and equally for held-out learners whom it
never saw. The held-out learners show what chance gives. A leak shows as a gap between the two.</p>`,
      facts([
        { label: 'learners seen by the generator', value: formatCount(sizes.real.learners) },
        { label: 'learners held out', value: formatCount(sizes.holdout.learners) },
        { label: 'synthetic learners', value: formatCount(sizes.synthetic.learners) },
      ]),
      html`<h3>Copies</h3>`,
      table({
        head: [
          'Check',
          'Seen learners matched',
          'Held-out learners matched',
          'Stand out',
          'Result',
        ],
        textColumns: [0, 4],
        rows: Object.values(privacy.copies).map((check) => [
          check.label,
          matched(check.members),
          matched(check.holdout),
          formatCount(check.standouts),
          outcome(check.riskFound, check.members.share <= check.holdout.share),
        ]),
        caption:
          'A learner is matched when a synthetic learner fits them and no other real learner. Short records match by chance. A match stands out when it is far closer than any two real learners are. The result also weighs fainter matches than those counted here.',
      }),
      html`<h3>Telling who was in the data</h3>`,
      table({
        head: ['Check', 'AUC', 'Found at 1% false alarms', 'Result'],
        textColumns: [0, 3],
        rows: [
          ...Object.values(privacy.attacks).map((attack) => [
            attack.label,
            withInterval(attack.auc, attack.aucInterval),
            withInterval(attack.tprAt1PercentFpr, attack.tprInterval, percent),
            outcome(attack.riskFound),
          ]),
          ['A second real sample, on average', '0.500', percent(privacy.chanceTpr), ''].map(
            (content) => ({ content, tone: 'muted' as const }),
          ),
        ],
        caption: `AUC is how often the observer ranks a seen learner above a held-out one. With this many learners, ${riskyAuc(privacy)} or more counts as a risk, and so does a top of the ranking that is filled by seen learners. The small figures are 95% intervals.`,
      }),
    ],
  };
}

export function limitsSection({ privacy }: Audit): Section {
  return {
    title: 'What these checks cannot show',
    body: html`<ul>
<li>They try particular ways of recognising a learner. A better way may exist, so a pass is no proof
and no legal assessment.</li>
<li>A weak leak can pass: an AUC below ${riskyAuc(privacy)}, or a few copies of short
or common records. More held-out learners make the checks sharper.</li>
<li>They compare items, grades, times and their order. They do not search other columns,
and do not judge whether the names of items and concepts may be shared.</li>
<li>Facts about groups, such as the mean grade on a test, carry over by design.</li>
<li>The held-out learners must be a random part of the same data, never shown to the generator.</li>
<li>Each further data set made from the same learners reveals more, and is not covered here.</li>
</ul>`,
  };
}
