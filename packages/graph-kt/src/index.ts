export { type GraphOptions, type LearnerGraph, learnerGraphs, toGexf } from './graph/build.js';
export { loadRiskModel, type RiskModel } from './model/model.js';
export {
  type CourseStep,
  type RankedLearner,
  type Ranking,
  type RankOptions,
  type Reason,
  reasonText,
} from './model/ranking.js';
export { riskSettings } from './settings.js';
export type { Contender, Estimate, RiskFigures } from './training/assess.js';
export { type Assessment, type RiskOptions, trainRiskModel } from './training/train.js';
export type { Labels } from './window/labels.js';
export type { Window } from './window/window.js';
