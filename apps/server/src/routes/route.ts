import { idSchema, nameSchema, type Scope } from '@knowtrace/tracker';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import * as z from 'zod';
import { errorSchema } from '../errors.js';
import { LIMITS } from '../limits.js';

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** The options of a route under /v1. They check its requests and describe it in OpenAPI. */
export function route<Request extends object, Result extends object>(
  scope: Scope,
  summary: string,
  request: Request,
  result: Result,
) {
  return {
    config: { scope },
    schema: {
      summary,
      description: `Needs a key with the scope "${scope}".`,
      security: [{ key: [] }],
      ...request,
      response: { 200: result, '4xx': errorSchema, 503: errorSchema },
    },
  };
}

export const byId = z.object({ id: idSchema });
export const byConcept = z.object({ id: nameSchema.min(1) });

export const count = (most: number) => z.coerce.number<number>().int().min(1).max(most).optional();

export const pageQuery = z.object({
  offset: z.coerce.number<number>().int().min(0).optional(),
  limit: count(LIMITS.pageLength),
});
