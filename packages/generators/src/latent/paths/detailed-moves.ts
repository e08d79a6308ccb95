import { type Census, countAll, MANY } from '../census.js';
import type { Trails } from '../trails.js';
import type { Syllabus } from '../units.js';
import { Urns } from '../urn.js';
import { countMoves, type Departure, eachMove, rareShare } from './count-moves.js';
import { fitMoves, type Moves, RARE_MOVE } from './moves.js';
import { standOutTest } from './stand-out.js';

/** How many moves made in no particular context the moves of a context lean towards. */
const PRIOR_MOVES = 0.5;

/** Adds what is too thin to count under noise: the last result, the unit before, and which units are repeated. */
export function fitDetailedMoves(trails: Trails, syllabus: Syllabus, census: Census): Moves {
  const { offsets, question } = trails;
  const size = syllabus.units.length;
  const moves = fitMoves(trails, syllabus, census, () => {
    const standsOut = standOutTest(syllabus, offsets, countMoves(trails, syllabus));
    return (key, count) => count >= MANY || standsOut(key, count);
  });
  const { numberOf, backsOff } = moves;

  // First, the ways on from a shared move that are shared too.
  const longContext = ({ before, from, passed }: Departure) => 2 * numberOf(before, from) + passed;
  const longKey = (departure: Departure, to: number) => longContext(departure) * size + to;
  const shared = census.shared('two moves', offsets, eachMove(trails, longKey));
  const countRare = eachMove(
    trails,
    (departure, to) => 2 * longContext(departure) + Number(shared.has(longKey(departure, to))),
  );
  const rare = census.table('share of rare pairs', offsets, 4 * moves.count, countRare);
  const afterMove = new Urns();
  for (const [key, count] of shared) afterMove.add(Math.floor(key / size), key % size, count);

  // Then all the rest, by unit and result. A target of `size` is a rare move.
  const context = ({ from, passed }: Departure) => 2 * (from + 1) + passed;
  const rest = new Map<number, number>();
  const countRest = eachMove(trails, (departure, to) => {
    const isRare = numberOf(departure.from, to) < 0;
    if (shared.has(longKey(departure, to)) || (isRare && !backsOff)) return -1;
    return context(departure) * (size + 1) + (isRare ? size : to);
  });
  countAll(offsets, countRest, (key) => rest.set(key, (rest.get(key) ?? 0) + 1));
  const afterUnit = new Urns();
  for (const [key, count] of rest)
    afterUnit.add(Math.floor(key / (size + 1)), key % (size + 1), count);

  for (const urns of [afterMove, afterUnit]) urns.evenOut();

  const repeatsBy = (keyOf: (unit: number) => number) =>
    census.shared('repeats', offsets, (start, end, add) => {
      for (let row = start + 1; row < end; row++) {
        if (question[row] === question[row - 1]) add(keyOf(question[row]));
      }
    });
  const repeated = repeatsBy((unit) => unit);
  const repeatsAny = backsOff && repeatsBy(() => 0).size > 0;

  return {
    ...moves,
    canRepeat: (unit) => repeatsAny || repeated.has(unit),
    draw(departure, random) {
      const long = afterMove.get(longContext(departure));
      if (long && random.uniform() >= rareShare(rare, longContext(departure)))
        return long.draw(random);
      const urn = afterUnit.get(context(departure));
      if (!urn || random.uniform() * (urn.total + PRIOR_MOVES) >= urn.total)
        return moves.draw(departure, random);
      const to = urn.draw(random);
      return to < size ? to : RARE_MOVE;
    },
  };
}
