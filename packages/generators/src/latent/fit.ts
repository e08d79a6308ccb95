import { clamp, InputError, type Log, type Random } from '@knowtrace/core';
import { lengthsOf } from '../lengths.js';
import { DEFAULT_MIN_LEARNERS, safeBar, selectUnitsSafely } from './bar.js';
import { exactCensus } from './census.js';
import type { Choice } from './choice.js';
import { fullChoices } from './choices.js';
import { fitClock } from './clock.js';
import { countMoves } from './count-moves.js';
import { fitDetailedMoves } from './detailed-moves.js';
import { correctDrift, residualsOf } from './drift.js';
import { fitChoice } from './fit-choice.js';
import { fitTraits } from './fit-traits.js';
import { adjustLengths, countLengths } from './lengths.js';
import { fitBehaviour } from './measures.js';
import { type LatentModel, layoutOf, withoutBehaviour, type Yardstick } from './model.js';
import { withNearby } from './nearby.js';
import { fitNorms } from './norms.js';
import { isChosen, observe } from './observe.js';
import { countReturns, Returns } from './returns.js';
import { fitScales } from './scales.js';
import { keepRows, selectUnits, type Trails } from './units.js';
import { trial } from './walk.js';

/** Beyond this many answers, and this many for each unit, more add nothing to the choices. */
const ENOUGH_ANSWERS = 1_000_000;
const ENOUGH_PER_UNIT = 40;
const ENOUGH_FOR_A_MEASURE = 100_000;
const SWEEPS = 10;
const TRIALS = 5;
const TRIAL_ANSWERS = [10_000, 80_000] as const;

/**
 * Learns the model from exact counts, using only what enough learners share: `bar` of them, or
 * without it a number that suits the data.
 */
export function fitLatent(log: Log, bar: number | undefined, random: Random): LatentModel {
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
  for (const seen of observe(model, trails, { limitOf, yardstickOf: (l) => yardsticks[l % 2] })) {
    fitChoice(seen, seen.tabulate(), SWEEPS);
  }
  const lengths = countLengths(all, census);
  const real = residualsOf(model, trails);
  for (let i = 0; i < TRIALS; i++) {
    const drawn = trial(
      withoutBehaviour(model),
      clamp(trails.grade.length, ...TRIAL_ANSWERS),
      random,
    );
    model.returns.adjust(countReturns(drawn, census));
    adjustLengths(model, lengths, countLengths(drawn, census));
    // The steps shrink, so that the luck of the trials averages out.
    correctDrift(model, (real.mean - residualsOf(model, drawn).mean) / (i + 2), real.variance);
  }
  return model;
}
