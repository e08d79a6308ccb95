export { type CompareOptions, compareModels } from './compare/compare.js';
export type { ComparedModel, Comparison, SliceResult } from './compare/comparison.js';
export type { LearningCurve } from './compare/curves.js';
export { jobRunner, type RunnerOptions } from './jobs/choose.js';
export { type FitJobOptions, fitModel } from './jobs/fit.js';
export type { Batch, JobRunner } from './jobs/runner.js';
export { runWorker, type WorkerEvent, type WorkerOptions } from './queue/worker.js';
export type { CellResult } from './study/cell.js';
export type { GradeProfile } from './study/grades.js';
export {
  BASELINES,
  type Grid,
  type Mix,
  NO_GENERATOR,
  PAPER_GRID,
  realOnly,
} from './study/grid.js';
export type { GeneratorPrivacy } from './study/privacy.js';
export { figuresOf, repeatsOf } from './study/results.js';
export { StudySplit } from './study/splits.js';
export { runStudy, type Study, type StudyOptions } from './study/study.js';
export { judgeStudy, STANDS_IN, type Substitute, type Verdict } from './study/verdict.js';
