export { type Chart, COLORS, figure, renderSvg, SERIES_COLORS } from './chart.js';
export { formatCount, formatFixed, formatPercent, formatSigned } from './format.js';
export { type Content, type Html, html } from './html.js';
export { type Fact, facts, note, type Report, renderReport, row, type Section } from './page.js';
export { type Cell, type Table, table, withInterval } from './table.js';
