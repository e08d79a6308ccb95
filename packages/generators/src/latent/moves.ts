import { clamp, DEFAULT_PASS_MARK, type Random } from '@knowtrace/core';
import type { Census, Count, Counts } from './census.js';
import { NEGLIGIBLE_SHARE, type Syllabus, type Trails } from './units.js';
import { Urn, Urns } from './urn.js';

/** Where learners go when they leave a unit. A path starts with a move from -1. */
export interface Moves {
  /** The next unit, or -1 where no shared move leads on. */
  draw(from: number, passed: boolean, random: Random): number;
  canRepeat(unit: number): boolean;
}

/** Counts the key of each move, or nothing where the key is negative. */
function eachMove(
  trails: Trails,
  keyOf: (from: number, to: number, passed: number) => number,
): Count {
  const { question, grade } = trails;
  return (start, end, add) => {
    for (let row = start; row < end; row++) {
      const from = row > start ? question[row - 1] : -1;
      if (from === question[row]) continue;
      const key = keyOf(
        from,
        question[row],
        Number(from >= 0 && grade[row - 1] >= DEFAULT_PASS_MARK),
      );
      if (key >= 0) add(key);
    }
  };
}

/** From pairs of counts, rare then shared: the chance that a move in this context is a rare one. */
function rareShare({ values, noise }: Counts, context: number): number {
  const [rare, shared] = [values[2 * context], Math.max(values[2 * context + 1], noise)];
  return rare > 0 ? clamp(rare / (rare + shared), 0, 1) : 0;
}

/** Stands in for rare moves: a shared move between concepts, or any, and then a unit by popularity. */
function fitBackOff(
  trails: Trails,
  syllabus: Syllabus,
  census: Census,
  isRare: (from: number, to: number) => boolean,
) {
  const { units, groups } = syllabus;
  const origin = (from: number) => (from < 0 ? groups : units[from].group);
  const keyOf = (from: number, to: number) => origin(from) * groups + units[to].group;
  const eachRare = (key: typeof keyOf) =>
    eachMove(trails, (from, to) => (isRare(from, to) ? key(from, to) : -1));

  const shared = census.shared('moves between concepts', trails.offsets, eachRare(keyOf));
  const countRare = eachRare((from, to) => 2 * origin(from) + Number(shared.has(keyOf(from, to))));
  const rare = census.table(
    'share of rare moves between concepts',
    trails.offsets,
    2 * groups + 2,
    countRare,
  );
  const arrivals = census.table(
    'popularity',
    trails.offsets,
    units.length,
    eachRare((_, to) => to),
  );

  const [nextGroup, inGroup, anywhere] = [new Urns(), new Urns(), new Urn()];
  for (const [key, count] of shared) nextGroup.add(Math.floor(key / groups), key % groups, count);
  units.forEach(({ group }, unit) => {
    const weight = Math.max(arrivals.values[unit], 0) + 0.1 + arrivals.noise / 4;
    inGroup.add(group, unit, weight);
    anywhere.add(unit, weight);
  });
  return (from: number, random: Random): number => {
    const urn =
      random.uniform() < rareShare(rare, origin(from)) ? undefined : nextGroup.get(origin(from));
    return ((urn && inGroup.get(urn.draw(random))) ?? anywhere).draw(random);
  };
}

/** How many moves of either result the moves after one result lean towards. */
const PRIOR_MOVES = 2;

/**
 * Uses the moves that enough learners share. Where these are nearly all, no other is ever made.
 * Otherwise rare moves are stood in for; nothing is kept of which they were, so one recurs only by
 * chance. Forbidding them would give them away by their absence.
 * `detailed` adds what is too thin to count under noise: the effect of the last result on the
 * move, and which units are repeated.
 */
export function fitMoves(
  trails: Trails,
  syllabus: Syllabus,
  census: Census,
  detailed: boolean,
): Moves {
  const { offsets, question } = trails;
  const size = syllabus.units.length;
  const keyOf = (from: number, to: number) => (from + 1) * size + to;
  const contextOf = (from: number, passed: number) => 2 * (from + 1) + (detailed ? passed : 0);

  const shared = census.shared('moves', offsets, eachMove(trails, keyOf));
  const isRare = (from: number, to: number) => !shared.has(keyOf(from, to));
  const countRare = eachMove(
    trails,
    (from, to, passed) => 2 * contextOf(from, passed) + Number(!isRare(from, to)),
  );
  const rare = census.table('share of rare moves', offsets, 4 * size + 4, countRare);
  const totals = [0, 0];
  for (let cell = 4; cell < rare.values.length; cell++) totals[cell % 2] += rare.values[cell];
  const backsOff = totals[0] > NEGLIGIBLE_SHARE * (totals[0] + totals[1]);
  const backOff = fitBackOff(
    trails,
    syllabus,
    census,
    (from, to) => isRare(from, to) && (backsOff || from < 0),
  );

  const next = new Urns();
  const originOf = (key: number) => Math.floor(key / size) - 1;
  if (detailed) {
    const numbers = new Map([...shared.keys()].map((key, i) => [key, i]));
    const countResults = eachMove(
      trails,
      (from, to, passed) => 2 * (numbers.get(keyOf(from, to)) ?? -1) + passed,
    );
    const byResult = census.table('moves by result', offsets, 2 * shared.size, countResults).values;
    for (const [key, i] of numbers) {
      const [failed, passed] = [0, 1].map((result) => contextOf(originOf(key), result));
      const leaving = rare.values[2 * failed + 1] + rare.values[2 * passed + 1];
      const prior = (PRIOR_MOVES * (byResult[2 * i] + byResult[2 * i + 1])) / leaving;
      next.add(failed, key % size, byResult[2 * i] + prior);
      next.add(passed, key % size, byResult[2 * i + 1] + prior);
    }
  } else {
    for (const [key, count] of shared) next.add(contextOf(originOf(key), 0), key % size, count);
  }
  const countRepeats: Count = (start, end, add) => {
    for (let row = start + 1; row < end; row++)
      if (question[row] === question[row - 1]) add(question[row]);
  };
  const repeated = detailed ? census.shared('repeats', offsets, countRepeats) : undefined;

  return {
    canRepeat: (unit) => !repeated || repeated.has(unit) || (backsOff && repeated.size > 0),
    draw(from, passed, random) {
      const context = contextOf(from, Number(passed));
      const urn = next.get(context);
      if (!backsOff && from >= 0) return urn ? urn.draw(random) : -1;
      return urn && random.uniform() >= rareShare(rare, context)
        ? urn.draw(random)
        : backOff(from, random);
    },
  };
}
