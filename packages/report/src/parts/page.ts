import { type Content, type Html, html } from './html.js';
import { STYLE } from './style.js';

export interface Section {
  readonly title: string;
  readonly body: Content;
}

/** The top of a report as plain text, which a terminal can show too. */
export interface Findings {
  readonly headline: string;
  readonly details: readonly string[];
}

/** What a page says. Reports are plain data, so that a larger one can take in their sections. */
export interface Report {
  readonly title: string;
  /** What was examined. */
  readonly subtitle?: Content;
  /** The main finding, in a plain sentence or two. */
  readonly headline: Content;
  /** Colours the finding, where it is a verdict. */
  readonly tone?: 'good' | 'bad';
  /** The evidence for the finding, and lesser findings. */
  readonly details?: readonly Content[];
  readonly sections: readonly Section[];
}

export function renderFinding({ headline, tone, details = [] }: Report): Html {
  return html`<div class="finding ${tone}">
<p>${headline}</p>
${details.length > 0 && html`<ul>${details.map((detail) => html`<li>${detail}</li>`)}</ul>`}
</div>`;
}

/** One HTML file that runs no script and loads nothing. */
export function renderReport(report: Report): string {
  const { title, subtitle, sections } = report;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
${STYLE}
</head>
<body>
<header>
<p class="brand">Knowtrace</p>
<h1>${title}</h1>
<p class="subtitle">${subtitle}</p>
${renderFinding(report)}
<nav>${sections.map((section, i) => html`<a href="#section-${i + 1}">${section.title}</a>`)}</nav>
</header>
<main>
${sections.map(
  (section, i) =>
    html`<section id="section-${i + 1}"><h2>${section.title}</h2>\n${section.body}</section>\n`,
)}
</main>
</body>
</html>
`.markup;
}

export interface Fact {
  readonly label: string;
  readonly value: Content;
}

/** A row of large figures, each above its label. */
export function facts(list: readonly Fact[]): Html {
  const cards = list.map(({ label, value }) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`);
  return html`<dl class="facts">${cards}</dl>`;
}

/** A caveat that the reader must not miss. */
export function note(content: Content): Html {
  return html`<p class="note">${content}</p>`;
}

/** Figures or tables side by side, where the screen is wide enough. */
export function row(...parts: readonly Content[]): Html {
  return html`<div class="row">${parts}</div>`;
}
