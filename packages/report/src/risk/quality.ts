import type { Assessment, Contender } from '@knowtrace/graph-kt';
import { formatCount, formatFixed } from '../parts/format.js';
import { type Content, html } from '../parts/html.js';
import { table } from '../parts/table.js';

const CONTENDERS: readonly (readonly [Contender, string])[] = [
  ['graph', 'Graph model'],
  ['noGraph', 'Same network, no graph'],
  ['logistic', 'Logistic regression'],
];

/** The held-out figures as rows of text, the heading first. */
export function riskFigures({ figures, top }: Assessment): string[][] {
  const rows = CONTENDERS.map(([contender, name]) => {
    const { auc, accuracy, f1, precisionAtTop, calibration } = figures[contender];
    return [
      name,
      ...[auc, accuracy, f1, precisionAtTop, calibration.ece].map((x) => formatFixed(x)),
    ];
  });
  return [
    ['Model', 'AUC', 'Accuracy', 'F1', `Precision, top ${top}`, 'Calibration error'],
    ...rows,
  ];
}

export function quality(assessment: Assessment): Content {
  const { heldOut, verdicts } = assessment;
  const [head, ...rows] = riskFigures(assessment);
  return [
    table({
      head,
      rows,
      caption: `On ${formatCount(heldOut)} learners, each scored by a model that had not seen their label.`,
    }),
    html`<ul>${verdicts.map((verdict) => html`<li>${verdict}</li>`)}</ul>`,
  ];
}
