import { chunksOf } from '../batch.js';
import type { LearnerCache } from '../live/cache.js';
import type { Evidence } from '../live/learner.js';
import type { AtRisk, Standing } from './schemas.js';

export interface Ranking extends Pick<AtRisk, 'method' | 'notes'> {
  /** Highest risk first. */
  readonly learners: readonly Omit<Standing, 'rank'>[];
  /** The learners, from the top, whose reasons have been worked out. */
  readonly explained: number;
}

const FLAGGED_BELOW = 0.5;
const FEW_ANSWERS = 3;

const percent = (share: number) => `${Math.round(100 * share)}%`;

function reasonsOf(mastery: number, { answers, gradeSum, failedInRow }: Evidence): string[] {
  const over = `${answers} ${answers === 1 ? 'answer' : 'answers'}`;
  return [
    `Mastery ${percent(mastery)}, mean grade ${percent(gradeSum / answers)} over ${over}`,
    failedInRow > 1 && `Failed the last ${failedInRow}`,
    answers < FEW_ANSWERS && 'Little evidence so far',
  ].filter((reason) => reason !== false);
}

interface MasteryRequest {
  readonly concept: string;
  /** Why no risk model ranks the class. */
  readonly because: string;
  /** An earlier ranking, which holds for all learners but those to be read. */
  readonly known?: Ranking['learners'];
}

export async function rankByMastery(
  cache: LearnerCache,
  ids: readonly string[],
  { concept, because, known = [] }: MasteryRequest,
): Promise<Ranking> {
  const changed = new Set(ids);
  const learners = known.filter(({ learner }) => !changed.has(learner));
  // In a class that outgrows the cache, the others would push these out just before their turn.
  const cachedFirst = ids.toSorted((a, b) => Number(cache.has(b)) - Number(cache.has(a)));
  for (const some of chunksOf(cachedFirst, 64)) {
    for (const [i, learner] of (await cache.read(some)).learners.entries()) {
      const evidence = learner.evidence.get(concept);
      if (!evidence) continue;
      const [mastery] = learner.mastery([concept]);
      learners.push({
        learner: some[i],
        risk: 1 - mastery,
        flagged: mastery < FLAGGED_BELOW,
        answers: evidence.answers,
        reasons: reasonsOf(mastery, evidence),
      });
    }
  }
  return {
    method: 'mastery',
    notes: [
      `${because} The list is ranked by mastery: risk is 1 less mastery, and mastery under ${percent(FLAGGED_BELOW)} is flagged.`,
    ],
    learners: learners.sort((a, b) => b.risk - a.risk || (a.learner < b.learner ? -1 : 1)),
    explained: Number.POSITIVE_INFINITY,
  };
}
