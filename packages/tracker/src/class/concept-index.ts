import { splitConcepts } from '@knowtrace/core';
import { chunksOf } from '../batch.js';
import type { Database, Head } from '../store/tables.js';

export interface IndexEntry {
  answers: number;
  /** The stored lists of concepts that name it. */
  readonly texts: string[];
}

/** Totals over the answers that have one stored list of concepts. */
interface Tally {
  answers: number;
  timed: number;
  timeSum: number;
  readonly first: number;
}

const metAt = ({ timed, timeSum, first }: Tally) => (timed > 0 ? timeSum / timed : first);

/** The concepts that have answers, in the order in which the class met them. */
export class ConceptIndex {
  private readonly tallies = new Map<string, Tally>();
  private seen = { position: 0, erased_at: 0 };

  /** Reads only the new answers, unless some have been erased or a backup restored. */
  async at(db: Database, head: Head): Promise<Map<string, IndexEntry>> {
    if (head.erased_at !== this.seen.erased_at || head.position < this.seen.position) {
      this.tallies.clear();
      this.seen = { position: 0, erased_at: head.erased_at };
    }
    const groups = await db
      .selectFrom('kt_answers')
      .select(({ fn }) => [
        'concept',
        fn.countAll<number>().as('answers'),
        fn.count<number>('time').as('timed'),
        fn.sum<number | null>('time').as('timeSum'),
        fn.min('position').as('first'),
      ])
      .where((row) => row.between('position', this.seen.position + 1, head.position))
      .groupBy('concept')
      .execute();
    this.seen = head;
    for (const { concept, answers, timed, timeSum, first } of groups) {
      const tally = this.tallies.get(concept) ?? { answers: 0, timed: 0, timeSum: 0, first };
      tally.answers += answers;
      tally.timed += timed;
      tally.timeSum += timeSum ?? 0;
      this.tallies.set(concept, tally);
    }

    const index = new Map<string, IndexEntry>();
    const ordered = [...this.tallies].sort(
      ([, a], [, b]) => metAt(a) - metAt(b) || a.first - b.first,
    );
    for (const [text, { answers }] of ordered) {
      for (const concept of splitConcepts(text)) {
        const entry = index.get(concept) ?? { answers: 0, texts: [] };
        entry.answers += answers;
        entry.texts.push(text);
        index.set(concept, entry);
      }
    }
    return index;
  }
}

export async function learnersOf(db: Database, texts: readonly string[]): Promise<string[]> {
  const ids = new Set<string>();
  const query = db.selectFrom('kt_answers').select('learner').distinct();
  for (const some of chunksOf(texts, 10_000)) {
    for (const { learner } of await query.where('concept', 'in', some).execute()) ids.add(learner);
  }
  return [...ids];
}

/** The learners with an answer, on any concept, that was committed after `position`. */
export async function learnersSince(db: Database, position: number): Promise<string[]> {
  const query = db.selectFrom('kt_answers').select('learner').where('position', '>', position);
  return [...new Set((await query.execute()).map(({ learner }) => learner))];
}
