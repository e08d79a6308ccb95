export { InputError, isInputError, type Place } from './errors.js';
export * from './generator.js';
export { answerAt, answersOf, type LearnerAnswer, logFromAnswers } from './log/answers.js';
export { assembleLog, sortByTime } from './log/assemble.js';
export { concatLogs } from './log/concat.js';
export * from './log/log.js';
export { joinConcepts, QuestionTable, questionId, splitConcepts } from './log/questions.js';
export { filterAnswers, learnerOfRows, selectLearners, splitLearners } from './log/select.js';
export { gather, mapValues, takeRows } from './log/take.js';
export * from './math.js';
export {
  commonHeader,
  decodeModel,
  encodeModel,
  type ModelData,
  readHeader,
} from './model/file.js';
export { type KeyKind, keySetting, keysOf } from './model/keys.js';
export type * from './model/model.js';
export { beginHeader, requireColumns, stepwiseModel, type Tracer } from './model/stepwise.js';
export type * from './progress.js';
export { Random, seededRandom, systemRandom } from './random.js';
export { firstAtLeast } from './search.js';
export { parseSettings } from './settings.js';
export { unknownName } from './unknown-name.js';
export { Vocabulary } from './vocabulary.js';
