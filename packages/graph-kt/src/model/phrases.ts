import type { Topic } from '../features/names.js';
import type { Window } from '../window/window.js';

/** A learner's value of a topic's first feature, and a typical learner's. */
export interface Evidence {
  readonly value: number;
  readonly typical: number;
}

type Format = (value: number, window: Window) => string;

const HOUR_MS = 3_600_000;

const percent = (share: number) => `${Math.round(100 * share)}%`;
const amount = (value: number) => String(Number(value.toFixed(Math.abs(value) < 10 ? 1 : 0)));
const counted = (value: number, unit: string) =>
  `${amount(value)} ${unit}${amount(value) === '1' ? '' : 's'}`;

/** A share of the window, in the unit of the user's times. */
const lapse: Format = (share, { span = 0, timeKind }) => {
  const length = share * span;
  if (timeKind !== 'date') return counted(length, 'time unit');
  return span < 72 * HOUR_MS
    ? counted(length / HOUR_MS, 'hour')
    : counted(length / HOUR_MS / 24, 'day');
};
const delay: Format = (hundredths, window) =>
  `${lapse(Math.abs(hundredths) / 100, window)} ${hundredths < 0 ? 'before' : 'after'} peers`;
const level: Format = (value) => value.toFixed(2);

/** For each topic: its words below and above the typical value, and how a value is written. */
const PHRASES: Record<Topic, readonly [below: string, above: string, Format]> = {
  grades: ['Low grades', 'Grades that are falling or uneven', percent],
  practice: ['Little practice', 'Much practice needed', (count) => counted(count, 'answer')],
  absence: [
    'Works with long gaps',
    'Has gone quiet',
    (idle, w) => `${lapse(idle, w)} since the last answer`,
  ],
  missed: [
    'Differs from classmates in the work done',
    'Has not done work that classmates have',
    (share) => `${percent(share)} missing`,
  ],
  lateness: ['Answers early', 'Answers late', delay],
  elsewhere: ['Low grades on other concepts', 'Does better on other concepts', percent],
  neighbours: [
    'Works beside learners who struggle',
    'Works beside learners who are further on',
    (grade) => `${percent(grade)} is their mean grade`,
  ],
  duration: ['Answers quickly', 'Answers slowly', (seconds) => `${amount(seconds)} s an answer`],
  hints: ['Seldom asks for hints', 'Leans on hints', (hints) => `${amount(hints)} an answer`],
  attempts: [
    'Seldom tries again',
    'Needs several attempts',
    (tries) => `${amount(tries)} an answer`,
  ],
  frustration: ['Shows little frustration', 'Seems frustrated', level],
  boredom: ['Shows little boredom', 'Seems bored', level],
  confusion: ['Shows little confusion', 'Seems confused', level],
  concentration: ['Finds it hard to concentrate', 'Concentrates hard', level],
};

/** A reason in a tutor's words, with the figures behind it. */
export function phrase(topic: Topic, { value, typical }: Evidence, window: Window): string {
  const [below, above, format] = PHRASES[topic];
  const [own, usual] = [format(value, window).split(' '), format(typical, window).split(' ')];
  // The words that both end in are said once.
  const shared = usual.findLastIndex((word, i) => word !== own[i] || /\d/.test(word)) + 1;
  const words = value < typical ? below : above;
  // Lateness is measured from the typical learner already.
  if (topic === 'lateness') return `${words}: ${own.join(' ')}`;
  return `${words}: ${own.join(' ')}, typically ${usual.slice(0, shared).join(' ')}`;
}
