import { type FitOptions, type Log, seededRandom } from '@knowtrace/core';
import { hasClasses } from '../classes.js';
import { masteryCeiling } from '../mastery.js';
import { ParameterTable, type Rates, ratesFrom, TYPICAL } from '../rates.js';
import type { Settings } from '../settings.js';
import { type Chain, LEVELS, plainChain } from './chain.js';
import { classChains } from './class-chain.js';
import { Em, type Estimate } from './em.js';
import { checkBounds, fixedRate, holdPriors, limitOf, MOST_PER_PAIR } from './limits.js';
import { race } from './race.js';
import { sampleSequences, sequencesByConcept } from './sequences.js';

const DEFAULT_SHRINKAGE = 10;
/** Five rates for all concepts together need no more answers than this. */
const POOLED_ANSWERS = 10_000;
/** Random starts lie between 0 and these. */
const START_SPAN: Rates = { prior: 1, learn: 0.4, forget: 0.2, guess: 0.5, slip: 0.4 };

export type FitSetup = Settings & FitOptions & { passMark: number; strength: number };

/** Fits all concepts together, then each one near that, then each class near its concept. */
export function fitRates(
  log: Log,
  setup: FitSetup,
): { table: ParameterTable; logLikelihood: number } {
  const { bounded, strength, shrinkage = bounded ? DEFAULT_SHRINKAGE : 0 } = setup;
  const emOptions = { strength, shrinkage, mostPerPair: bounded ? MOST_PER_PAIR : 2 };
  const given = new ParameterTable(setup.parameters);
  const table = new ParameterTable(setup.parameters);
  const levels = levelsOf(log, setup);
  const classChain = hasClasses(setup) ? classChains(log, levels, setup) : undefined;
  const random = seededRandom(setup.seed ?? 0);
  const randomStarts = Array.from({ length: setup.restarts - 1 }, () =>
    ratesFrom((name) => START_SPAN[name] * (0.02 + 0.96 * random.uniform())),
  );

  /** Fits a chain, enters its rates in the table, and gives its log-likelihood. */
  const fit = (concept: string, chain: Chain, centre: Rates, starts: readonly Rates[]) => {
    const { slots } = chain;
    const limits = slots.map((slot) =>
      limitOf(slot, fixedRate(given, setup, concept, slot), centre, bounded),
    );
    const enter = ({ rates, logLikelihood }: Estimate) => {
      for (const [i, { name, group }] of slots.entries()) table.set(concept, group, name, rates[i]);
      return logLikelihood;
    };
    const em = new Em(chain, limits, emOptions);
    const best = race(
      em,
      starts.map((start) => slots.map(({ name }) => start[name])),
    );
    enter(best);
    if (!bounded) return best.logLikelihood;
    const held = holdPriors(
      best.rates,
      slots,
      limits,
      masteryCeiling(table.ratesOf(concept), strength),
    );
    return held.every((rate, i) => rate === best.rates[i])
      ? best.logLikelihood
      : enter(em.evaluate(held));
  };

  const { concepts, all, of } = sequencesByConcept(log, setup.key);
  fit('', plainChain(sampleSequences(all, POOLED_ANSWERS), levels), TYPICAL, [TYPICAL]);
  const pooled = table.ratesOf('');
  let logLikelihood = 0;
  concepts.forEach((concept, index) => {
    const plain = fit(concept, plainChain(of(index), levels), pooled, [pooled, ...randomStarts]);
    const own = table.ratesOf(concept);
    logLikelihood += classChain ? fit(concept, classChain(of(index)), own, [own]) : plain;
    setup.onProgress?.({ label: 'Fitting BKT', done: index + 1, total: concepts.length });
  });
  if (bounded) checkBounds(table);
  return { table, logLikelihood };
}

function levelsOf({ grade }: Log, { partialCredit, passMark }: FitSetup): Uint8Array {
  const levels = new Uint8Array(grade.length);
  for (let row = 0; row < grade.length; row++) {
    levels[row] = LEVELS * (partialCredit ? grade[row] : Number(grade[row] >= passMark)) + 0.5;
  }
  return levels;
}
