import { mapValues, type Random, sum } from '@knowtrace/core';
import type { AuditLogs } from '../logs.js';
import { type Attack, chanceTpr, measureAttack, riskyAuc } from './attack.js';
import { chanceWithoutLeak } from './evidence.js';
import { KNOWN_GRADES, matchFewGrades } from './few-grades.js';
import { findNeighbours } from './neighbours.js';
import { poolLearners } from './pool.js';
import { closeness, type Pointing, pointing, reproduced, reproducedTimes } from './scores.js';
import { countStandouts, ONE, type Rule, SEVERAL } from './standouts.js';
import { answerView, gradeView, pathView, roughView, stretchView, type View } from './views.js';

const LABELS = {
  exactCopies: 'Exact copies',
  nearCopies: 'Near copies, also cut or reordered',
  noisyCopies: 'Copies with altered grades',
  stretches: 'Stretches of answers copied',
  gradeRuns: 'The same run of grades, on any items',
  rarePaths: 'Rare paths reproduced',
  nearPaths: 'Nearly the same path, with any grades',
  times: 'Times that belong to one learner',
  membership: 'An observer who knows the whole record',
  fewGrades: `An observer who knows ${KNOWN_GRADES} grades`,
};
type CheckName = keyof typeof LABELS;

/** The chance, when nothing leaks, that any of the rankings raises an alarm. */
const FALSE_ALARMS = 0.009;
/** A near match is counted from this sharpness up. The test itself reads the whole ranking. */
const COUNTED_SHARPNESS = 2;

export interface Check {
  readonly label: string;
  /** At most this is the chance of such a ranking without a leak, allowing for all the checks. */
  readonly pValue: number;
  readonly riskFound: boolean;
}

export interface Matched {
  readonly count: number;
  readonly share: number;
}

/** How many real learners have a synthetic match. The holdout shows what chance alone gives. */
export interface CopyCheck extends Check {
  readonly members: Matched;
  readonly holdout: Matched;
  /** Members matched far more closely than real learners ever match. Any is a risk. */
  readonly standouts: number;
}

export interface AttackCheck extends Check, Attack {}

export interface Checks {
  readonly copies: Readonly<Record<Exclude<CheckName, keyof Checks['attacks']>, CopyCheck>>;
  readonly attacks: { readonly membership: AttackCheck; readonly fewGrades: AttackCheck };
  /** The AUC from which an attack counts as a risk, at these sizes. */
  readonly riskyAuc: number;
  /** The true-positive rate that guessing gives. It is above 1% for a small holdout. */
  readonly chanceTpr: number;
}

export function runChecks(logs: AuditLogs, random: Random): Checks {
  const { pool, isMember } = poolLearners(logs, random);
  const sizes = mapValues(logs, (log: AuditLogs['real']) => log.learners.length);
  const aucLimit = riskyAuc(sizes.real, sizes.holdout);

  const check = (name: CheckName, scores: Float64Array, otherRisk: boolean): Check => {
    const pValue = Math.min(1, chanceWithoutLeak(scores, isMember) * Object.keys(LABELS).length);
    return { label: LABELS[name], pValue, riskFound: pValue <= FALSE_ALARMS || otherRisk };
  };
  const copies = (name: CheckName, scores: Float64Array, from: number, standouts = 0) => {
    const matched = (label: number, size: number) => {
      const count = sum(isMember.map((member, l) => Number(member === label && scores[l] > from)));
      return { count, share: count / size };
    };
    const [members, holdout] = [matched(1, sizes.real), matched(0, sizes.holdout)];
    return { ...check(name, scores, standouts > 0), members, holdout, standouts };
  };
  const attack = (name: CheckName, scores: Float64Array): AttackCheck => {
    const figures = measureAttack(scores, isMember, random);
    return { ...check(name, scores, figures.auc >= aucLimit), ...figures };
  };
  const near = (name: CheckName, found: Pointing, rules: readonly Rule[]) => {
    const standouts = countStandouts(found, isMember, sizes.synthetic, rules);
    return copies(name, found.scores, COUNTED_SHARPNESS, standouts);
  };
  const search = (view: View) => {
    const neighbours = findNeighbours(view, pool.size, random);
    return { ...pointing(view, neighbours), closeness: closeness(neighbours) };
  };

  const [byAnswer, byPath] = [answerView(pool), pathView(pool)];
  const rough = search(roughView(pool));
  return {
    copies: {
      exactCopies: copies('exactCopies', reproduced(byAnswer, pool.size), 0),
      nearCopies: near('nearCopies', search(byAnswer), SEVERAL),
      noisyCopies: near('noisyCopies', rough, SEVERAL),
      stretches: near('stretches', search(stretchView(pool)), SEVERAL),
      gradeRuns: near('gradeRuns', search(gradeView(pool)), ONE),
      rarePaths: copies('rarePaths', reproduced(byPath, pool.size), 0),
      // Two classmates can share a long path that nobody else has, so only the ranking counts.
      nearPaths: near('nearPaths', search(byPath), []),
      times: copies('times', reproducedTimes(pool), 0),
    },
    attacks: {
      membership: attack('membership', rough.closeness),
      fewGrades: attack('fewGrades', matchFewGrades(byAnswer, pool.size, random)),
    },
    riskyAuc: aucLimit,
    chanceTpr: chanceTpr(sizes.holdout),
  };
}
