import { isInputError } from '@knowtrace/core';
import { ConflictError, NotFoundError, UnavailableError } from '@knowtrace/tracker';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { LIMITS } from './limits.js';

export const errorSchema = z.object({
  error: z.string().describe('What is wrong, and what to do'),
});

export function refuse(reply: FastifyReply, status: number, error: string): FastifyReply {
  if (status === 429 || status === 503) reply.header('retry-after', 1);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  return reply.code(status).send({ error });
}

export class TooLargeError extends Error {
  readonly statusCode = 413;
}

function statusOf(error: FastifyError): number {
  if (error instanceof UnavailableError) return 503;
  if (error instanceof ConflictError) return 409;
  if (error instanceof NotFoundError) return 404;
  return isInputError(error as unknown) ? 400 : (error.statusCode ?? 500);
}

export function answerError(error: FastifyError, request: FastifyRequest, reply: FastifyReply) {
  const status = statusOf(error);
  if (status === 500) {
    // A message may quote a learner's data, so only the error's kind and place are logged.
    const frames = error.stack?.split('\n').filter((line) => line.startsWith('    at '));
    const route = request.routeOptions.url;
    request.log.error({ route, kind: error.name, code: error.code, frames }, 'request failed');
    refuse(reply, 500, 'Knowtrace failed, through a fault of its own. See its log.');
  } else if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    refuse(reply, 413, `A body may have ${LIMITS.bodyBytes / 2 ** 20} MB. Send it in parts.`);
  } else if (status === 415) {
    refuse(reply, 415, 'Send the body as JSON, with Content-Type: application/json.');
  } else {
    refuse(reply, status, error.message);
  }
}
