import { createHash } from 'node:crypto';
import { type Log, QuestionTable } from '@knowtrace/core';
import type { Input } from '../input/inputs.js';

/** For each learner, a digest of their id and all their answers. */
function digestsOf(log: Log, questions: QuestionTable): string[] {
  const numbers = log.questions.map((question) => questions.add(question));
  const question = log.question.map((own) => numbers[own]);
  return log.learners.map((learner, l) => {
    const hash = createHash('sha256').update(JSON.stringify(learner));
    for (const column of [question, log.grade, log.time]) {
      const own = column?.subarray(log.offsets[l], log.offsets[l + 1]);
      if (own && !own.every(Number.isNaN)) hash.update(own);
    }
    return hash.digest('base64');
  });
}

/**
 * Those of the `written` tables that only repeat whole learners of the other inputs, as the output
 * of `convert` and `split` does. `load` gives nothing where the inputs alone make no log.
 */
export async function copiesAmong(
  written: readonly Input[],
  inputs: readonly Input[],
  load: (inputs: readonly Input[]) => Promise<Log | undefined>,
): Promise<Input[]> {
  const questions = new QuestionTable();
  async function contentOf(some: readonly Input[]) {
    const log = some.length > 0 ? await load(some) : undefined;
    return { answers: log?.grade.length ?? 0, digests: log ? digestsOf(log, questions) : [] };
  }
  function without(some: readonly Input[]) {
    const left = new Set(some);
    return inputs.filter((input) => !left.has(input));
  }
  const isWithin = (digests: string[], known: Set<string>) =>
    digests.length > 0 && digests.every((digest) => known.has(digest));

  const tables = [];
  for (const input of written) tables.push({ input, ...(await contentOf([input])) });
  tables.sort((a, b) => b.answers - a.answers);
  const known = new Set((await contentOf(without(written))).digests);
  const copies: Input[] = [];
  for (const { input, digests } of tables) {
    if (isWithin(digests, known)) copies.push(input);
    else for (const digest of digests) known.add(digest);
  }

  // The largest may be the whole folder in one table, while the others each hold a part of a learner.
  const [largest] = tables;
  const rest = without([largest.input, ...copies]);
  if (copies.includes(largest.input) || rest.length < 2) return copies;
  const isWhole = isWithin(largest.digests, new Set((await contentOf(rest)).digests));
  return isWhole ? [largest.input, ...copies] : copies;
}
