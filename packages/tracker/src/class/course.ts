import * as z from 'zod';
import { inLearnerOrder, readRowsOf } from '../answers/read.js';
import { shownTime } from '../answers/stored.js';
import type { LearnerCache } from '../live/cache.js';
import { answerOf } from '../live/learner.js';
import type { AnswerRow, Database } from '../store/tables.js';

export const courseSchema = z.object({
  learner: z.string(),
  concept: z.string(),
  answers: z.int().describe('On this concept'),
  points: z.array(
    z.object({
      answer: z.int().describe("The number of the learner's answer on this concept, from 1"),
      time: z.union([z.string(), z.number()]).nullable(),
      item: z.string(),
      grade: z.number(),
      mastery: z.number().describe('Just after the answer'),
    }),
  ),
});
export type Course = z.output<typeof courseSchema>;

export interface CourseRequest {
  readonly learner: string;
  readonly concept: string;
}

/** A longer course is thinned out evenly. */
const POINTS = 200;

/** How a learner's mastery of a concept moved with each of their answers on it. */
export async function courseOf(
  db: Database,
  cache: LearnerCache,
  { learner, concept }: CourseRequest,
): Promise<Course> {
  const { head, model } = await cache.read([]);
  const stored: AnswerRow[] = [];
  for await (const rows of readRowsOf(db, learner, head.position)) stored.push(...rows);
  const answers = inLearnerOrder(stored).map(answerOf);
  const own = answers.flatMap(({ concepts }, at) => (concepts.includes(concept) ? [at] : []));

  const state = model.fitted.start();
  const count = Math.min(POINTS, own.length);
  let done = 0;
  const points = Array.from({ length: count }, (_, point) => {
    const answer = Math.ceil(((point + 1) * own.length) / count);
    const at = own[answer - 1];
    model.fitted.advance([{ state, answers: answers.slice(done, at + 1) }]);
    done = at + 1;
    const { item, grade, time } = answers[at];
    const [mastery] = model.fitted.mastery(state, [concept]);
    const shown = time === undefined ? null : shownTime(time, head.time_kind);
    return { answer, time: shown, item, grade, mastery };
  });
  return { learner, concept, answers: own.length, points };
}
