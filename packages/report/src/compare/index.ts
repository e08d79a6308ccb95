export { comparisonFindings } from './findings.js';
export { comparisonReport } from './report.js';
