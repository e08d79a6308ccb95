import type { Course } from '@knowtrace/tracker';
import { counted, percent, svg } from './dom.js';

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [210, 44, 12, 12, 28];

type Point = Course['points'][number];

function when({ time, answer }: Point): string {
  if (time === null) return `answer ${answer}`;
  return typeof time === 'string' ? time.slice(0, 10) : `time ${time}`;
}

/** Mastery as a line and grades as dots, with one step for each answer. */
export function courseChart({ points, answers }: Course, width: number): Node {
  const [first, last] = [points[0], points[points.length - 1]];
  const x = ({ answer }: Point) =>
    LEFT + (width - LEFT - RIGHT) * ((answer - first.answer) / (last.answer - first.answer || 1));
  const y = (share: number) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - share);
  const text = (across: number, down: number, anchor: string, words: string) =>
    svg('text', { x: across, y: down, 'text-anchor': anchor }, words);
  const grid = [0, 0.5, 1].flatMap((share) => [
    svg('line', { x1: LEFT, x2: width - RIGHT, y1: y(share), y2: y(share) }),
    text(LEFT - 6, y(share) + 4, 'end', percent(share)),
  ]);
  const dots = points.map((point) => {
    const said = `${when(point)}, ${point.item}: grade ${percent(point.grade)}, mastery ${percent(point.mastery)}`;
    const radius = points.length > 50 ? 2.5 : 4.5;
    return svg('circle', { cx: x(point), cy: y(point.grade), r: radius }, svg('title', {}, said));
  });
  const label = `Mastery went from ${percent(first.mastery)} to ${percent(last.mastery)} over ${counted(answers, 'answer')}`;
  return svg(
    'svg',
    { viewBox: `0 0 ${width} ${HEIGHT}`, role: 'img', 'aria-label': label },
    ...grid,
    text(LEFT, HEIGHT - 6, 'start', when(first)),
    last !== first && text(width - RIGHT, HEIGHT - 6, 'end', when(last)),
    svg('polyline', { points: points.map((point) => `${x(point)},${y(point.mastery)}`).join(' ') }),
    ...dots,
  );
}
