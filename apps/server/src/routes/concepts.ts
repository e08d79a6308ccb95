import { csvLine } from '@knowtrace/loaders';
import {
  atRiskSchema,
  conceptsSchema,
  heatMapSchema,
  nameSchema,
  type Tracker,
} from '@knowtrace/tracker';
import * as z from 'zod';
import { type App, byConcept, count, pageQuery, route } from './route.js';

const ageQuery = z.object({
  max_age: z.coerce
    .number<number>()
    .min(0)
    .optional()
    .describe('Figures up to this many seconds old will do. By default they hold every answer'),
});

export const listQuery = pageQuery.extend({
  ...ageQuery.shape,
  search: nameSchema.optional().describe("A part of the learner's id"),
});

export function addConceptRoutes(app: App, tracker: Tracker): void {
  app.get(
    '/concepts',
    route('read', 'The concepts that have answers', { querystring: ageQuery }, conceptsSchema),
    ({ query }) => tracker.concepts(query.max_age),
  );

  const list = { params: byConcept, querystring: listQuery };
  app.get(
    '/concepts/:id/at-risk',
    route('read', 'Who needs help first, and why, 100 at a time', list, atRiskSchema),
    ({ params, query }) => tracker.atRisk(params.id, { ...query, maxAge: query.max_age }),
  );

  const csv = { content: { 'text/csv': { schema: z.string() } } };
  const whole = { params: byConcept, querystring: ageQuery };
  app.get(
    '/concepts/:id/at-risk.csv',
    route('read', 'The whole at-risk list as CSV', whole, csv),
    async ({ params, query }, reply) => {
      const options = { limit: Number.POSITIVE_INFINITY, maxAge: query.max_age };
      const { learners } = await tracker.atRisk(params.id, options);
      const lines = learners.map(({ learner, risk, flagged, reasons }) =>
        csvLine([learner, risk, flagged, reasons.join('; ')]),
      );
      reply.type('text/csv; charset=utf-8');
      // The byte-order mark makes Excel read names as UTF-8.
      return `\uFEFF${csvLine(['learner', 'risk', 'flagged', 'reasons'])}${lines.join('')}`;
    },
  );

  const rows = { params: byConcept, querystring: listQuery.extend({ limit: count(500) }) };
  app.get(
    '/concepts/:id/heat-map',
    route('read', 'Mastery of the class on a concept and its neighbours', rows, heatMapSchema),
    ({ params, query }) => tracker.heatMap(params.id, { ...query, maxAge: query.max_age }),
  );
}
