import { splitConcepts } from '@knowtrace/core';
import { chunksOf } from '../batch.js';
import type { Database } from '../store/tables.js';

export interface IndexEntry {
  answers: number;
  /** The stored lists of concepts that name it. */
  readonly texts: string[];
}

/** The concepts that have answers, in the order in which the class met them. */
export async function indexConcepts(db: Database): Promise<Map<string, IndexEntry>> {
  const groups = await db
    .selectFrom('kt_answers')
    .select(({ fn }) => ['concept', fn.countAll<number>().as('answers')])
    .groupBy('concept')
    .orderBy(({ fn }) => fn.coalesce(fn.avg('time'), fn.min('position')))
    .execute();
  const index = new Map<string, IndexEntry>();
  for (const { concept: text, answers } of groups) {
    for (const concept of splitConcepts(text)) {
      const entry = index.get(concept) ?? { answers: 0, texts: [] };
      entry.answers += answers;
      entry.texts.push(text);
      index.set(concept, entry);
    }
  }
  return index;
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
  // With `distinct`, SQLite would walk the whole index of learners.
  const query = db.selectFrom('kt_answers').select('learner').where('position', '>', position);
  return [...new Set((await query.execute()).map(({ learner }) => learner))];
}
