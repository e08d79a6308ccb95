import { type Random, seededRandom } from '@knowtrace/core';
import type { AuditLogs } from '../logs.js';
import { blindSpots } from './blind-spots.js';
import { type AttackCheck, type Checks, type CopyCheck, runChecks } from './checks.js';

/** Only `no-leak-found` is a pass. */
export type Verdict = 'no-leak-found' | 'risk-found' | 'inconclusive';

export interface Privacy extends Checks {
  readonly verdict: Verdict;
  /** What was found, or why nothing can be said, in sentences. Empty for a pass. */
  readonly reasons: readonly string[];
  /** The AUC of an observer who knows a learner's whole record. */
  readonly membershipAuc: number;
  /** Real learners' ids in the synthetic data. Ids that count up agree by chance, so a person must judge. */
  readonly sharedIds: number;
}

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function describeCopies({ label, members, holdout, standouts }: CopyCheck): string {
  if (standouts > 0) {
    return `${label}: ${standouts.toLocaleString('en')} of the learners whom the generator saw can be matched far more closely than any two real learners match.`;
  }
  if (members.share <= holdout.share) {
    return `${label}: the closest matches are learners whom the generator saw, more often than chance explains.`;
  }
  return `${label}: ${members.count.toLocaleString('en')} of the learners whom the generator saw (${percent(members.share)}), against ${percent(holdout.share)} of those held out.`;
}

function describeAttack({ label, auc, tprAt1PercentFpr }: AttackCheck): string {
  return `${label} can tell who was in the data: AUC ${auc.toFixed(2)}, and ${percent(tprAt1PercentFpr)} of them found at 1% false alarms.`;
}

/** Looks for real learners in synthetic data. `random` draws the index and the intervals. */
export function auditPrivacy(logs: AuditLogs, random: Random = seededRandom(0)): Privacy {
  const checks = runChecks(logs, random);
  const atRisk = <T extends { riskFound: boolean }>(group: Record<string, T>) =>
    Object.values(group).filter(({ riskFound }) => riskFound);
  const risks = [
    ...atRisk(checks.copies).map(describeCopies),
    ...atRisk(checks.attacks).map(describeAttack),
  ];
  const syntheticIds = new Set(logs.synthetic.learners);
  const doubts = blindSpots(logs);
  const unlessRisk = doubts.length > 0 ? 'inconclusive' : 'no-leak-found';
  return {
    verdict: risks.length > 0 ? 'risk-found' : unlessRisk,
    reasons: [...risks, ...doubts],
    membershipAuc: checks.attacks.membership.auc,
    sharedIds: logs.real.learners.filter((id) => syntheticIds.has(id)).length,
    ...checks,
  };
}
