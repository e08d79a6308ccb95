import { type Log, mapValues, seededRandom } from '@knowtrace/core';
import { auditFidelity, type Fidelity } from './fidelity/fidelity.js';
import type { AuditLogs } from './logs.js';
import { auditPrivacy, type Privacy, type Verdict } from './privacy/privacy.js';
import {
  besideUtility,
  type StartUtility,
  type Utility,
  type UtilityOptions,
} from './utility/utility.js';

export type AuditOptions = UtilityOptions;

/** Plain JSON. It is computed from real data, so it is not for sharing. */
export interface Audit {
  readonly version: 1;
  readonly verdict: Verdict;
  /** `null` where the checks cannot tell, which is not a pass. */
  readonly riskFound: boolean | null;
  /** The verdict in a sentence. */
  readonly summary: string;
  readonly sizes: Readonly<Record<keyof AuditLogs, { learners: number; answers: number }>>;
  readonly privacy: Privacy;
  readonly fidelity: Fidelity;
  readonly utility: Utility;
}

const OUTCOMES = {
  'no-leak-found': { riskFound: false, summary: 'These checks found no leak.' },
  'risk-found': {
    riskFound: true,
    summary: 'Risk found: real learners can be recognised in this data. Do not share it.',
  },
  inconclusive: {
    riskFound: null,
    summary: 'These checks cannot tell whether the data leaks, so it does not pass.',
  },
} as const;

export function audit(logs: AuditLogs, options: AuditOptions = {}): Promise<Audit> {
  return besideUtility(logs, options, (startUtility) => auditWith(logs, options, startUtility));
}

/** The audit, where training on the real data has already begun. */
export async function auditWith(
  { real, holdout, synthetic }: AuditLogs,
  options: AuditOptions,
  startUtility: StartUtility,
): Promise<Audit> {
  const logs = { real, holdout, synthetic };
  const { seed = 0, onProgress } = options;
  const utility = startUtility(synthetic);
  onProgress?.({ label: 'Checking privacy and fidelity', done: 0, total: 2 });
  const privacy = auditPrivacy(logs, seededRandom(seed));
  onProgress?.({ label: 'Checking privacy and fidelity', done: 1, total: 2 });
  return {
    version: 1,
    verdict: privacy.verdict,
    ...OUTCOMES[privacy.verdict],
    sizes: mapValues(logs, (log: Log) => ({
      learners: log.learners.length,
      answers: log.grade.length,
    })),
    privacy,
    fidelity: auditFidelity(logs, seededRandom(seed)),
    utility: await utility(),
  };
}
