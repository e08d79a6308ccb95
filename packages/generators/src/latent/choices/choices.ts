import type { Setting } from '../model.js';
import { Choice, type Choices } from './choice.js';
import { factorsOf } from './factors.js';

/** What each choice depends on. A factor that tells nothing in some data is left flat by the fit. */
export function fullChoices(setting: Setting): Choices {
  const f = factorsOf(setting);
  const timing = setting.clock ? [f.measureBand(0), f.habit(0)] : [];
  const yesOrNo = (name: string, ...factors: Choice['factors']) =>
    new Choice(name, 2, [f.overall, ...factors]);
  return {
    measures: setting.measures.map(({ name, bands }, m) => {
      const factors = [f.overall, f.arrival, f.unit, f.level, f.habit(m), f.measureBand(m)];
      factors.push(...(name === 'time' ? [f.earliest, f.move, f.recent] : [f.band, f.recent]));
      if (m > 0) factors.push(f.measureBand(m - 1));
      return new Choice(name, bands.count, factors);
    }),
    grade: new Choice('grade', setting.scales.bands.count - 1, [
      // What items share comes first, which leaves an item's own weights little to learn by heart.
      ...[f.overall, f.scale, f.expected, f.scaleExpected],
      ...[f.group, f.attempt, f.forecast, f.level, f.recent, f.skillLevel],
      ...[f.run, f.band, f.position, f.practice, f.returned, f.visits, f.skillRecent],
      ...[f.recentAlike, f.latelyAlike, f.levelAlike, f.latelyUnlike],
      ...[f.groupPractice, f.groupRepeats, f.unitRepeats, f.unitResults, f.unitReturn],
      ...[f.groupForecast, f.unitForecast],
      ...[f.move, f.firstUnit, ...timing],
    ]),
    stop: yesOrNo(
      'stop',
      f.position,
      f.unit,
      f.visit,
      f.stretch,
      f.level,
      f.recent,
      f.band,
      ...timing,
    ),
    repeat: yesOrNo(
      'repeat',
      f.visit,
      f.unitResult,
      f.unitStreak,
      f.unitRepeats,
      f.returned,
      f.lately,
      f.move,
      f.visits,
    ),
    leave: yesOrNo('leave', f.stretch, f.group, f.groupStreak, f.unitResult, f.practice),
  };
}

/** Fewer factors, for when each costs a part of a privacy budget. */
export function leanChoices(setting: Setting): Choices {
  const f = factorsOf(setting);
  const grade = [f.overall, f.attempt, f.kindLevel, f.level, f.recent, f.skillLevel, f.run];
  return {
    measures: setting.measures.map(({ name, bands }, m) => {
      const factors = [f.overall, f.habit(m), name === 'time' ? f.arrival : f.band];
      return new Choice(name, bands.count, factors);
    }),
    grade: new Choice('grade', setting.scales.bands.count - 1, grade),
    stop: new Choice('stop', 2, [f.position, f.unit]),
    repeat: new Choice('repeat', 2, [f.overall, f.visit, f.unit]),
    leave: new Choice('leave', 2, [f.overall, f.stretch]),
  };
}
