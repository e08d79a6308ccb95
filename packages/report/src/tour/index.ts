export { type TourStop, tourReport } from './report.js';
