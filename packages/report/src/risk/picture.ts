import type { LearnerGraph, RankedLearner } from '@knowtrace/graph-kt';
import { type Chart, COLORS, figure } from '../parts/chart.js';
import { formatCount } from '../parts/format.js';
import { type Content, html } from '../parts/html.js';
import { row } from '../parts/page.js';
import { HEIGHT, labelHeight, NUMBERED, type Sketch, sketch, WIDTH } from './sketch.js';

const PANELS = 4;

function sketchChart({ hubs, learners, edges }: Sketch): Chart {
  const axis = (field: string, domain: number[]) =>
    ({ field, type: 'quantitative', axis: null, scale: { domain, nice: false } }) as const;
  const labels = hubs.map((hub) => ({ ...hub, y: labelHeight(hub) }));
  return {
    width: WIDTH,
    height: HEIGHT,
    encoding: { x: axis('x', [0, WIDTH]), y: axis('y', [HEIGHT, 0]) },
    layer: [
      {
        data: { values: edges },
        mark: { type: 'rule', color: COLORS.faint, opacity: 0.7 },
        encoding: { x2: { field: 'x2' }, y2: { field: 'y2' } },
      },
      {
        data: { values: hubs },
        mark: { type: 'square', size: 170, color: COLORS.ink, opacity: 1 },
      },
      {
        data: { values: labels },
        mark: { type: 'text', fontSize: 12, fontWeight: 600, color: COLORS.ink, limit: 130 },
        encoding: { text: { field: 'label' } },
      },
      {
        data: { values: learners },
        mark: { type: 'circle', opacity: 1, stroke: 'white', strokeWidth: 1 },
        encoding: {
          size: { condition: { test: `datum.place <= ${NUMBERED}`, value: 320 }, value: 140 },
          color: {
            field: 'risk',
            type: 'quantitative',
            title: 'Risk',
            scale: {
              domain: [0, 0.5, 1],
              range: [COLORS.accent, '#b98a1f', COLORS.bad],
              interpolate: 'rgb',
            },
            legend: { format: '%', gradientLength: 140, gradientThickness: 8, titleOrient: 'left' },
          },
        },
      },
      {
        data: { values: learners.filter(({ place }) => place <= NUMBERED) },
        mark: { type: 'text', fontSize: 10, fontWeight: 700, color: 'white' },
        encoding: { text: { field: 'place' } },
      },
    ],
  };
}

/** The busiest steps' graphs, in the order of time. */
export async function graphPictures(
  graphs: Iterable<LearnerGraph>,
  ranked: readonly RankedLearner[],
): Promise<Content> {
  const busiest = Array.from(graphs, (graph, i) => sketch(graph, i + 1, ranked))
    .filter(({ learners }) => learners.length > 0)
    .sort((a, b) => b.active - a.active)
    .slice(0, PANELS)
    .sort((a, b) => a.step - b.step);
  const panels = busiest.map((one) =>
    figure(
      sketchChart(one),
      `Step ${one.step}: ${one.learners.length} of its ${formatCount(one.active)} active learners.`,
    ),
  );
  return [
    html`<p>The busiest steps. A square is a piece of work that links the learners around it, and only the most shared are drawn. Circles are learners, coloured by their present risk; the first ${NUMBERED} of the list carry their place.</p>`,
    row(await Promise.all(panels)),
  ];
}
