import { createHash } from 'node:crypto';
import { encodeModel, type ModelData } from '@knowtrace/core';
import * as z from 'zod';
import { ConflictError, NotFoundError } from '../errors.js';
import { change, readHead, setHead } from '../store/head.js';
import type { Database } from '../store/tables.js';
import { comparisonSchema } from './compare.js';
import { loadBytes, loadStoredModel } from './served.js';

export const modelSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(['training', 'ready', 'failed']),
  active: z.boolean().describe('Whether it is the model in service'),
  created_at: z.string(),
  comparison: comparisonSchema.nullable(),
  error: z.string().nullable(),
});
export type ModelInfo = z.output<typeof modelSchema>;

/** A training whose server has given no sign of life for this long has died with it. */
const ABANDONED_MS = 60_000;

/** Newest first. */
export async function listModels(db: Database): Promise<ModelInfo[]> {
  const rows = await db
    .selectFrom('kt_models')
    .select(['id', 'name', 'status', 'comparison', 'error', 'created_at', 'seen_at'])
    .orderBy('created_at', 'desc')
    .execute();
  const head = await readHead(db);
  return rows.map(({ id, name, status, comparison, error, created_at, seen_at }) => {
    const abandoned = status === 'training' && Date.now() - seen_at > ABANDONED_MS;
    return {
      id,
      name,
      status: abandoned ? 'failed' : status,
      active: id === head.model,
      created_at: new Date(created_at).toISOString(),
      comparison: comparison === null ? null : JSON.parse(comparison),
      error: abandoned ? 'The server stopped while it was training. Start it again.' : error,
    };
  });
}

export async function findModel(db: Database, id: string): Promise<ModelInfo> {
  const model = (await listModels(db)).find((other) => other.id === id);
  if (!model) throw new NotFoundError(`No model has the id "${id}".`);
  return model;
}

/** Call it while holding the write lock. */
export async function putInService(db: Database, id: string, current: string | null) {
  if (id === current) return;
  await db.updateTable('kt_models').set({ previous: current }).where('id', '=', id).execute();
  await setHead(db, { model: id });
}

/**
 * Stores the model that a server is started with, and gives its id. It goes into service unless the
 * last start gave the same one, so that a restart does not undo a switch.
 */
export async function offerModel(db: Database, data: ModelData): Promise<string> {
  const bytes = encodeModel(data);
  await loadBytes(bytes);
  const id = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  await change(db, 0, async (transaction, head) => {
    if (head.given_model === id) return;
    const times = { created_at: Date.now(), seen_at: Date.now() };
    await transaction
      .insertInto('kt_models')
      .values({ id, name: data.model, status: 'ready', bytes: Buffer.from(bytes), ...times })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await putInService(transaction, id, head.model);
    await setHead(transaction, { given_model: id });
  });
  return id;
}

export async function activateModel(db: Database, id: string): Promise<ModelInfo> {
  const requireReady = async (from: Database) => {
    const { status } = await findModel(from, id);
    if (status !== 'ready') throw new ConflictError(`The model's status is "${status}".`);
  };
  await requireReady(db);
  // A model that cannot be loaded must not take the service down.
  await loadStoredModel(db, id);
  return change(db, 0, async (transaction, head) => {
    await requireReady(transaction);
    await putInService(transaction, id, head.model);
    return findModel(transaction, id);
  });
}

/** Goes back to the model that the one in service took over from. */
export function rollBackModel(db: Database): Promise<ModelInfo> {
  return change(db, 0, async (transaction, head) => {
    const earlier = await transaction
      .selectFrom('kt_models as current')
      .innerJoin('kt_models as earlier', 'earlier.id', 'current.previous')
      .select('earlier.id')
      .where('current.id', '=', head.model ?? '')
      .executeTakeFirst();
    if (!earlier) throw new ConflictError('There is no earlier model to go back to.');
    await setHead(transaction, { model: earlier.id });
    return findModel(transaction, earlier.id);
  });
}

/** Deleting a model in training stops its job. */
export function deleteModel(db: Database, id: string): Promise<ModelInfo> {
  return change(db, 0, async (transaction) => {
    const model = await findModel(transaction, id);
    if (model.active) throw new ConflictError('The model is in service. Switch to another first.');
    await transaction.deleteFrom('kt_models').where('id', '=', id).execute();
    return model;
  });
}
