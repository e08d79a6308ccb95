import { html } from '../parts/html.js';
import { type Report, renderFinding, type Section } from '../parts/page.js';

export interface TourStop {
  readonly report: Report;
  /** The command that makes such a report. */
  readonly command: string;
}

/** A report's finding and first two sections, with the rest folded away. */
function asSection({ report, command }: TourStop): Section {
  const shown = report.sections
    .slice(0, 2)
    .map(({ title, body }) => html`<h3>${title}</h3>${body}`);
  const folded = report.sections
    .slice(2)
    .map(
      ({ title, body }) => html`<details class="part"><summary>${title}</summary>${body}</details>`,
    );
  return {
    title: report.title,
    body: [
      html`<p>With your own data: <code>${command}</code></p>`,
      renderFinding(report),
      shown,
      folded,
    ],
  };
}

/** The demo's page: several reports on one simulated cohort, under their findings. */
export function tourReport(stops: readonly TourStop[], source: string): Report {
  const [headline, ...details] = stops.map(({ report }) => report.headline);
  return {
    title: 'A tour on a simulated cohort',
    subtitle: `${source}. They are simulated, and play the part of the real learners on this page.`,
    headline,
    details,
    sections: stops.map(asSection),
  };
}
