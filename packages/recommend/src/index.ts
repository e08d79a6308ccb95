export type { CatalogueEntry } from './catalogue.js';
export {
  type Learner,
  type Recommendation,
  Recommender,
  type RecommenderOptions,
} from './recommender.js';
