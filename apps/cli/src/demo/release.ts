import { prepareRelease } from '@knowtrace/audit';
import { formatFixed, html, releaseReport } from '@knowtrace/report';
import { showProgress } from '../progress.js';
import type { DemoFlow } from './flow.js';

export const releaseFlow: DemoFlow = {
  command: 'release answers.csv --out release',
  async run({ log, seed, threads }) {
    const options = { seed, threads, onProgress: showProgress };
    const latent = await prepareRelease(log, { ...options, model: 'best-lr' });
    // Only its verdict is shown, so the quickest model will do.
    const { audit } = await prepareRelease(log, {
      ...options,
      generator: 'jitter',
      model: 'item-mean',
    });

    const report = await releaseReport(latent, 'The simulated cohort');
    const [contents, ...findings] = report.sections;
    return {
      ...report,
      headline: `Synthetic learners from the generator "latent" were audited. ${latent.summary}`,
      details: [
        ...(report.details ?? []),
        html`For contrast, the noisy copies of <code>jitter</code> let that observer score
${formatFixed(audit.privacy.membershipAuc, 2)}. ${audit.summary}`,
      ],
      sections: [...findings, contents],
    };
  },
};
