import { createHash } from 'node:crypto';
import { InputError, type Log, selectLearners } from '@knowtrace/core';
import { shareLog } from '@knowtrace/core/node';
import { type Evaluation, evaluateDifference, evaluatePredictions } from '@knowtrace/metrics';
import * as z from 'zod';
import { LogCopy } from '../answers/log-copy.js';
import { readHead } from '../store/head.js';
import type { Database } from '../store/tables.js';
import { loadBytes, loadStoredModel } from './served.js';

const figure = z.number().nullable();
const figures = z.object({ auc: figure, mae: figure, rmse: figure, log_loss: figure });

export const comparisonSchema = z.object({
  against: z.string().describe('The model that was in service'),
  learners: z.int(),
  scored: z.int(),
  current: figures,
  candidate: figures,
  rmse_change: z
    .array(z.number())
    .nullable()
    .describe('The 95% interval of candidate less current'),
  verdict: z.enum(['better', 'worse', 'unclear']),
  protocol: z.string(),
});
export type Comparison = z.output<typeof comparisonSchema>;

/** The id alone decides, so no retrained model has ever seen a held-out learner. */
const isHeldOut = (learner: string) =>
  createHash('sha256').update(learner).digest().readUInt32BE() % 5 === 0;

/** Fewer held-out learners give intervals that cannot be trusted. */
const LEARNERS_FOR_VERDICT = 5;

export async function splitStored(db: Database): Promise<{ kept: Log; held: Log }> {
  const head = await readHead(db);
  const log = (await new LogCopy().update(db, head)).toLog(head);
  const sides: number[][] = [[], []];
  for (const [l, learner] of log.learners.entries()) sides[Number(isHeldOut(learner))].push(l);
  if (sides.some(({ length }) => length === 0)) {
    throw new InputError(
      `${log.learners.length} stored learners are too few to hold a fifth of them out. Retrain when there are more.`,
    );
  }
  const [kept, held] = sides.map((learners) => shareLog(selectLearners(log, learners)));
  return { kept, held };
}

export async function compareWithCurrent(
  db: Database,
  bytes: Uint8Array,
  held: Log,
): Promise<Comparison> {
  const { id, fitted } = await loadStoredModel(db, (await readHead(db)).model);
  const [current, candidate] = [fitted, await loadBytes(bytes)].map((one) => one.predict(held));
  const { passMark } = fitted;
  const [before, after] = [current, candidate].map((predictions) =>
    evaluatePredictions(held, predictions, { passMark, resamples: 0 }),
  );
  const pick = ({ auc, mae, rmse, logLoss }: Evaluation) => ({ auc, mae, rmse, log_loss: logLoss });
  const { intervals, learners, scored, protocol } = evaluateDifference(held, candidate, current, {
    passMark,
  });
  const [low, high] = (learners >= LEARNERS_FOR_VERDICT && intervals.rmse) || [0, 0];
  return {
    against: id,
    learners,
    scored,
    current: pick(before),
    candidate: pick(after),
    rmse_change: intervals.rmse && [...intervals.rmse],
    verdict: high < 0 ? 'better' : low > 0 ? 'worse' : 'unclear',
    protocol: `The same fifth of the learners is held out of every retraining; a model from a file may have seen them, which favours it. The verdict goes by the interval of the change in RMSE. ${protocol}`,
  };
}
