import { clamp } from '@knowtrace/core';
import type { History, Setting } from './history.js';

/** One way to sort histories into classes, numbered from 0 up to `size`. */
export interface Factor {
  readonly name: string;
  readonly size: number;
  of(history: History): number;
}

const factor = (name: string, size: number, of: Factor['of']): Factor => ({ name, size, of });

const cross = (a: Factor, b: Factor) =>
  factor(`${a.name} and ${b.name}`, a.size * b.size, (h) => a.of(h) * b.size + b.of(h));

/** Classes of a number near 0, narrowest there; `width` is the number that lies half way out. */
const graded = (name: string, size: number, width: number, of: Factor['of']) =>
  factor(name, size, (history) => {
    const x = of(history);
    return Math.floor((size * (1 + x / (Math.abs(x) + width))) / 2);
  });

/** 0, 1, 2–3, 4–7 and so on. */
const doubling = (name: string, size: number, of: Factor['of']) =>
  factor(name, size, (history) => Math.min(32 - Math.clz32(of(history)), size - 1));

/** Four classes to each doubling of a number of answers. */
export const LENGTH_CLASSES = 80;
export const lengthClass = (answers: number) =>
  Math.min(Math.floor(4 * Math.log2(answers)), LENGTH_CLASSES - 1);

/** Every factor that a choice can depend on. None has cuts that come from the data. */
export function factorsOf({ syllabus, scales, measures }: Setting) {
  const { units } = syllabus;
  const scaleNumbers = new Map([...new Set(scales.steps)].map((steps, i) => [steps, i]));
  const scaleOfUnit = scales.steps.map((steps) => scaleNumbers.get(steps) ?? 0);

  const unit = factor('item', units.length, (h) => h.unit);
  const passed = factor('last result', 2, (h) => h.passes & 1);
  const streak = factor('streak', 6, (h) => Math.min(h.streak, 5));
  const group = factor('concepts', syllabus.groups, (h) => units[h.unit].group);
  const practice = doubling('practice', 8, (h) => h.skillAnswers);
  /** The first answer, a new concept, a new item of the same concepts, or a repeat of rising number. */
  const arrival = factor('arrival', 8, (h) => {
    if (h.previousUnit < 0) return 0;
    if (h.repeats > 0) return 2 + Math.min(h.repeats, 5);
    return units[h.unit].group === units[h.previousUnit].group ? 2 : 1;
  });
  const measureBand = (name: string, m: number) =>
    factor(name, measures[m].bands.count + 1, (h) => h.measureBands[m] + 1);
  const byUnit = (name: string, width: number, of: Factor['of']) =>
    cross(unit, graded(name, 3, width, of));

  return {
    overall: factor('nothing', 1, () => 0),
    scale: factor('scale', scaleNumbers.size, (h) => scaleOfUnit[h.unit]),
    group,
    unit,
    attempt: factor('attempt', 2 * units.length, (h) => h.attempt),
    level: graded('level', 21, 0.7, (h) => h.level),
    recent: graded('recent results', 13, 0.8, (h) => h.recent),
    lately: graded('form', 13, 0.3, (h) => h.lately),
    skillLevel: graded('level on the concepts', 17, 0.6, (h) => h.skillLevel),
    band: factor('grade', scales.bands.count, (h) => h.band + 1),
    position: factor('position', LENGTH_CLASSES, (h) => lengthClass(Math.max(h.answers, 1))),
    arrival,
    run: cross(
      arrival,
      factor('last passes', 8, (h) => h.passes & 7),
    ),
    visit: cross(
      factor('repeats', 12, (h) => Math.min(h.repeats, 11)),
      streak,
    ),
    practice,
    groupPractice: cross(group, practice),
    return: factor('return', 4, (h) => (h.returned ? 2 : 0) + Number(h.hasPassed(h.unit))),
    unitResult: cross(unit, passed),
    unitStreak: cross(unit, streak),
    unitLevel: byUnit('level', 0.6, (h) => h.level),
    unitLast: byUnit('last surprise', 1, (h) => h.surprises[0]),
    unitSecondLast: byUnit('surprise before', 1, (h) => h.surprises[1]),
    measureBand,
    habit: (m: number) =>
      factor('habit', 17, (h) => clamp(Math.floor(16 * h.habits[m]) + 1, 0, 16)),
  };
}
