import { splitConcepts } from '@knowtrace/core';
import {
  courseSchema,
  masterySchema,
  nameSchema,
  predictionSchema,
  storedAnswerSchema,
  type Tracker,
} from '@knowtrace/tracker';
import * as z from 'zod';
import { type App, byId, count, pageQuery, route } from './route.js';

const answersSchema = z.object({ answers: z.array(storedAnswerSchema), total: z.int() });

export const recommendationsSchema = z.object({
  prior: z.boolean().describe('The learner has no answers yet'),
  items: z.array(
    z.object({
      item: z.string(),
      concept: z.string(),
      title: z.string().optional(),
      link: z.string().optional(),
      expected: z.number(),
      p_pass: z.number(),
      prerequisite_of: z.string().optional(),
      reason: z.string(),
    }),
  ),
});

const concepts = nameSchema.optional().describe('Several are joined with ";"');

export function addLearnerRoutes(app: App, tracker: Tracker): void {
  const read = <Query extends z.ZodType, Result extends z.ZodType>(
    summary: string,
    querystring: Query,
    result: Result,
  ) => route('read', summary, { params: byId, querystring }, result);

  app.get(
    '/learners/:id/answers',
    read("A learner's answers in order, 1,000 at a time", pageQuery, answersSchema),
    ({ params, query }) => tracker.answers(params.id, query),
  );

  const question = z.object({ item: nameSchema.optional(), concept: concepts });
  app.get(
    '/learners/:id/prediction',
    read('What the learner would get on a question', question, predictionSchema),
    ({ params, query }) => tracker.predict({ learner: params.id, ...query }),
  );

  app.get(
    '/learners/:id/mastery',
    read('Mastery by concept, with its evidence', z.object({ concept: concepts }), masterySchema),
    ({ params, query: { concept } }) =>
      tracker.mastery(params.id, concept ? splitConcepts(concept) : undefined),
  );

  const wanted = z.object({ concept: nameSchema.optional(), count: count(100) });
  app.get(
    '/learners/:id/recommendations',
    read('The next exercises, best first', wanted, recommendationsSchema),
    async ({ params, query }) => {
      const { prior, items } = await tracker.recommend(params.id, query);
      const renamed = items.map(({ pPass, prerequisiteOf, ...item }) => ({
        ...item,
        p_pass: pPass,
        prerequisite_of: prerequisiteOf,
      }));
      return { prior, items: renamed };
    },
  );

  app.get(
    '/learners/:id/course',
    read('Mastery of a concept over time', z.object({ concept: nameSchema.min(1) }), courseSchema),
    ({ params, query }) => tracker.course(params.id, query.concept),
  );

  const erased = z.object({ erased: z.int().describe('The answers that were removed') });
  app.delete(
    '/learners/:id',
    route('admin', 'Erase a learner', { params: byId }, erased),
    async ({ params }) => ({ erased: await tracker.erase(params.id) }),
  );
}
