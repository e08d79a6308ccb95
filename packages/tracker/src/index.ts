export type { Receipt } from './answers/append.js';
export { eraseLearners, exportAnswers, importLog, isFreshOrHolds } from './answers/bulk.js';
export {
  type AnswerInput,
  answerSchema,
  idSchema,
  nameSchema,
  scoreSchema,
} from './answers/input.js';
export { type StoredAnswer, storedAnswerSchema } from './answers/stored.js';
export { type Course, courseSchema } from './class/course.js';
export * from './class/schemas.js';
export type { ListOptions } from './class/view.js';
export { ConflictError, NotFoundError, UnavailableError } from './errors.js';
export * from './keys.js';
export {
  type LivePrediction,
  type Mastery,
  masterySchema,
  predictionSchema,
} from './live/figures.js';
export { type RetrainOptions, retrainSchema } from './models/retrain.js';
export {
  activateModel,
  deleteModel,
  findModel,
  listModels,
  type ModelInfo,
  modelSchema,
  rollBackModel,
} from './models/shelf.js';
export { closeStore, openStore, type StoreOptions } from './store/open.js';
export type { Store } from './store/tables.js';
export { Tracker, type TrackerOptions } from './tracker.js';
