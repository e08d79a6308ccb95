import { InputError, joinConcepts, type Question } from '@knowtrace/core';
import type { Settings, Structure } from './settings.js';

export const FIRST_ANSWER = 'first-answer';

/** What a question is, for each kind of rate that may depend on it. '' is no class. */
export interface Classes {
  readonly prior: string;
  readonly learn: string;
  readonly guess: string;
}

export function hasClasses({ learnBy, guessBy, priorBy, pairs }: Structure): boolean {
  return pairs || (learnBy ?? guessBy ?? priorBy) !== undefined;
}

/** Refuses given rates of a class that the settings would never look up. */
export function checkClassesUsed({ parameters = [], ...given }: Settings): void {
  const sources = [
    ['priorBy', given.priorBy, ['prior']],
    ['learnBy', given.learnBy ?? given.pairs, ['learn', 'forget']],
    ['guessBy', given.guessBy, ['guess', 'slip']],
  ] as const;
  for (const [setting, source, names] of sources) {
    const row = parameters.find((each) => each.class && names.some((name) => name in each));
    if (source || !row) continue;
    throw new InputError(
      `The parameters give ${names.join(' or ')} by class, as for "${row.class}". Say where classes come from with the setting ${setting}.`,
    );
  }
}

/** The extra columns of the data that these settings read. */
export function columnsOf({ learnBy, guessBy, priorBy }: Partial<Structure>): string[] {
  const sources = new Set([learnBy, guessBy, priorBy === FIRST_ANSWER ? undefined : priorBy]);
  return [...sources].filter((source) => source !== undefined).filter((name) => name !== 'item');
}

export function classesOf({ item, extra = {} }: Question, structure: Structure): Classes {
  const from = (source = '') =>
    source === 'item' ? item : Object.hasOwn(extra, source) ? extra[source] : '';
  return {
    prior: from(structure.priorBy),
    learn: from(structure.learnBy ?? (structure.pairs ? 'item' : undefined)),
    guess: from(structure.guessBy),
  };
}

/** The class of the learning that follows an answer. A learner's first answer ends no pair. */
export function pairClass(previous: string | undefined, current: string): string {
  return previous === undefined ? '' : joinConcepts([previous, current]);
}

export const firstAnswerClass = (passed: boolean) => (passed ? 'first right' : 'first wrong');
