import { type Count, exactShared, exactTable } from './census.js';
import { eachMove, rareShare } from './count-moves.js';
import type { Moves } from './moves.js';
import type { Syllabus, Trails } from './units.js';
import { Urns } from './urn.js';

/** How many of a learner's following rare moves count as soon. */
const WINDOW = 12;

/**
 * A set of exercises that is done in random order has no shared moves, and yet it is a set. So a
 * rare move is first stood in for by a unit that enough learners came to soon after this one.
 */
export function withNearby(
  moves: Moves,
  trails: Trails,
  { units }: Syllabus,
  minLearners: number,
): Moves {
  if (!moves.backsOff) return moves;
  const { offsets } = trails;
  const size = units.length;
  const isRare = (from: number, to: number) => from >= 0 && moves.numberOf(from, to) < 0;
  const contextOf = (from: number, to: number) =>
    2 * from + Number(units[from].group !== units[to].group);
  const eachRare = (keyOf: (from: number, to: number) => number) =>
    eachMove(trails, ({ from }, to) => (isRare(from, to) ? keyOf(from, to) : -1));

  const countRare = eachRare((from, to) => from * size + to);
  const countSoon: Count = (start, end, add) => {
    const origins: number[] = [];
    countRare(start, end, (key) => {
      const to = key % size;
      if (origins.push(Math.floor(key / size)) > WINDOW) origins.shift();
      for (const from of origins) if (from !== to) add(from * size + to);
    });
  };
  const soon = exactShared(offsets, minLearners, countSoon, WINDOW);
  const nearby = new Urns();
  for (const [key, count] of soon) {
    const [from, to] = [Math.floor(key / size), key % size];
    if (isRare(from, to)) nearby.add(contextOf(from, to), to, count);
  }
  const countFar = eachRare(
    (from, to) => 2 * contextOf(from, to) + Number(soon.has(from * size + to)),
  );
  const far = exactTable(offsets, 4 * size, countFar);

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
