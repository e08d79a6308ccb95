export { type Chart, COLORS, figure, renderSvg, SERIES_COLORS } from './chart.js';
export { formatCount, formatFixed, formatList, formatPercent, formatSigned } from './format.js';
export { type Content, type Html, html } from './html.js';
export { formatMetric, METRICS, metricCell } from './metrics.js';
export {
  type Fact,
  type Findings,
  facts,
  note,
  type Report,
  renderReport,
  row,
  type Section,
} from './page.js';
export { type Cell, type Table, table, withInterval } from './table.js';
