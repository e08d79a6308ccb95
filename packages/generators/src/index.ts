export { type CohortOptions, simulateCohort } from './simulate/cohort.js';
export {
  type CatalogueEntry,
  type Course,
  type CourseOptions,
  catalogueOf,
  simulateCourse,
} from './simulate/course.js';
export { type SimulatedAnswer, SimulatedLearner } from './simulate/learner.js';
