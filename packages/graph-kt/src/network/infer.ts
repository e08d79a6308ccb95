import { compute, type Runtime, tensorsOf, type Weights } from '@knowtrace/nn';
import { TOPICS, type Topic } from '../features/names.js';
import type { View } from '../features/view.js';
import { batchOf, partsOf } from './batch.js';
import { classify } from './classify.js';
import { hearNeighbours } from './neighbours.js';
import type { Shape } from './weights.js';

export interface Ensemble {
  readonly shape: Shape;
  readonly members: readonly Weights<string>[];
  readonly runtime: Runtime;
}

/** Prediction hears this many times the neighbours of training, to depend less on which they are. */
const WIDER = 4;
const ROWS_AT_ONCE = 4096;

/** The members' mean logit for each learner: as they are, and then with each topic taken away. */
export function infer(
  { shape, members, runtime }: Ensemble,
  view: View,
  learners: Int32Array,
  topics: readonly Topic[] = [],
): Float64Array[] {
  const variants = [undefined, ...topics];
  const results = variants.map(() => new Float64Array(learners.length));
  const sampling = { hops: shape.hops, size: WIDER * shape.neighbours };
  let done = 0;
  for (const part of partsOf(learners, ROWS_AT_ONCE / view.cohort.observed.window.steps)) {
    const batch = batchOf(view, part);
    const around = shape.graph && view.cohort.sampler.sample(batch.visits, sampling);
    for (const member of members) {
      compute(runtime, () => {
        const weights = tensorsOf(member);
        const heard = around ? hearNeighbours(weights, view, around) : undefined;
        variants.forEach((topic, v) => {
          const { logits } = classify(shape, weights, batch, {
            heard: topic === 'neighbours' ? undefined : heard,
            without: topic && new Set(TOPICS[topic]),
          });
          logits.dataSync().forEach((logit, i) => {
            results[v][done + i] += logit / members.length;
          });
        });
      });
    }
    done += part.length;
  }
  return results;
}
