import { InputError } from '@knowtrace/core';
import { firstAnswerClass } from '../classes.js';
import type { ParameterTable, RateName, Rates } from '../rates.js';
import type { Settings } from '../settings.js';
import type { Slot } from './chain.js';

/** Where a rate may lie, and what shrinkage draws it to. A fixed rate has no room. */
export interface Limit {
  readonly low: number;
  readonly high: number;
  readonly centre: number;
}

/** With guess + slip below 1, a right answer speaks for mastery. With learn + forget below 1, that lasts. */
export const MOST_PER_PAIR = 0.99;
/** No answer is taken as proof, and no learner as unable to learn. */
const BOUNDED_MARGIN = 1e-3;
const UNBOUNDED_MARGIN = 1e-9;
/** A concept's own guess and slip stay under a half, or "mastered" would not mean what it says. */
const MOST_GUESS_OR_SLIP = 0.499;

/** The value that the user gave for a rate, if any. */
export function fixedRate(
  given: ParameterTable,
  settings: Settings,
  concept: string,
  { name, group }: Slot,
): number | undefined {
  const switchedOff = name === 'forget' && !settings.forgetting ? 0 : undefined;
  return given.get(concept, group, name) ?? settings[name] ?? switchedOff;
}

export function limitOf(
  { name, group }: Slot,
  fixed: number | undefined,
  centre: Rates,
  bounded: boolean,
): Limit {
  if (fixed !== undefined) return { low: fixed, high: fixed, centre: fixed };
  const margin = bounded ? BOUNDED_MARGIN : UNBOUNDED_MARGIN;
  // One item may well be so easy that most learners get it right without mastery.
  const halved = bounded && group === '' && (name === 'guess' || name === 'slip');
  return { low: margin, high: halved ? MOST_GUESS_OR_SLIP : 1 - margin, centre: centre[name] };
}

/**
 * From a prior above the ceiling, forgetting would outweigh even a right answer. And the prior that
 * follows a right first answer must not lie below the concept's own, which is in slot 0.
 */
export function holdPriors(
  rates: readonly number[],
  slots: readonly Slot[],
  limits: readonly Limit[],
  ceiling: number,
): number[] {
  return rates.map((rate, i) => {
    const { name, group } = slots[i];
    if (name !== 'prior' || limits[i].low === limits[i].high) return rate;
    const raised = group === firstAnswerClass(true) ? Math.max(rate, rates[0]) : rate;
    return Math.min(raised, ceiling * (1 - 1e-6));
  });
}

const PAIRS: readonly (readonly [RateName, RateName])[] = [
  ['guess', 'slip'],
  ['learn', 'forget'],
];

/** Fitting keeps within the bounds, so only values that the user fixed can fail this. */
export function checkBounds(table: ParameterTable): void {
  for (const { concept, class: group = '' } of table.rows()) {
    for (const [a, b] of PAIRS) {
      const [first, second] = [a, b].map((name) => table.resolve(concept, group, name));
      if (first + second < 1 || (a === 'learn' && first + second === 1)) continue;
      const place = concept === '' ? '' : ` of "${concept}"${group && `, class "${group}",`}`;
      throw new InputError(
        `The fixed rates${place} make ${a} + ${b} reach 1 (${first} + ${second}), so a right answer would count against mastery. Lower them, or fit unbounded.`,
      );
    }
  }
}
