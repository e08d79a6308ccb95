export { pick, reweigh } from './choice';
export { forecast, forget, learn, sumMoments } from './traits';
