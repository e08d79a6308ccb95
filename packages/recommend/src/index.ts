export type { CatalogueEntry } from './catalogue.js';
export { Recommender, type RecommenderOptions } from './recommender.js';
export type { Advice, Learner, Recommendation, Wish } from './types.js';
