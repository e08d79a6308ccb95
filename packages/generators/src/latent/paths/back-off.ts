import type { Random } from '@knowtrace/core';
import type { Census } from '../census.js';
import type { Trails } from '../trails.js';
import type { Syllabus } from '../units.js';
import { Urn, Urns } from '../urn.js';
import { eachMove, rareShare } from './count-moves.js';

/** Draws a unit in the place of a rare move that leaves the group of `from`, or stays in it. */
export type BackOff = (from: number, leaves: boolean, random: Random) => number;

/** Takes a shared move between groups, or any, and then a unit by popularity. */
export function fitBackOff(
  trails: Trails,
  { units, groups }: Syllabus,
  census: Census,
  isRare: (from: number, to: number) => boolean,
): BackOff {
  const { offsets } = trails;
  const origin = (from: number) => (from < 0 ? groups : units[from].group);
  const keyOf = (from: number, to: number) => origin(from) * groups + units[to].group;
  const eachRare = (key: typeof keyOf) =>
    eachMove(trails, ({ from }, to) => (isRare(from, to) ? key(from, to) : -1));
  const eachLeaving = (key: typeof keyOf) =>
    eachRare((from, to) => (origin(from) === units[to].group ? -1 : key(from, to)));

  const shared = census.shared('moves between concepts', offsets, eachLeaving(keyOf));
  const countRare = eachLeaving(
    (from, to) => 2 * origin(from) + Number(shared.has(keyOf(from, to))),
  );
  const rare = census.table(
    'share of rare moves between concepts',
    offsets,
    2 * groups + 2,
    countRare,
  );
  const countArrivals = eachRare((from, to) => 2 * to + Number(origin(from) !== units[to].group));
  const arrivals = census.table('popularity', offsets, 2 * units.length, countArrivals);

  const [nextGroup, staying, entering, anywhere] = [new Urns(), new Urns(), new Urns(), new Urn()];
  for (const [key, count] of shared) nextGroup.add(Math.floor(key / groups), key % groups, count);
  const weightAt = (cell: number) => Math.max(arrivals.values[cell], 0) + 0.02 + arrivals.noise / 4;
  units.forEach(({ group }, unit) => {
    staying.add(group, unit, weightAt(2 * unit));
    entering.add(group, unit, weightAt(2 * unit + 1));
    anywhere.add(unit, weightAt(2 * unit + 1));
  });
  for (const urns of [nextGroup, staying, entering, anywhere]) urns.evenOut();
  return (from, leaves, random) => {
    if (!leaves) return (staying.get(origin(from)) ?? anywhere).draw(random);
    const isShared = random.uniform() >= rareShare(rare, origin(from));
    const group = isShared ? nextGroup.get(origin(from))?.draw(random) : undefined;
    return (entering.get(group ?? -1) ?? anywhere).draw(random);
  };
}
