import { randomBytes } from 'node:crypto';
import { InputError, isInputError } from '@knowtrace/core';
import { fitModel, jobRunner } from '@knowtrace/experiments';
import { checkSettings, getModel, modelNames } from '@knowtrace/models';
import * as z from 'zod';
import type { Write } from '../answers/writer.js';
import type { Background } from '../background.js';
import { ConflictError } from '../errors.js';
import { change, onceUnlocked } from '../store/head.js';
import type { Database, ModelRow, Store } from '../store/tables.js';
import type { ServedModel } from './served.js';
import { findModel, listModels, type ModelInfo, putInService } from './shelf.js';

export const retrainSchema = z.strictObject({
  model: z.string().optional().describe('The default is the kind of model in service'),
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
  seed: z.uint32().optional(),
  activate: z.enum(['never', 'if-better']).optional().describe('The default is never'),
});
export type RetrainOptions = z.input<typeof retrainSchema>;

const HEARTBEAT_MS = 2000;

/** Trains models on the stored answers, one at a time among all servers, away from this thread. */
export class Retrainer {
  private readonly jobs = new Map<AbortController, Promise<void>>();

  constructor(
    private readonly store: Store,
    private readonly write: Write,
    private readonly background: Background,
  ) {}

  async start(current: ServedModel, options: RetrainOptions): Promise<ModelInfo> {
    const { model: name = current.fitted.name, settings = {} } = options;
    // Any other text could name a module, whose code would run.
    if (!modelNames().includes(name)) {
      throw new InputError(
        `There is no model "${name}". Choose one of ${modelNames().join(', ')}.`,
      );
    }
    checkSettings(await getModel(name), settings);
    const id = randomBytes(6).toString('hex');
    const started = await this.write((db) =>
      change(db, 0, async (transaction) => {
        const running = (await listModels(transaction)).find(({ status }) => status === 'training');
        if (running) throw new ConflictError(`Model ${running.id} is still in training.`);
        const times = { created_at: Date.now(), seen_at: Date.now() };
        const row = { id, name, status: 'training' as const, ...times };
        await transaction.insertInto('kt_models').values(row).execute();
        return findModel(transaction, id);
      }),
    );
    const job = new AbortController();
    const ended = this.run(id, { ...options, model: name }, current.fitted.passMark, job);
    this.jobs.set(job, ended);
    return started;
  }

  async stop(): Promise<void> {
    for (const job of this.jobs.keys()) {
      job.abort(new InputError('The server stopped while it was training. Start it again.'));
    }
    await Promise.all(this.jobs.values());
  }

  private async run(
    id: string,
    { activate, ...fit }: RetrainOptions & { model: string },
    passMark: number,
    job: AbortController,
  ): Promise<void> {
    const { signal } = job;
    const update = async (db: Database, values: Partial<ModelRow>) => {
      const query = db.updateTable('kt_models').set(values).where('id', '=', id);
      if ((await query.executeTakeFirstOrThrow()).numUpdatedRows === 0n) job.abort();
    };
    // If the database is out of reach, the missing heartbeat reports the failure.
    const tryUpdate = (values: Partial<ModelRow>) =>
      this.write((db) => onceUnlocked(() => update(db, values))).catch(() => undefined);
    const heartbeat = setInterval(() => tryUpdate({ seen_at: Date.now() }), HEARTBEAT_MS);
    try {
      const { kept, held } = await this.background.run('split', undefined, signal);
      const { kind, address } = this.store;
      const runner = jobRunner(kind === 'postgres' ? { db: address } : { threads: 1 });
      const bytes = await fitModel(runner, kept, { ...fit, passMark, signal });
      const comparison = await this.background.run('compare', { bytes, held }, signal);
      const result = { bytes: Buffer.from(bytes), comparison: JSON.stringify(comparison) };
      await this.write((db) =>
        change(db, 0, async (transaction, head) => {
          await update(transaction, { status: 'ready', ...result });
          const wins = comparison.verdict === 'better' && comparison.against === head.model;
          if (activate === 'if-better' && wins && !signal.aborted) {
            await putInService(transaction, id, head.model);
          }
        }),
      );
    } catch (caught) {
      const error = signal.aborted ? signal.reason : caught;
      await tryUpdate({
        status: 'failed',
        error: isInputError(error) ? error.message : `${error}`,
      });
    } finally {
      clearInterval(heartbeat);
      this.jobs.delete(job);
    }
  }
}
