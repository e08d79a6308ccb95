import type { GeneratorPrivacy, Study } from '@knowtrace/experiments';
import { formatFixed, formatList } from '../parts/format.js';
import { html } from '../parts/html.js';
import { type Cell, withInterval } from '../parts/table.js';

const VERDICTS = {
  'risk-found': { word: 'Risk found', tone: 'bad' },
  'no-leak-found': { word: 'No leak found', tone: 'good' },
  inconclusive: { word: 'Cannot tell', tone: 'muted' },
} as const;

export const PRIVACY_HEAD = ['Privacy', 'Membership AUC'];

/** The cells under `PRIVACY_HEAD`. Reused paths are never shown as safe, whatever the checks found. */
export function privacyCells({ privacy, generators }: Study, index: number): Cell[] {
  const { verdict, membershipAuc, membershipInterval } = privacy[index];
  const { reusesRealPaths } = generators[index];
  const { word, tone } = VERDICTS[verdict];
  return [
    {
      tone: reusesRealPaths ? 'bad' : tone,
      content: html`${word}${reusesRealPaths && html`<small>reuses real paths</small>`}`,
    },
    withInterval(membershipAuc, membershipInterval),
  ];
}

/** What the audit found in each generator's data, in sentences. */
export function privacyFindings({ privacy }: Study): string[] {
  const say = (verdict: GeneratorPrivacy['verdict'], sentence: (names: string) => string) => {
    const names = privacy
      .filter((each) => each.verdict === verdict)
      .map((each) => `${each.generator} (membership AUC ${formatFixed(each.membershipAuc, 2)})`);
    return names.length > 0 ? [sentence(formatList(names))] : [];
  };
  const doubts = new Set(
    privacy.flatMap(({ verdict, reasons }) => (verdict === 'inconclusive' ? reasons : [])),
  );
  return [
    ...say('risk-found', (names) => `The privacy checks found risk in ${names}.`),
    ...say('no-leak-found', (names) => `The privacy checks found no leak in ${names}.`),
    ...say('inconclusive', (names) =>
      [`The privacy checks cannot judge ${names}.`, ...doubts].join(' '),
    ),
  ];
}
