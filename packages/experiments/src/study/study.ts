import { InputError, type Log, type OnProgress } from '@knowtrace/core';
import { getGenerator } from '@knowtrace/generators';
import { getModel } from '@knowtrace/models';
import { type FitPlan, type PlanOptions, planFit, type Settings } from '../jobs/fit.js';
import { trackProgress } from '../jobs/progress.js';
import { resumable } from '../jobs/resume.js';
import type { JobRunner } from '../jobs/runner.js';
import { threadRunner } from '../jobs/threads.js';
import type { CellInput, CellResult } from './cell.js';
import type { GradeProfile } from './grades.js';
import {
  BASELINES,
  checkedGrid,
  type Grid,
  mixesOf,
  NO_GENERATOR,
  PAPER_RUNS,
  realOnly,
} from './grid.js';
import type { GeneratorPrivacy } from './privacy.js';
import { StudySplit } from './splits.js';

const MIN_LEARNERS = 10;

export interface StudyOptions extends Partial<Grid>, PlanOptions {
  /** Runs of the grid, with the seeds `seed`, `seed + 1` and so on. The test learners stay the same. */
  readonly repeats?: number;
  /** Given to every model; each takes those that it has. */
  readonly settings?: Settings;
  /** The default runs on every core of this machine. */
  readonly runner?: JobRunner;
  /** Where finished fits are saved, and found again by a later run of the same data and settings. */
  readonly resumeFolder?: string;
  readonly onProgress?: OnProgress;
  readonly signal?: AbortSignal;
}

export interface Study {
  readonly grid: Grid;
  readonly seeds: readonly number[];
  readonly models: readonly Pick<FitPlan, 'name' | 'settings'>[];
  readonly generators: readonly { name: string; description: string; reusesRealPaths: boolean }[];
  readonly split: Record<'training' | 'validation' | 'test', { learners: number; answers: number }>;
  /** The real grades first, then each generator's. */
  readonly grades: readonly GradeProfile[];
  /** In the order of the generators, with the first seed. */
  readonly privacy: readonly GeneratorPrivacy[];
  readonly cells: readonly CellResult[];
  readonly baselines: readonly CellResult[];
  /** The fits that an earlier run had finished. */
  readonly resumed: number;
}

/** Trains models on mixes of real and synthetic learners, and scores them all on the same real ones. */
export async function runStudy(log: Log, options: StudyOptions = {}): Promise<Study> {
  const { seed = 0, repeats = 1, resumeFolder, onProgress, signal } = options;
  const grid = checkedGrid(options);
  const generators = grid.generators.map((generator) => {
    const { name, description, reusesRealPaths } = getGenerator(generator);
    return { name, description, reusesRealPaths };
  });
  const split = describeSplit(log, seed);
  const plans = await Promise.all(
    grid.models.map(async (model) => {
      const paper = PAPER_RUNS.get((await getModel(model)).name);
      return planFit(model, { ...paper?.settings, ...options.settings }, options);
    }),
  );
  const baselinePlans = await Promise.all(BASELINES.map((name) => planFit(name, {}, options)));
  const seeds = Array.from({ length: repeats }, (_, repeat) => seed + repeat);
  const cells = seeds.flatMap((repeatSeed) =>
    plans.flatMap((plan) =>
      mixesOf(grid, PAPER_RUNS.get(plan.name)?.scarceRatios ?? []).map(
        (mix): CellInput => ({ plan: { ...plan, seed: repeatSeed }, mix, testSeed: seed }),
      ),
    ),
  );
  const baselines = baselinePlans.map((plan) => ({ plan, mix: realOnly(1), testSeed: seed }));

  const home = options.runner ?? threadRunner();
  const runner = resumeFolder === undefined ? home : resumable(home, resumeFolder);
  // One repeat at a time, so that a thread's fitted generators stay of use; then the largest first.
  const sizeOf = ({ mix }: CellInput) => mix.realRatio + mix.syntheticRatio;
  const inputs = [...baselines, ...cells].sort(
    (a, b) => a.plan.seed - b.plan.seed || sizeOf(b) - sizeOf(a),
  );
  const track = trackProgress('Study', inputs.map(sizeOf), onProgress);
  let resumed = 0;
  const results = await runner.run({
    job: 'cell',
    log,
    inputs,
    signal,
    onResult(index, result, origin) {
      if (origin === 'saved' && !baselines.includes(inputs[index])) resumed++;
      track(index, result, origin);
    },
  });
  const [{ passMark, code }] = baselinePlans;
  const examine = <Job extends 'grades' | 'privacy'>(
    job: Job,
    label: string,
    names: readonly string[],
  ) =>
    runner.run({
      job,
      log,
      inputs: names.map((generator) => ({ generator, seed, passMark, code })),
      signal,
      onResult: trackProgress(
        label,
        names.map(() => 1),
        onProgress,
      ),
    });
  const grades = await examine('grades', 'Fitting grades', [NO_GENERATOR, ...grid.generators]);
  const privacy = await examine('privacy', 'Checking privacy', grid.generators);

  const resultOf = (input: CellInput) => results[inputs.indexOf(input)];
  return {
    grid: { ...grid, models: plans.map(({ name }) => name) },
    seeds,
    models: plans.map(({ name, settings }) => ({ name, settings })),
    generators,
    split,
    grades,
    privacy,
    cells: cells.map(resultOf),
    baselines: baselines.map(resultOf),
    resumed,
  };
}

function describeSplit(log: Log, seed: number): Study['split'] {
  if (log.learners.length < MIN_LEARNERS) {
    throw new InputError(
      `A study needs at least ${MIN_LEARNERS} learners, to train, stop and test on different ones; the data has ${log.learners.length}.`,
    );
  }
  const { pool, validation, test } = new StudySplit(log, { testSeed: seed, seed });
  if (test.grade.length === test.learners.length) {
    throw new InputError(
      "No test learner has a second answer, and a learner's first is not scored. Check that the learner column is right.",
    );
  }
  const size = ({ learners, grade }: Log) => ({ learners: learners.length, answers: grade.length });
  return { training: size(pool), validation: size(validation), test: size(test) };
}
