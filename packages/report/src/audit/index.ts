export { auditFindings } from './findings.js';
export { auditReport, releaseReport } from './report.js';
