import { InputError, type Log, type Random } from '@knowtrace/core';
import { lengthsOf } from '../lengths.js';
import { exactCensus } from './census.js';
import { Choice, type Choices } from './choice.js';
import { factorsOf } from './factors.js';
import { countOutcomes, fitChoice } from './fit-choice.js';
import type { Setting } from './history.js';
import { fitBehaviour, fitClock } from './measures.js';
import { type LatentModel, layoutOf } from './model.js';
import { fitMoves } from './moves.js';
import { fitNorms } from './norms.js';
import { isChosen, observe } from './observe.js';
import { countReturns, Returns } from './returns.js';
import { fitScales } from './scales.js';
import { keepRows, selectUnits } from './units.js';
import { trial } from './walk.js';

/** Beyond this many answers, and this many for each unit, more add nothing to the choices. */
const ENOUGH_ANSWERS = 1_000_000;
const ENOUGH_PER_UNIT = 40;
const ENOUGH_FOR_A_MEASURE = 100_000;
const SWEEPS = 10;
const RETURN_TRIALS = 5;
const TRIAL_ANSWERS = 50_000;

function choicesOf(setting: Setting): Choices {
  const f = factorsOf(setting);
  const timed = setting.measures[0]?.name === 'time';
  const measures = setting.measures.map(({ name, bands }, m) => {
    const own = [f.overall, f.arrival, f.unit, f.level, f.habit(m), f.measureBand('last', m)];
    if (name !== 'time') own.push(f.band, f.recent);
    if (m > 0) own.push(f.measureBand('the measure before', m - 1));
    return new Choice(name, bands.count, own);
  });
  const grade = new Choice('grade', setting.scales.bands.count - 1, [
    ...[f.overall, f.scale, f.group, f.attempt, f.level, f.recent, f.skillLevel, f.lately],
    ...[f.run, f.band, f.position, f.practice, f.return, f.groupPractice],
    ...[f.unitLevel, f.unitLast, f.unitSecondLast],
    ...(timed ? [f.measureBand('time', 0)] : []),
  ]);
  return {
    measures,
    grade,
    stop: new Choice('stop', 2, [
      f.overall,
      f.position,
      f.unit,
      f.visit,
      f.level,
      f.recent,
      f.band,
    ]),
    repeat: new Choice('repeat', 2, [
      f.overall,
      f.visit,
      f.unitResult,
      f.unitStreak,
      f.return,
      f.lately,
    ]),
  };
}

/** Learns the model from exact counts, using only what at least `minLearners` learners share. */
export function fitLatent(log: Log, minLearners: number, random: Random): LatentModel {
  const census = exactCensus(minLearners);
  const { syllabus, trails: all } = selectUnits(log, census);
  if (syllabus.units.length === 0) {
    throw new InputError(
      `No item or concept is shared by ${minLearners} learners, so any synthetic learner would describe a real one. Give data with more learners.`,
    );
  }
  const enough = Math.max(ENOUGH_ANSWERS, ENOUGH_PER_UNIT * syllabus.units.length);
  const share = Math.max(enough / all.grade.length, 1000 / log.learners.length);
  const trails = keepRows(all, (_row, learner) => isChosen(learner, share));

  const scales = fitScales(trails, syllabus, minLearners);
  const clock = fitClock(trails, syllabus, log.timeKind === 'date', minLearners);
  const measures = [...(clock ? [clock] : []), ...fitBehaviour(trails, minLearners)];
  const norms = fitNorms(trails, syllabus, scales.bands, census);
  const setting = { syllabus, scales, norms, measures };
  const model: LatentModel = {
    layout: layoutOf(log),
    setting,
    clock,
    measures,
    moves: fitMoves(all, syllabus, census, true),
    returns: new Returns(countReturns(trails, census)),
    choices: choicesOf(setting),
    longest: lengthsOf(all).sort().at(-minLearners) ?? 1,
    realAnswers: log.grade.length,
  };

  const limitOf = (choice: Choice) =>
    model.choices.measures.includes(choice) ? ENOUGH_FOR_A_MEASURE : enough;
  for (const seen of observe(model, trails, limitOf)) {
    const targets = seen.choice.factors.map((_, f) => countOutcomes(seen, f, census));
    fitChoice(seen, targets, SWEEPS);
  }
  for (let i = 0; i < RETURN_TRIALS && model.returns.happen; i++) {
    const answers = Math.min(TRIAL_ANSWERS, 5 * log.grade.length);
    model.returns.adjust(countReturns(trial(model, answers, random), census));
  }
  return model;
}
