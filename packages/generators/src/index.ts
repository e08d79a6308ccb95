export {
  type DistributionFit,
  type DistributionFits,
  fitDistributions,
} from './distributions/fit.js';
export { summariseGrades } from './distributions/grades.js';
export { DEFAULT_MIN_LEARNERS } from './latent/bar.js';
export { type LatentOptions, latentGenerator } from './latent/generator.js';
export type { Privacy, Spending } from './privacy/budget.js';
export { type CohortOptions, simulateCohort } from './simulate/cohort.js';
export {
  type CatalogueEntry,
  type Course,
  type CourseOptions,
  catalogueOf,
  simulateCourse,
} from './simulate/course.js';
export { type SimulatedAnswer, SimulatedLearner } from './simulate/learner.js';
export { checkSynthesis, type Synthesis, type SynthesisOptions, synthesise } from './synthesise.js';
export { GENERATORS, getGenerator } from './table.js';
