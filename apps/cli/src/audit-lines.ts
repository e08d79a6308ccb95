import type { Audit } from '@knowtrace/audit';
import { auditFindings, formatFixed, formatPercent } from '@knowtrace/report';
import { formatTable } from './output.js';

/** The exit code of an audit that did not pass. */
export const NOT_PASSED = 3;

/** An audit for the terminal, with its verdict last. */
export function auditLines(audit: Audit, verdict = audit.summary): string[] {
  const { privacy, fidelity } = audit;
  const head = (title: string) => [title, 'this data', 'a second real sample'];
  const mark = (riskFound: boolean, faint = false) =>
    riskFound ? `RISK${faint ? ': faint matches' : ''}` : '';
  return [
    ...formatTable([
      head('Fidelity'),
      ...Object.values(fidelity.measures).map(({ label, synthetic, holdout }) => [
        label,
        formatFixed(synthetic),
        formatFixed(holdout),
      ]),
    ]),
    '',
    ...formatTable([
      ['Privacy', 'seen learners', 'by chance', ''],
      ...Object.values(privacy.copies).map(({ label, members, holdout, riskFound }) => [
        label,
        formatPercent(members.share, 1),
        formatPercent(holdout.share, 1),
        mark(riskFound, members.share <= holdout.share),
      ]),
      ...Object.values(privacy.attacks).map(({ label, auc, riskFound }) => [
        `${label} (AUC)`,
        formatFixed(auc),
        formatFixed(0.5),
        mark(riskFound),
      ]),
    ]),
    '',
    verdict,
    ...auditFindings(audit).details.map((detail) => `- ${detail}`),
  ];
}
