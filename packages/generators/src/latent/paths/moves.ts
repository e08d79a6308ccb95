import type { Random } from '@knowtrace/core';
import type { Census, Counts } from '../census.js';
import type { Trails } from '../trails.js';
import { NEGLIGIBLE_SHARE, type Syllabus } from '../units.js';
import { Urns } from '../urn.js';
import { type BackOff, fitBackOff } from './back-off.js';
import { countMoves, type Departure, eachMove, moveKeys, rareShare } from './count-moves.js';

/** What a draw of a move can give besides a unit: no way on, or a rare move to be stood in for. */
export const [DEAD_END, RARE_MOVE] = [-1, -2];

/** Where learners go when they leave a unit. */
export interface Moves {
  /** How many moves enough learners share. */
  readonly count: number;
  /** The number of a shared move, or -1. */
  numberOf(from: number, to: number): number;
  draw(departure: Departure, random: Random): number;
  /** If not, no move but a shared one is ever made. */
  readonly backsOff: boolean;
  readonly backOff: BackOff;
  canRepeat(unit: number): boolean;
}

/** Whether rare moves are a small share of all, and too few for a long path to be trapped without them. */
function areNegligible({ values }: Counts): boolean {
  const totals = [0, 0];
  for (let cell = 2; cell < values.length; cell++) totals[cell % 2] += values[cell];
  const [rare, shared] = totals;
  const paths = values[0] + values[1];
  return rare <= NEGLIGIBLE_SHARE * (rare + shared) && rare <= paths / 2;
}

/**
 * Uses the moves that enough learners share. Where these are nearly all, no other is ever made.
 * Otherwise rare moves are stood in for; nothing is kept of which they were, so one recurs only by
 * chance. Forbidding them would give them away by their absence.
 */
export function fitMoves(
  trails: Trails,
  syllabus: Syllabus,
  census: Census,
  /** Thins the shared moves where there is a back-off to take their place. It reads real data. */
  testOf?: () => (key: number, count: number) => boolean,
): Moves {
  const size = syllabus.units.length;
  const { keyOf, fromOf, toOf } = moveKeys(syllabus);
  const shared = census.shared('moves', trails.offsets, countMoves(trails, syllabus));
  const countRare = eachMove(
    trails,
    ({ from }, to) => 2 * (from + 1) + Number(shared.has(keyOf(from, to))),
  );
  const tabulateRare = () =>
    census.table('share of rare moves', trails.offsets, 2 * size + 2, countRare);
  let rare = tabulateRare();
  const backsOff = !areNegligible(rare);
  if (backsOff && testOf) {
    const passes = testOf();
    for (const [key, count] of shared) if (!passes(key, count)) shared.delete(key);
    rare = tabulateRare();
  }

  const numbers = new Map([...shared.keys()].map((key, i) => [key, i]));
  const numberOf = (from: number, to: number) => numbers.get(keyOf(from, to)) ?? -1;
  const next = new Urns();
  for (const [key, count] of shared) next.add(fromOf(key), toOf(key), count);
  next.evenOut();
  const isStoodIn = (from: number, to: number) => (backsOff || from < 0) && numberOf(from, to) < 0;
  const backOff = fitBackOff(trails, syllabus, census, isStoodIn);

  return {
    backsOff,
    backOff,
    count: shared.size,
    numberOf,
    canRepeat: () => true,
    draw({ from }, random) {
      const urn = next.get(from);
      if (!backsOff && from >= 0) return urn ? urn.draw(random) : DEAD_END;
      const isShared = urn && random.uniform() >= rareShare(rare, from + 1);
      return isShared ? urn.draw(random) : RARE_MOVE;
    },
  };
}
