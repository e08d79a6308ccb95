export { studyFindings } from './findings.js';
export { studyReport } from './report.js';
