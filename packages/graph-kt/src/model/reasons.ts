import { logit } from '@knowtrace/core';
import type { Features } from '../features/names.js';
import { TOPICS, type Topic } from '../features/names.js';
import { unscale } from '../features/scale.js';
import type { View } from '../features/view.js';
import { meanOver } from '../features/visits.js';
import { neighbourMeans } from '../graph/walk.js';
import { type Evidence, phrase } from './phrases.js';
import type { Reason } from './ranking.js';

const MOST_REASONS = 3;
/** A reason must move the risk this much, or the odds of a high risk, which has little room to move. */
const LEAST_EFFECT = 0.01;
const LEAST_LOG_ODDS = 0.2;

/** The learners' risks as they are, and then with each topic taken away. */
type RisksWithout = (topics: readonly Topic[]) => Float64Array[];

const matters = (risk: number, effect: number) =>
  effect >= LEAST_EFFECT || (risk > 0.5 && logit(risk) - logit(risk - effect) >= LEAST_LOG_ODDS);

/** For each of the learners, the topics whose features raise their risk most. */
export function findReasons(
  view: View,
  summary: Features,
  learners: Int32Array,
  risksWithout: RisksWithout,
): Reason[][] {
  const { observed, links, measured } = view.cohort;
  const scale = view.encoding.scales.summary;
  const columnOf = (topic: Topic) =>
    scale.findIndex(({ name }) => name === TOPICS[topic === 'neighbours' ? 'grades' : topic][0]);
  const topics = (Object.keys(TOPICS) as Topic[]).filter((topic) => columnOf(topic) >= 0);
  const around = neighbourMeans(links, measured.grade);

  const evidence = (topic: Topic, l: number): Evidence => {
    const column = columnOf(topic);
    const value =
      topic === 'neighbours'
        ? meanOver(around, observed.visitOffsets[l], view.ends[l])
        : (summary[scale[column].name]?.[l] ?? Number.NaN);
    return { value, typical: unscale(scale[column], view.typical(l)[column]) };
  };

  const [risks, ...lessened] = risksWithout(topics);
  return Array.from(learners, (l, i) =>
    topics
      .map((topic, t) => ({ topic, effect: risks[i] - lessened[t][i], ...evidence(topic, l) }))
      .filter(({ value }) => !Number.isNaN(value))
      .sort((a, b) => b.effect - a.effect)
      .filter(({ effect }) => matters(risks[i], effect))
      .slice(0, MOST_REASONS)
      .map((found) => {
        const { topic, effect } = found;
        const points =
          effect < 0.01 ? Number((100 * effect).toPrecision(1)) : Math.round(100 * effect);
        return { topic, text: phrase(topic, found, observed.window), effect, points };
      }),
  );
}
