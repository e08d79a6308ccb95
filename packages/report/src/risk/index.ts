export { riskFigures } from './quality.js';
export { type RiskReportInput, riskReport } from './report.js';
