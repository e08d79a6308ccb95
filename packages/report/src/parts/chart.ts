import type { Config, TopLevelSpec } from 'vega-lite';
import { type Content, Html, html } from './html.js';

/** A Vega-Lite specification, with its data inline. */
export type Chart = TopLevelSpec;

export const COLORS = {
  ink: '#1c2530',
  muted: '#5c6875',
  faint: '#c5ced8',
  accent: '#1f62a8',
  good: '#17744a',
  bad: '#b3341f',
} as const;

/** After Okabe and Ito: these stay apart for readers with colour blindness. */
export const SERIES_COLORS = [
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#d55e00',
  '#56b4e9',
  '#6b4c9a',
  '#8c6d31',
];

const text = {
  labelColor: COLORS.muted,
  titleColor: COLORS.ink,
  labelFontSize: 12,
  titleFontSize: 12,
};

const THEME: Config = {
  // The figure's caption speaks for it; a label on each mark would double the file.
  aria: false,
  background: 'transparent',
  font: 'system-ui, sans-serif',
  view: { stroke: null, continuousWidth: 400, continuousHeight: 240 },
  mark: { color: COLORS.accent },
  range: { category: SERIES_COLORS },
  axis: {
    ...text,
    titleFontWeight: 500,
    titlePadding: 8,
    gridColor: '#e9edf2',
    domainColor: COLORS.faint,
    tickColor: COLORS.faint,
  },
  legend: { ...text, titleFontWeight: 500, orient: 'bottom', labelLimit: 260 },
  header: { ...text, labelColor: COLORS.ink, labelFontSize: 13, labelFontWeight: 600 },
};

export async function renderSvg(chart: Chart): Promise<Html> {
  const [{ parse, View }, { compile }] = await Promise.all([import('vega'), import('vega-lite')]);
  const view = new View(parse(compile(chart, { config: THEME }).spec), { renderer: 'none' });
  try {
    return new Html(await view.toSVG());
  } finally {
    view.finalize();
  }
}

/** A chart as inline SVG, above a caption that says how to read it. */
export async function figure(chart: Chart, caption: Content): Promise<Html> {
  return html`<figure>${await renderSvg(chart)}<figcaption>${caption}</figcaption></figure>`;
}
