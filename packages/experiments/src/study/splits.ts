import {
  concatLogs,
  type FittedGenerator,
  type Log,
  type Random,
  range,
  type Sample,
  seededRandom,
  selectLearners,
  splitLearners,
} from '@knowtrace/core';
import { getGenerator } from '@knowtrace/generators';
import { type Mix, NO_GENERATOR } from './grid.js';

const TEST_SHARE = 0.2;
const VALIDATION_SHARE = 0.1;

/** Each use of a seed has its own stream, so that no cell depends on which others are run. */
const STREAM = { test: 0, validation: 1, share: 2, generator: 3, sample: 4, sources: 5 };

export interface Seeds {
  /** Chooses the test learners, who are the same in every repeat. */
  readonly testSeed: number;
  readonly seed: number;
}

export interface TrainingData {
  readonly train: Log;
  /** The learners to stop early on. */
  readonly validation?: Log;
}

/** The parts of the real log for one repeat, and the generators fitted to it. */
export class StudySplit {
  readonly test: Log;
  readonly validation: Log;
  /** The training split less the validation learners: all that a generator sees. */
  readonly pool: Log;
  private readonly generators = new Map<string, FittedGenerator>();

  constructor(
    log: Log,
    readonly seeds: Seeds,
  ) {
    const { kept, held } = splitLearners(
      log,
      TEST_SHARE,
      seededRandom(seeds.testSeed, STREAM.test),
    );
    const inner = splitLearners(kept, VALIDATION_SHARE, this.random('validation'));
    [this.test, this.pool, this.validation] = [held, inner.kept, inner.held];
  }

  private random(stream: keyof typeof STREAM): Random {
    return seededRandom(this.seeds.seed, STREAM[stream]);
  }

  synthesise(name: string, ratio: number): Sample {
    const generator =
      this.generators.get(name) ??
      getGenerator(name).fit(this.pool, { random: this.random('generator') });
    this.generators.set(name, generator);
    const answers = Math.ceil(ratio * (this.pool.grade.length + this.validation.grade.length));
    return generator.sample({ answers, random: this.random('sample') });
  }

  trainingData({ generator, realRatio, syntheticRatio }: Mix): TrainingData {
    const sample = generator !== NO_GENERATOR && this.synthesise(generator, syntheticRatio);
    if (sample && realRatio === 0) return splitBySource(sample, this.random('sources'));

    const [train, validation] = [this.pool, this.validation].map((log) =>
      shareOfLearners(log, realRatio, this.random('share')),
    );
    return { train: sample ? concatLogs([train, sample.log]) : train, validation };
  }
}

/** With one seed, a smaller share is a part of a larger one. */
function shareOfLearners(log: Log, share: number, random: Random): Log {
  return share === 1 || log.learners.length === 1 ? log : splitLearners(log, share, random).held;
}

/** Holds synthetic learners out so that no real learner has copies on both sides. */
function splitBySource({ log, sources }: Sample, random: Random): TrainingData {
  const learners = range(log.learners.length);
  const sourceOf = sources ?? learners;
  const distinct = [...new Set(sourceOf)];
  if (distinct.length < 2) return { train: log };

  const drawn = random
    .permutation(distinct.length)
    .subarray(0, Math.ceil(distinct.length * VALIDATION_SHARE));
  const held = new Set(Array.from(drawn, (index) => distinct[index]));
  const side = (isHeld: boolean) =>
    selectLearners(
      log,
      learners.filter((l) => held.has(sourceOf[l]) === isHeld),
    );
  return { train: side(false), validation: side(true) };
}

const latest = new WeakMap<Log, StudySplit>();

/** The split for these seeds. A thread keeps the last one, so it fits each generator once. */
export function splitFor(log: Log, { testSeed, seed }: Seeds): StudySplit {
  let split = latest.get(log);
  if (split?.seeds.seed !== seed || split.seeds.testSeed !== testSeed) {
    split = new StudySplit(log, { testSeed, seed });
    latest.set(log, split);
  }
  return split;
}
