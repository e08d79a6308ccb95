import type { Setting } from '../model.js';
import { LENGTH_CLASSES, lengthClass } from '../paths/stopping.js';
import { counted, cross, graded, type Reading } from './factor.js';
import type { History } from './history.js';

/** 0, 1, 2–3, 4–7 and so on. */
const doubling = (count: number) => 32 - Math.clz32(count);

function skillLevel({ formBySkill }: History): number {
  let total = 0;
  for (const form of formBySkill) total += form.level;
  return total / formBySkill.length;
}

/** Every factor that a choice can depend on. None has cuts that come from the data. */
export function factorsOf({ syllabus, scales, moves, clock, measures }: Setting) {
  const { units } = syllabus;
  const scaleNumbers = new Map([...new Set(scales.steps)].map((steps, i) => [steps, i]));
  const scaleOfUnit = scales.steps.map((steps) => scaleNumbers.get(steps) ?? 0);

  const unit = counted('item', units.length, (h) => h.unit);
  const scale = counted('scale', scaleNumbers.size, (h) => scaleOfUnit[h.unit]);
  const expected = (size: number) =>
    counted('expected grade', size, (h) => Math.max(Math.floor(size * h.expected), 0));
  const group = counted('concepts', syllabus.groups, (h) => units[h.unit].group);
  const repeats = counted('repeats', 7, (h) => h.repeats);
  const streak = counted('streak', 6, (h) => h.streak);
  const stretchStreak = counted('streak', 6, (h) => h.stretchStreak);
  const practice = counted('practice', 8, (h) => doubling(h.formBySkill[0].answers));
  const lastPasses = counted('last passes', 8, (h) => h.passes & 7);
  const returned = counted('return', 3, (h) =>
    h.returned ? 1 + Number(h.results.get(h.unit)) : 0,
  );
  /** The first answer, other concepts, the same concepts, or a repeat of rising number. */
  const arrival = counted('arrival', 8, (h) => {
    if (h.repeats > 0) return 2 + h.repeats;
    return h.cameFrom < 0 ? 0 : 1 + Number(h.stretch > 0);
  });
  /** The results of this visit's last two answers, of which there may be one or none. */
  const visitResults = counted('results', 7, ({ repeats, passes }) =>
    repeats < 2 ? repeats + (passes & repeats) : 3 + (passes & 3),
  );
  const alike = (h: History) => h.formByAttempt[h.attempt & 1];
  const unlike = (h: History) => h.formByAttempt[1 - (h.attempt & 1)];
  const byRepeats = (name: string, size: number, width: number, of: Reading) =>
    cross(repeats, graded(name, size, width, of));

  return {
    overall: counted('nothing', 1, () => 0),
    // What is asked
    scale,
    group,
    unit,
    attempt: counted('attempt', 2 * units.length, (h) => h.attempt),
    unitResult: counted('item and result', 2 * units.length, (h) => 2 * h.unit + (h.passes & 1)),
    unitRepeats: cross(unit, repeats),
    unitResults: cross(unit, visitResults),
    unitStreak: cross(unit, streak),
    unitReturn: cross(unit, returned),
    groupRepeats: cross(group, repeats),
    groupPractice: cross(group, practice),
    groupStreak: cross(group, stretchStreak),
    // The way there
    position: counted('position', LENGTH_CLASSES, (h) => lengthClass(Math.max(h.form.answers, 1))),
    firstUnit: counted('first item', units.length, (h) => h.firstUnit),
    move: counted('move', 2 * moves.count + 2, (h) => 2 * (h.move + 1) + (h.attempt & 1)),
    arrival,
    returned,
    practice,
    run: cross(arrival, lastPasses),
    visit: cross(
      counted('repeats', 12, (h) => h.repeats),
      streak,
    ),
    visits: cross(
      repeats,
      counted('repeats before', 7, (h) => h.previousRepeats),
    ),
    stretch: cross(
      counted('stretch', 12, (h) => h.stretch),
      stretchStreak,
    ),
    // How the learner is doing
    band: counted('grade', scales.bands.count, (h) => h.band + 1),
    forecast: graded('forecast', 25, 0.7, (h) => h.forecast),
    expected: expected(25),
    scaleExpected: cross(scale, expected(8)),
    unitForecast: cross(
      unit,
      graded('forecast', 3, 0.6, (h) => h.forecast),
    ),
    groupForecast: cross(
      group,
      graded('forecast', 9, 0.6, (h) => h.forecast),
    ),
    level: graded('level', 21, 0.7, (h) => h.form.level),
    recent: graded('recent results', 13, 0.8, (h) => h.form.recent),
    lately: graded('form', 13, 0.3, (h) => h.form.lately),
    kindLevel: graded('level on like items', 17, 0.6, (h) => h.kindForm.level),
    skillLevel: graded('level on the concepts', 17, 0.6, skillLevel),
    skillRecent: byRepeats(
      'recent results on the concept',
      11,
      0.5,
      (h) => h.formBySkill[0].recent,
    ),
    recentAlike: byRepeats('recent like attempts', 11, 0.6, (h) => alike(h).recent),
    latelyAlike: byRepeats('form on like attempts', 11, 0.3, (h) => alike(h).lately),
    levelAlike: byRepeats('level on like attempts', 11, 0.3, (h) => alike(h).level),
    latelyUnlike: byRepeats('form on other attempts', 7, 0.3, (h) => unlike(h).lately),
    earliest: counted(
      'earliest time',
      clock?.bands.count ?? 1,
      (h) => clock?.earliestBand(h.time, h.unit) ?? 0,
    ),
    measureBand: (m: number) =>
      counted(measures[m].name, measures[m].bands.count + 1, (h) => h.measureBands[m] + 1),
    habit: (m: number) =>
      counted('habit', 17, (h) => Math.max(Math.floor(16 * h.habits[m]) + 1, 0)),
  };
}
