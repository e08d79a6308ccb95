import { InputError, sum } from '@knowtrace/core';
import type { Observed } from './observe.js';
import { onConcept } from './window.js';

/** By learner: true for one who needs help. */
export type Labels = ReadonlyMap<string, boolean>;

const FEWEST_LEARNERS = 20;
const FEWEST_OF_A_KIND = 4;

/** For each observed learner: 1, 0, or NaN for one without a label. */
export function givenLabels({ learners, window }: Observed, labels: Labels): Float64Array {
  const values = Float64Array.from(learners, (name) => Number(labels.get(name)));
  if (values.every(Number.isNaN)) {
    const [example = ''] = labels.keys();
    throw new InputError(
      `The labels match no learner who worked on "${window.concept}" in the window. They name learners like "${example}", and the data like "${learners[0]}".`,
    );
  }
  return checked(values, 'Label more learners, or widen the window.');
}

/** 1 where the mean grade on the concept after the window is below the pass mark; NaN without such answers. */
export function derivedLabels(observed: Observed, passMark: number): Float64Array {
  const { log, window, source, rows, offsets } = observed;
  const relevant = onConcept(log, window.concept);
  const values = Float64Array.from(source, (learner, l) => {
    let [total, count] = [0, 0];
    for (let row = rows[offsets[l + 1] - 1] + 1; row < log.offsets[learner + 1]; row++) {
      // An answer without a time is not known to come after a window of time.
      if (!relevant(row) || (window.span && Number.isNaN(log.time?.[row]))) continue;
      total += log.grade[row];
      count++;
    }
    return count > 0 ? Number(total / count < passMark - 1e-9) : Number.NaN;
  });
  return checked(
    values,
    'A label comes from answers after the window: end it sooner with --until or --first, change --pass-mark, or give --labels.',
  );
}

function checked(values: Float64Array, remedy: string): Float64Array {
  const known = values.filter((value) => !Number.isNaN(value));
  const needy = sum(known);
  if (known.length < FEWEST_LEARNERS) {
    throw new InputError(
      `Too few learners: ${known.length} have a label, and training needs ${FEWEST_LEARNERS}. ${remedy}`,
    );
  }
  const rarer = Math.min(needy, known.length - needy);
  if (rarer < FEWEST_OF_A_KIND) {
    throw new InputError(
      `The labels have ${rarer > 0 ? 'almost ' : ''}only one class: ${needy} of ${known.length} learners need help, and training needs ${FEWEST_OF_A_KIND} of each kind. ${remedy}`,
    );
  }
  return values;
}
