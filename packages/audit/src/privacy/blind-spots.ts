import { type Log, mean } from '@knowtrace/core';
import { countEach } from '../count.js';
import { numberItems } from '../items.js';
import type { AuditLogs } from '../logs.js';
import { fingerprints, mix } from './hash.js';

/** With fewer learners than these, the checks could miss a plain leak. */
const FEWEST_LEARNERS = { real: 100, holdout: 25, synthetic: 25 } as const;

/** The reasons, in sentences, why finding nothing in these logs would mean nothing. */
export function blindSpots(logs: AuditLogs): string[] {
  const short = (['real', 'holdout', 'synthetic'] as const)
    .filter((part) => logs[part].learners.length < FEWEST_LEARNERS[part])
    .map((part) => `${logs[part].learners.length} ${part} (${FEWEST_LEARNERS[part]} are needed)`);
  if (short.length > 0)
    return [
      `There are too few learners to tell: ${short.join(', ')}. Add learners, such as other classes or years of the same course.`,
    ];

  const [real, holdout, synthetic] = numberItems([logs.real, logs.holdout, logs.synthetic]);
  const realItems = new Set(real);
  const known = (items: Int32Array) => mean(items.map((item) => Number(realItems.has(item))));
  return [
    known(synthetic) <= known(holdout) / 2 &&
      'Most synthetic answers are on items that the real data lacks, so records cannot be matched. Give the items their real names for the audit.',
    overlaps(records(logs.real, real), records(logs.holdout, holdout)) &&
      'The holdout repeats records of the real data, so it cannot show what chance gives. Hold out learners that the generator never saw, as `knowtrace split` does.',
  ].filter((reason) => reason !== false);
}

function records(log: Log, item: Int32Array): Float64Array {
  return fingerprints(
    log.offsets,
    item.map((number, row) => mix(number, Math.round(1000 * log.grade[row]))),
  );
}

/** Whether held-out records recur in the real data far more often than real ones do. */
function overlaps(real: Float64Array, holdout: Float64Array): boolean {
  const owners = countEach(real);
  const recurring = (group: Float64Array, own: number) =>
    mean(group.map((record) => Number((owners.get(record) ?? 0) > own)));
  // Four standard errors at the widest, which a share of one half has.
  const byChance = 2 * Math.sqrt(1 / real.length + 1 / holdout.length);
  return recurring(holdout, 0) - recurring(real, 1) > byChance;
}
