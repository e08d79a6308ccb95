import { InputError, isInputError } from '@knowtrace/core';
import { answerOfStatement, formatTime } from '@knowtrace/loaders';
import {
  type AnswerInput,
  answerSchema,
  scoreSchema,
  storedAnswerSchema,
  type Tracker,
} from '@knowtrace/tracker';
import * as z from 'zod';
import { TooLargeError } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { CountAnswers } from '../observe.js';
import { type App, byId, route } from './route.js';

const receiptSchema = z.object({
  accepted: z.int().describe('Answers that were new'),
  duplicates: z.int().describe('Answers that were already stored'),
  ids: z.array(z.string()).describe("Each answer's id, made up where it had none"),
});

const oneOrMany = <Schema extends z.ZodType>(one: Schema) =>
  z.union([one, z.array(one).max(LIMITS.answersPerRequest)]);

/** The handler checks each entry, and so can say which is wrong. */
const checkedByHandler = { validatorCompiler: () => () => true };

function listOf<Entry>(body: Entry | Entry[]): Entry[] {
  if (!Array.isArray(body)) return [body];
  if (body.length <= LIMITS.answersPerRequest) return body;
  throw new TooLargeError(`A request may hold ${LIMITS.answersPerRequest} answers. Send fewer.`);
}

function answersOfStatement(statement: unknown, index: number): AnswerInput[] {
  try {
    const answer = answerOfStatement(statement);
    if (!answer) return [];
    const { concepts, maxScore, time, ...rest } = answer;
    const date = time === undefined ? undefined : formatTime(time, 'date');
    return [{ ...rest, concept: [...concepts], max_score: maxScore, time: date }];
  } catch (error) {
    throw isInputError(error) ? new InputError(`Statement ${index + 1}: ${error.message}`) : error;
  }
}

export function addAnswerRoutes(app: App, tracker: Tracker, countAnswers: CountAnswers): void {
  const record = async (answers: AnswerInput[]) => {
    const receipt = await tracker.record(answers);
    countAnswers(receipt);
    return receipt;
  };

  const answers = { body: oneOrMany(answerSchema) };
  app.post(
    '/answers',
    {
      ...route('write', 'Store answers, all or none', answers, receiptSchema),
      ...checkedByHandler,
    },
    ({ body }) => record(listOf(body)),
  );

  app.patch(
    '/answers/:id',
    route('write', 'Regrade an answer', { params: byId, body: scoreSchema }, storedAnswerSchema),
    ({ params, body }) => tracker.regrade(params.id, body),
  );

  const statements = { body: oneOrMany(z.looseObject({})) };
  const taken = receiptSchema.extend({ skipped: z.int().describe('Statements without a grade') });
  app.post(
    '/xapi/statements',
    { ...route('write', 'Store graded xAPI statements', statements, taken), ...checkedByHandler },
    async ({ body }) => {
      const all = listOf(body);
      const graded = all.flatMap(answersOfStatement);
      return { ...(await record(graded)), skipped: all.length - graded.length };
    },
  );
}
