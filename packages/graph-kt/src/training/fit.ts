import { clamp, gather, type Random, sigmoid } from '@knowtrace/core';
import type { LogisticModel } from '@knowtrace/linear';
import { logLoss } from '@knowtrace/metrics';
import {
  headOverlap,
  plus,
  type Runtime,
  sigmoidLoss,
  type Tensors,
  train,
  type Weights,
} from '@knowtrace/nn';
import { FROM_PEERS, NEED_COMPANY } from '../features/names.js';
import type { View } from '../features/view.js';
import { batchOf, partsOf } from '../network/batch.js';
import { classify } from '../network/classify.js';
import { infer } from '../network/infer.js';
import { hearNeighbours } from '../network/neighbours.js';
import { initialWeights, type Shape } from '../network/weights.js';
import { fitBaseline } from './baseline.js';
import { splitFolds } from './folds.js';

export interface Task {
  /** Shortened windows, and the whole window last. */
  readonly views: readonly View[];
  /** For each learner of the cohort. */
  readonly labels: Float64Array;
  readonly runtime: Runtime;
}

const MOST_EPOCHS = 30;
/** The shares of batches that see a shortened window, and that see each learner as if scored alone. */
const SHORTENED = 0.3;
const ALONE = 0.1;

function lossOf(shape: Shape, task: Task, drawn: Int32Array, random: Random) {
  const { views, labels } = task;
  const whole = views[views.length - 1];
  let view = random.uniform() < SHORTENED ? views[random.int(views.length)] : whole;
  if (!drawn.some((l) => view.visitCount(l) > 0)) view = whole;
  const learners = drawn.filter((l) => view.visitCount(l) > 0);
  const batch = batchOf(view, learners);
  const alone = random.uniform() < ALONE;
  const sampling = { hops: shape.hops, size: alone ? 0 : shape.neighbours, random };
  const around = shape.graph && view.cohort.sampler.sample(batch.visits, sampling);

  return (weights: Tensors<string>) => {
    const { logits, attention } = classify(shape, weights, batch, {
      heard: around ? hearNeighbours(weights, view, around) : undefined,
      without: alone ? NEED_COMPANY : undefined,
      random,
    });
    const [values, weight] = [gather(labels, learners), 1 / drawn.length];
    return plus(
      sigmoidLoss(logits, [{ loss: 'crossEntropy', values, weight }]),
      headOverlap(attention, batch.rows, shape.overlapPenalty * weight),
    );
  };
}

/** The linear path starts as logistic regression, so that a small class needs few updates. */
function startFrom({ weights, intercept }: LogisticModel, initial: Weights<string>): void {
  const { values } = initial.output;
  values.set([...weights, intercept], values.length - weights.length - 1);
}

/** Trains one network on these learners. Without `epochs`, a seventh of them decide when to stop. */
export async function fitNetwork(
  shape: Shape,
  task: Task,
  learners: Int32Array,
  random: Random,
  onEpoch: (epoch: number) => void,
): Promise<{ weights: Weights<string>; epochs: number }> {
  const { views, labels, runtime } = task;
  const whole = views[views.length - 1];
  const [{ kept, held }] = shape.epochs
    ? [{ kept: learners, held: undefined }]
    : splitFolds(learners, labels, 7, random);
  const initial = initialWeights(shape, whole.encoding, random);
  if (shape.features === 'all') {
    startFrom(fitBaseline(whole, kept, labels, shape.graph ? undefined : FROM_PEERS), initial);
  }

  const batchSize = shape.batchSize ?? clamp(Math.ceil(kept.length / 12), 32, 256);
  const perEpoch = Math.ceil(kept.length / batchSize);
  function* batches() {
    for (let epoch = 0; epoch < (shape.epochs ?? MOST_EPOCHS); epoch++) {
      onEpoch(epoch);
      for (const part of partsOf(gather(kept, random.permutation(kept.length)), batchSize)) {
        // In order, a batch's rows are read from memory sooner.
        yield { loss: lossOf(shape, task, part.sort(), random) };
      }
    }
  }
  const { weights, steps } = await train({
    runtime,
    initial,
    batches: batches(),
    learningRate: shape.learningRate,
    weightDecay: shape.weightDecay,
    sizePenalty: shape.sizePenalty,
    averageSteps: shape.features === 'all' ? 100 : undefined,
    earlyStopping: held && {
      every: perEpoch,
      patience: 6,
      tolerance: 1e-4,
      loss(member) {
        const [logits] = infer({ shape, members: [member], runtime }, whole, held);
        return logLoss(gather(labels, held), logits.map(sigmoid)) ?? Number.NaN;
      },
    },
  });
  return { weights, epochs: Math.round(steps / perEpoch) };
}
