import { type Log, sum } from '@knowtrace/core';
import { type Count, eachRow, exactCensus, tallyShared } from './census.js';
import { NEGLIGIBLE_SHARE, selectUnits } from './units.js';

/** How many learners must share a thing, at the least, unless the user says. */
export const DEFAULT_MIN_LEARNERS = 5;
const HIGHER_BARS = [10, 20];
/** The share of what is kept that may hang on a single learner. */
const TOLERATED = 0.025;
/** From this many learners the audit's attacks gain little from the bar, and models need the long tail. */
const LARGE_COHORT = 1000;

/**
 * How many learners must share a key. One that just clears the bar is in the output because of each
 * of its learners, and so points at them. Where much of a small cohort is that close, the bar is raised.
 */
export function safeBar(offsets: Int32Array, count: Count): number {
  const cohort = offsets.length - 1;
  if (cohort >= LARGE_COHORT) return DEFAULT_MIN_LEARNERS;
  const shared = tallyShared(offsets, DEFAULT_MIN_LEARNERS, count);
  const holders = shared.map(([, { learners }]) => learners);
  const heldBy = (least: number, most = Infinity) =>
    sum(holders.filter((learners) => learners >= least && learners <= most));
  let bar = DEFAULT_MIN_LEARNERS;
  for (const higher of HIGHER_BARS) {
    // The mean over three counts is steadier than the one at the bar.
    const close = heldBy(bar, bar + 2) / 3;
    // What half of the learners share, newcomers would share too, so it tells little.
    if (close <= TOLERATED * heldBy(bar) || 2 * higher > cohort) break;
    bar = higher;
  }
  return bar;
}

/**
 * The units under a bar that is safe for the items, unless their answers would be lost for want of
 * concepts. The concepts that stand in for rare items keep the usual bar.
 */
export function selectUnitsSafely(log: Log) {
  const usual = exactCensus(DEFAULT_MIN_LEARNERS);
  const countItems = eachRow((row) => log.question[row]);
  const bar = safeBar(log.offsets, countItems);
  if (bar > DEFAULT_MIN_LEARNERS) {
    const selected = selectUnits(log, exactCensus(bar), usual);
    if (selected.trails.grade.length >= (1 - NEGLIGIBLE_SHARE) * log.grade.length) return selected;
  }
  return selectUnits(log, usual);
}
