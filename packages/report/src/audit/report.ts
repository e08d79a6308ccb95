import type { Audit, Release } from '@knowtrace/audit';
import { html } from '../parts/html.js';
import { note, type Report, type Section } from '../parts/page.js';
import { table } from '../parts/table.js';
import { auditFindings } from './findings.js';
import { limitsSection, privacySection } from './privacy.js';
import { fidelitySection, utilitySection } from './quality.js';

/** `source` says which data was examined. */
export async function auditReport(audit: Audit, source: string): Promise<Report> {
  return {
    title: 'Audit of synthetic learner data',
    subtitle: `${source}. This page is computed from real data: keep it internal.`,
    ...auditFindings(audit),
    tone: audit.verdict === 'no-leak-found' ? 'good' : 'bad',
    sections: [
      privacySection(audit),
      utilitySection(audit),
      await fidelitySection(audit),
      limitsSection(audit),
    ],
  };
}

function contentsSection({ log, generator, privacy }: Release): Section {
  const guarantee = privacy
    ? `The generator is differentially private for each learner, with ε = ${privacy.epsilon} and δ = ${privacy.delta}: whether any one learner is in the data changes the chance of any output by at most a factor of e to the power ε, plus δ. Each further release from the same learners spends that budget again. This page, and the decision that it led to, are outside the guarantee.`
    : 'The generator gives no formal guarantee of privacy, so the decision rests on these checks. The option --epsilon adds one, at some cost in usefulness.';
  return {
    title: 'What may be shared',
    body: [
      table({
        head: ['Folder', 'Holds', 'Share it?'],
        textColumns: [0, 1, 2],
        rows: [
          [
            html`<code>public/</code>`,
            log
              ? `Learners made up by the generator "${generator}", and a description. Items and concepts keep their real names. No real learner's id is in it.`
              : 'Nothing: the data was withheld.',
            log ? { content: 'Meant for sharing', tone: 'good' } : { content: 'No', tone: 'bad' },
          ],
          [
            html`<code>internal/</code>`,
            'This page and its figures, which come from real data.',
            'No',
          ],
        ],
      }),
      note(guarantee),
    ],
  };
}

/** The audit of a release, for whoever decides on sharing it. */
export async function releaseReport(release: Release, source: string): Promise<Report> {
  const report = await auditReport(release.audit, source);
  return {
    ...report,
    title: 'Release of synthetic learner data',
    headline: release.summary,
    tone: release.log ? 'good' : 'bad',
    sections: [contentsSection(release), ...report.sections],
  };
}
