import { InputError, type Log, type OnProgress, type Random } from '@knowtrace/core';
import { lengthsOf } from '../lengths.js';
import { DEFAULT_MIN_LEARNERS, safeBar, selectUnitsSafely } from './bar.js';
import { calibrate } from './calibrate.js';
import { exactCensus } from './census.js';
import type { Choice } from './choices/choice.js';
import { fullChoices } from './choices/choices.js';
import { fitChoice } from './choices/fit-choice.js';
import { observe } from './choices/observe.js';
import { fitClock } from './clock.js';
import { fitTraits } from './grades/fit-traits.js';
import { fitNorms } from './grades/norms.js';
import { fitScales } from './grades/scales.js';
import { fitBehaviour } from './measures.js';
import { type LatentModel, layoutOf, type Yardstick } from './model.js';
import { countMoves } from './paths/count-moves.js';
import { fitDetailedMoves } from './paths/detailed-moves.js';
import { withNearby } from './paths/nearby.js';
import { countReturns, Returns } from './paths/returns.js';
import { isChosen, keepRows, type Trails } from './trails.js';
import { selectUnits } from './units.js';

export const FITTING = 'Learning from the data';
/** Beyond this many answers, and this many for each unit, more add nothing to the choices. */
const ENOUGH_ANSWERS = 1_000_000;
const ENOUGH_PER_UNIT = 40;
const ENOUGH_FOR_A_MEASURE = 100_000;
const SWEEPS = 10;

/**
 * Learns the model from exact counts, using only what enough learners share: `bar` of them, or
 * without it a number that suits the data.
 */
export function fitLatent(
  log: Log,
  bar: number | undefined,
  random: Random,
  onProgress?: OnProgress,
): LatentModel {
  const report = (done: number, detail: string) =>
    onProgress?.({ label: FITTING, done, total: 4, detail });
  report(0, 'items and paths');
  const minLearners = bar ?? DEFAULT_MIN_LEARNERS;
  const census = exactCensus(minLearners);
  const { syllabus, trails: all } = bar ? selectUnits(log, census) : selectUnitsSafely(log);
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
  const ofMoves = exactCensus(bar ?? safeBar(all.offsets, countMoves(all, syllabus)));
  const moves = withNearby(fitDetailedMoves(all, syllabus, ofMoves), trails, syllabus, minLearners);
  report(1, 'traits');
  const yardstickOf = (learners: Trails): Yardstick => {
    const norms = fitNorms(learners, syllabus, scales.bands, census);
    return { norms, traits: fitTraits(learners, syllabus, norms, random) };
  };
  const setting = { syllabus, scales, moves, yardstick: yardstickOf(trails), clock, measures };
  const model: LatentModel = {
    layout: layoutOf(log),
    ...setting,
    returns: new Returns(countReturns(trails, census)),
    choices: fullChoices(setting),
    longest: lengthsOf(all).sort().at(-minLearners) ?? 1,
    realAnswers: log.grade.length,
  };

  const limitOf = (choice: Choice) =>
    model.choices.measures.includes(choice) ? ENOUGH_FOR_A_MEASURE : enough;
  // A yardstick made from a learner forecasts that learner far too well, so each half of the real
  // learners is replayed against the other half's.
  const yardsticks = [0, 1].map((half) =>
    yardstickOf(keepRows(trails, (_row, l) => l % 2 !== half)),
  );
  report(2, 'choices');
  for (const seen of observe(model, trails, { limitOf, yardstickOf: (l) => yardsticks[l % 2] })) {
    fitChoice(seen, seen.tabulate(), SWEEPS);
  }
  report(3, 'trials');
  calibrate(model, all, trails, random);
  return model;
}
