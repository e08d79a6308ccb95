import { runFold } from '../compare/fold.js';
import { runCell } from '../study/cell.js';
import { describeGrades } from '../study/grades.js';
import { auditGenerator } from '../study/privacy.js';
import { runFit } from './fit.js';

/** Every kind of job. Inputs and results cross threads and machines, so they are plain data. */
export const JOBS = {
  fit: runFit,
  cell: runCell,
  grades: describeGrades,
  privacy: auditGenerator,
  fold: runFold,
};

/**
 * Raise it when a job's input or result changes. Saved results and workers of another version
 * are then left alone.
 */
export const JOB_FORMAT = 1;

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
