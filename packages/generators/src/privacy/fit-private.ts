import { InputError, type Log, type OnProgress, type Random } from '@knowtrace/core';
import { type Census, type Counts, eachRow, exactCensus } from '../latent/census.js';
import { leanChoices } from '../latent/choices/choices.js';
import { fitChoice } from '../latent/choices/fit-choice.js';
import type { Observations } from '../latent/choices/observations.js';
import { observe } from '../latent/choices/observe.js';
import { FITTING } from '../latent/fit.js';
import { fitNorms } from '../latent/grades/norms.js';
import { type LatentModel, layoutOf } from '../latent/model.js';
import { fitMoves } from '../latent/paths/moves.js';
import { countReturns, Returns } from '../latent/paths/returns.js';
import { selectUnits } from '../latent/units.js';
import { trial } from '../latent/walk.js';
import { Budget, type Privacy, type Spending } from './budget.js';
import { adjustStopping, countEndings, longestLength, startStopping } from './endings.js';
import { planFor } from './plan.js';
import { PrivateCensus } from './private-census.js';
import { privateScales, publicClock, publicMeasure } from './public-scales.js';

const TRIALS = 10;
const TRIAL_ANSWERS = 60_000;
const SWEEPS = 3;

/** How often each outcome was chosen in each class of one factor. */
function countOutcomes(seen: Observations, f: number, census: Census): Counts {
  const { name, factors, weights } = seen.choice;
  const count = eachRow((i) => seen.cellOf(f, i));
  return census.table(`${name} by ${factors[f].name}`, seen.offsets, weights[f].length, count);
}

/** A model that is not yet fitted, and the noisy counts to fit it to. Real data is read only here. */
function countPrivately(log: Log, budget: Budget) {
  const layout = layoutOf(log);
  const census = new PrivateCensus(log.offsets, budget);
  const { syllabus, trails } = selectUnits(log, census);
  if (syllabus.units.length === 0) {
    throw new InputError(
      'No item or concept is shared by enough learners to stand out from the noise. Differential privacy needs more learners, or a higher epsilon.',
    );
  }
  const scales = privateScales(trails, syllabus, census);
  const norms = fitNorms(trails, syllabus, scales.bands, census);
  const clock = layout.timeKind && publicClock(layout.timeKind);
  const measures = [...(clock ? [clock] : []), ...layout.behaviour.map(publicMeasure)];
  const moves = fitMoves(trails, syllabus, census);
  const setting = { syllabus, scales, moves, yardstick: { norms }, clock, measures };
  const endings = countEndings(trails, syllabus, census);
  const model: LatentModel = {
    layout,
    ...setting,
    returns: new Returns(countReturns(trails, census)),
    choices: leanChoices(setting),
    longest: longestLength(endings, Math.ceil(2 * census.longest)),
    realAnswers: Math.round(census.answers),
  };
  const targets = new Map(
    observe(model, trails)
      .filter(({ choice }) => choice !== model.choices.stop)
      .map((seen) => [
        seen.choice,
        seen.choice.factors.map(({ name }, f) =>
          name === 'attempt' ? norms.counts : countOutcomes(seen, f, census),
        ),
      ]),
  );
  return { model, targets, endings };
}

/**
 * Learns the model with learner-level differential privacy. Fitting needs the occasions on which
 * choices are made as well as their counts; those come from trial learners, and so cost nothing.
 * `random` draws only the trial learners, never the noise.
 */
export function fitPrivately(
  log: Log,
  privacy: Privacy,
  random: Random,
  onProgress?: OnProgress,
): { model: LatentModel; spent: readonly Spending[] } {
  onProgress?.({ label: FITTING, done: 0, total: TRIALS + 1 });
  const budget = new Budget(privacy, planFor(layoutOf(log)));
  const { model, targets, endings } = countPrivately(log, budget);
  const { syllabus, longest } = model;
  const exact = exactCensus(1);
  const answers = TRIAL_ANSWERS + Math.min(20 * (syllabus.units.length + longest), 200_000);
  startStopping(model, endings);
  for (let i = 0; i < TRIALS; i++) {
    onProgress?.({ label: FITTING, done: i + 1, total: TRIALS + 1 });
    const trails = trial(model, answers, random);
    for (const seen of observe(model, trails)) {
      const counts = targets.get(seen.choice);
      if (counts) fitChoice(seen, counts, SWEEPS);
    }
    // The first trial's paths come from a choice to repeat that is still a coin toss.
    if (i === 0) continue;
    adjustStopping(model, endings, countEndings(trails, syllabus, exact));
    model.returns.adjust(countReturns(trails, exact));
  }
  return { model, spent: budget.spent };
}
