import type { CourseStep, RankedLearner } from '@knowtrace/graph-kt';
import type { Advice } from '@knowtrace/recommend';
import { COLORS } from '../parts/chart.js';
import { formatPercent } from '../parts/format.js';
import { type Html, html } from '../parts/html.js';
import { table } from '../parts/table.js';

const [WIDTH, HEIGHT, MARGIN] = [200, 48, 3];

/** Grades as bars and the risk as a line, both from 0 to 100%. It is drawn by hand, as a list has hundreds. */
function courseChart(course: readonly CourseStep[]): Html {
  const slot = WIDTH / course.length;
  const x = (step: number) => Number((step * slot).toFixed(1));
  const y = (share: number) => Math.round(HEIGHT - MARGIN - share * (HEIGHT - 2 * MARGIN));
  const bars = course.map(
    ({ step, grade, answers }) =>
      grade !== null &&
      html`<rect x="${x(step - 0.85)}" width="${x(0.7)}" y="${y(grade)}" height="${HEIGHT - y(grade)}" fill="${COLORS.faint}"><title>Step ${step}: ${formatPercent(grade)} on ${answers}</title></rect>`,
  );
  const points = course.flatMap(({ step, risk }) =>
    risk === null ? [] : [[x(step - 0.5), y(risk)]],
  );
  const [endX, endY] = points[points.length - 1];
  const risks = course.map(({ risk }) => formatPercent(risk)).join(', ');
  return html`<svg width="${WIDTH}" height="${HEIGHT}" role="img" aria-label="Risk by step: ${risks}" style="display:block;background:var(--wash)">${bars}<polyline points="${points.join(' ')}" fill="none" stroke="${COLORS.bad}" stroke-width="2"/><circle cx="${endX}" cy="${endY}" r="3" fill="${COLORS.bad}"/></svg>`;
}

export function rankedList(learners: readonly RankedLearner[]): Html {
  return table({
    head: ['#', 'Learner', 'Risk', 'Course over the steps', 'Reasons'],
    textColumns: [1, 3, 4],
    rows: learners.map(({ learner, risk, flagged, reasons, course }, place) => [
      place + 1,
      html`<span style="white-space:nowrap">${learner}</span>`,
      flagged
        ? { content: html`${formatPercent(risk)}<small>flagged</small>`, tone: 'bad' }
        : formatPercent(risk),
      courseChart(course),
      reasons.length === 0
        ? { content: 'Nothing stands out', tone: 'muted' }
        : reasons.map(({ text, points }) => html`<div>${text}&nbsp;<b>+${points}</b></div>`),
    ]),
    caption:
      'In a course, each bar is the mean grade in a step, a gap is a step without answers, and the line is the risk as it stood then. The number after a reason is how many points the risk falls when that part of the record is made typical.',
  });
}

export function adviceTable(advice: readonly Advice[]): Html {
  return table({
    head: ['Learner', 'Exercise', 'Reason'],
    textColumns: [0, 1, 2],
    rows: advice.flatMap(({ learner, recommendations }) =>
      recommendations.map(({ title, item, concept, reason }, i) => [
        i === 0 && learner,
        title ?? (item || concept),
        reason,
      ]),
    ),
  });
}
