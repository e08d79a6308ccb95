import { type Log, mean, type Random, seededRandom, selectLearners, sum } from '@knowtrace/core';
import { type Figure, histogram, ksDistance } from '@knowtrace/metrics';
import { numberItems } from '../items.js';
import type { AuditLogs } from '../logs.js';
import { tellApart } from './classifier.js';
import { type Profile, profileOf } from './profile.js';

/** A figure of the synthetic data, beside that of a second real sample. */
export interface Comparison {
  readonly label: string;
  readonly synthetic: Figure;
  readonly holdout: Figure;
  /** The real data's own value. Distances from the real data have none. */
  readonly real?: Figure;
}

export interface Fidelity {
  /** Distances shrink as a sample grows, so both samples are cut to this many learners. */
  readonly learnersCompared: number;
  readonly measures: Readonly<Record<string, Comparison>>;
  /** The share of answers in each tenth of full marks. */
  readonly gradeShares: Readonly<Record<keyof AuditLogs, readonly number[]>>;
}

/** The share of one distribution that would have to move to give the other. */
function totalVariation(a: Map<number, number>, b: Map<number, number>): Figure {
  const [totalA, totalB] = [a, b].map((counts) => sum([...counts.values()]));
  if (totalA === 0 || totalB === 0) return null;
  let common = 0;
  for (const [key, count] of a) common += Math.min(count / totalA, (b.get(key) ?? 0) / totalB);
  return Math.max(0, 1 - common);
}

/** The gap between mean grades on the same item, averaged over the real answers. */
function itemGap(real: Profile, other: Profile): Figure {
  let [gaps, answers] = [0, 0];
  for (const [item, grade] of other.itemMeans) {
    const count = real.itemCounts.get(item) ?? 0;
    gaps += count * Math.abs(grade - (real.itemMeans.get(item) ?? 0));
    answers += count;
  }
  return answers > 0 ? gaps / answers : null;
}

const gradeShares = ({ grade }: Log) =>
  histogram(grade, 10, [0, 1]).counts.map((count) => count / grade.length);

/** How far the synthetic data is from the real data, and how far the holdout is. */
export function auditFidelity(logs: AuditLogs, random: Random = seededRandom(0)): Fidelity {
  const learnersCompared = Math.min(logs.holdout.learners.length, logs.synthetic.learners.length);
  const cut = (log: Log) =>
    selectLearners(log, random.permutation(log.learners.length).subarray(0, learnersCompared));
  const order = random.permutation(logs.real.learners.length);
  const halves = [0, 1].map((half) =>
    selectLearners(
      logs.real,
      order.filter((_, i) => i % 2 === half),
    ),
  );
  const parts = [logs.real, cut(logs.holdout), cut(logs.synthetic), ...halves];
  const [real, holdout, synthetic, known, examples] = numberItems(parts).map((item, i) =>
    profileOf(parts[i], item),
  );

  const distance = (label: string, from: (other: Profile) => Figure): Comparison => ({
    label,
    synthetic: from(synthetic),
    holdout: from(holdout),
  });
  const value = (label: string, of: (profile: Profile) => Figure): Comparison => ({
    ...distance(label, of),
    real: of(real),
  });
  const columns = [...real.columns].map(([name, values]) => [
    name === 'time gaps' ? 'timeGaps' : name,
    distance(`Distribution of ${name} (KS distance)`, (other) =>
      ksDistance(values, other.columns.get(name) ?? []),
    ),
  ]);
  return {
    learnersCompared,
    measures: {
      meanGrade: value('Mean grade', ({ log }) => mean(log.grade)),
      lagCorrelation: value('Correlation of a grade with the next', (p) => p.lagCorrelation),
      learnerSpread: value('Spread between learners (sd of their means)', (p) => p.learnerSpread),
      grades: distance('Distribution of grades (KS distance)', ({ log }) =>
        ksDistance(real.log.grade, log.grade),
      ),
      gradesByItem: distance('Mean grade by item (mean gap)', (other) => itemGap(real, other)),
      lengths: distance('Answers per learner (KS distance)', ({ lengths }) =>
        ksDistance(real.lengths, lengths),
      ),
      items: distance('Use of items (total variation)', ({ itemCounts }) =>
        totalVariation(real.itemCounts, itemCounts),
      ),
      moves: distance('Moves from item to item (total variation)', ({ moveCounts }) =>
        totalVariation(real.moveCounts, moveCounts),
      ),
      ...Object.fromEntries(columns),
      classifierAuc: distance('A classifier tells it from real (AUC)', (other) =>
        tellApart(known, examples, other, random),
      ),
    },
    gradeShares: {
      real: gradeShares(logs.real),
      holdout: gradeShares(logs.holdout),
      synthetic: gradeShares(logs.synthetic),
    },
  };
}
