import type { AtRisk, HeatMap } from '@knowtrace/tracker';
import { button, counted, h, meter, percent, withShare } from './dom.js';

type Open = (learner: string) => void;

function figure(value: string, label: string, className = ''): HTMLElement {
  return h('p', { class: `figure ${className}` }, h('strong', {}, value), label);
}

export function summary({ ranked, flagged, histogram, notes, computed_at }: AtRisk): Node[] {
  const tallest = Math.max(1, ...histogram);
  const labels = histogram.map(
    (count, tenth) => `${10 * tenth}–${10 * tenth + 10}%: ${counted(count, 'learner')}`,
  );
  const bars = histogram.map((count, tenth) =>
    withShare(h('span', { title: labels[tenth] }), count / tallest),
  );
  const time = new Date(computed_at).toLocaleTimeString([], { timeStyle: 'short' });
  return [
    figure(ranked.toLocaleString('en'), 'learners on this concept'),
    figure(flagged.toLocaleString('en'), `flagged (${percent(flagged / (ranked || 1))})`, 'alert'),
    h(
      'div',
      { class: 'spread' },
      h(
        'div',
        { class: 'bars', role: 'img', 'aria-label': `Learners by risk. ${labels.join(', ')}` },
        ...bars,
      ),
      h('p', { class: 'muted' }, h('span', {}, 'low risk'), h('span', {}, 'high risk')),
    ),
    h('p', { class: 'muted notes' }, [...notes, `Ranked at ${time}.`].join(' ')),
  ];
}

export function atRiskList({ learners }: AtRisk, open: Open): Node {
  const rows = learners.map(({ rank, learner, risk, flagged, reasons }) =>
    h(
      'li',
      { value: rank },
      h('span', { class: 'rank', 'aria-hidden': 'true' }, String(rank)),
      h(
        'span',
        { class: 'who' },
        button(learner, 'link', () => open(learner)),
        flagged && h('span', { class: 'flag' }, 'flagged'),
      ),
      meter(risk, flagged ? 'alert' : ''),
      h('span', { class: 'muted reasons' }, reasons.join('\n')),
    ),
  );
  return h('ol', { class: 'standings' }, ...rows);
}

/** Seven steps, from orange for weak to blue for strong, which colour-blind readers can tell apart. */
const LEVELS = 7;
const levelOf = (mastery: number) => `level-${Math.min(LEVELS - 1, Math.floor(LEVELS * mastery))}`;

function cell({ mastery, answers }: HeatMap['learners'][number]['cells'][number]): HTMLElement {
  if (answers === 0) return h('td', { class: 'unmet', title: 'No answers yet' }, '–');
  return h('td', { class: levelOf(mastery), title: counted(answers, 'answer') }, percent(mastery));
}

export function heatMap({ concepts, learners }: HeatMap, chosen: string, open: Open): Node {
  const heads = concepts.map((concept) =>
    h('th', { scope: 'col', title: concept, 'aria-current': String(concept === chosen) }, concept),
  );
  const rows = learners.map(({ learner, cells }) => {
    const name = button(learner, 'link', () => open(learner));
    return h('tr', {}, h('th', { scope: 'row', title: learner }, name), ...cells.map(cell));
  });
  const head = h('thead', {}, h('tr', {}, h('th', { scope: 'col' }, 'Learner'), ...heads));
  const swatches = Array.from({ length: LEVELS }, (_, level) =>
    h('i', { class: `level-${level}` }),
  );
  const scroller = { class: 'scroller', tabindex: 0, role: 'group', 'aria-label': 'Heat map' };
  return h(
    'div',
    {},
    h('div', scroller, h('table', {}, head, h('tbody', {}, ...rows))),
    h('p', { class: 'muted legend' }, 'weak', ...swatches, 'strong', h('span', {}, '– no answers')),
  );
}
