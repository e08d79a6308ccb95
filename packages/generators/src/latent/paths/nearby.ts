import { type Count, exactShared, exactTable } from '../census.js';
import type { Trails } from '../trails.js';
import type { Syllabus } from '../units.js';
import { Urns } from '../urn.js';
import { eachMove, moveKeys, rareShare } from './count-moves.js';
import type { Moves } from './moves.js';
import { standOutTest } from './stand-out.js';

/** How many of a learner's following rare moves count as soon. */
const WINDOW = 12;

/**
 * A set of exercises that is done in random order has no shared moves, and yet it is a set. So a
 * rare move is first stood in for by a unit that enough learners came to soon after this one.
 */
export function withNearby(
  moves: Moves,
  trails: Trails,
  syllabus: Syllabus,
  minLearners: number,
): Moves {
  if (!moves.backsOff) return moves;
  const { offsets } = trails;
  const { units } = syllabus;
  const { keyOf: pairKey, fromOf, toOf } = moveKeys(syllabus);
  const isRare = (from: number, to: number) => from >= 0 && moves.numberOf(from, to) < 0;
  const contextOf = (from: number, to: number) =>
    2 * from + Number(units[from].group !== units[to].group);
  const eachRare = (keyOf: (from: number, to: number) => number) =>
    eachMove(trails, ({ from }, to) => (isRare(from, to) ? keyOf(from, to) : -1));

  const countRare = eachRare(pairKey);
  const countSoon: Count = (start, end, add) => {
    const origins: number[] = [];
    const pairs = new Set<number>();
    countRare(start, end, (key) => {
      const to = toOf(key);
      if (origins.push(fromOf(key)) > WINDOW) origins.shift();
      for (const from of origins) if (from !== to) pairs.add(pairKey(from, to));
    });
    for (const pair of pairs) add(pair);
  };
  const soon = exactShared(offsets, minLearners, countSoon, WINDOW);
  const standsOut = standOutTest(syllabus, offsets, countSoon);
  const nearby = new Urns();
  for (const [key, count] of soon) {
    const [from, to] = [fromOf(key), toOf(key)];
    if (isRare(from, to) && standsOut(key, count)) nearby.add(contextOf(from, to), to, count);
    else soon.delete(key);
  }
  nearby.evenOut();
  const countFar = eachRare(
    (from, to) => 2 * contextOf(from, to) + Number(soon.has(pairKey(from, to))),
  );
  const far = exactTable(offsets, 4 * units.length, countFar);

  return {
    ...moves,
    backOff(from, leaves, random) {
      const context = 2 * from + Number(leaves);
      const urn = nearby.get(context);
      const isNear = urn && random.uniform() >= rareShare(far, context);
      return isNear ? urn.draw(random) : moves.backOff(from, leaves, random);
    },
  };
}
