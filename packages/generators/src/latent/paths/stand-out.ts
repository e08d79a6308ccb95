import { type Count, countAll } from '../census.js';
import type { Syllabus } from '../units.js';
import { moveKeys } from './count-moves.js';

/** The log likelihood ratio above which a count is no accident: about four standard deviations. */
const EVIDENCE = 8;

/**
 * Where items come in random order, some pairs of them are shared by accident, and keeping those
 * would favour the very learners who made them. This gives a test of whether a pair is far more
 * frequent than the groups of its two units explain. Keys are those of `moveKeys`.
 */
export function standOutTest(syllabus: Syllabus, offsets: Int32Array, countPairs: Count) {
  const { units, groups } = syllabus;
  const { fromOf, toOf } = moveKeys(syllabus);
  const size = units.length;
  const endsOf = (key: number) => {
    const [from, to] = [fromOf(key), toOf(key)];
    const origin = from >= 0 ? units[from].group : groups;
    return { from, to, origin, target: units[to].group, link: origin * groups + units[to].group };
  };
  const [ofUnit, toUnit] = [new Float64Array(size + 1), new Float64Array(size)];
  const [ofGroup, toGroup] = [new Float64Array(groups + 1), new Float64Array(groups)];
  const links = new Map<number, number>();
  const add = (key: number) => {
    const { from, to, origin, target, link } = endsOf(key);
    ofUnit[from + 1]++;
    toUnit[to]++;
    ofGroup[origin]++;
    toGroup[target]++;
    links.set(link, (links.get(link) ?? 0) + 1);
  };
  countAll(offsets, countPairs, add);

  return (key: number, count: number): boolean => {
    const { from, to, origin, target, link } = endsOf(key);
    const share = (ofUnit[from + 1] / ofGroup[origin]) * (toUnit[to] / toGroup[target]);
    const expected = (links.get(link) ?? 0) * share;
    return count > expected && count * Math.log(count / expected) - (count - expected) > EVIDENCE;
  };
}
