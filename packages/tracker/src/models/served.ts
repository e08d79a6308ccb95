import { decodeModel, type FittedModel, InputError } from '@knowtrace/core';
import { loadModel } from '@knowtrace/models';
import { ConflictError } from '../errors.js';
import type { Database } from '../store/tables.js';

/** A loaded model, with what it was trained on. */
export interface ServedModel {
  readonly id: string;
  readonly fitted: FittedModel;
  readonly concepts: ReadonlySet<string>;
  readonly conceptsOfItem: ReadonlyMap<string, readonly string[]>;
}

export async function loadBytes(bytes: Uint8Array): Promise<FittedModel> {
  // Live calls are too small to gain from further threads.
  const fitted = await loadModel(decodeModel(bytes), { threads: 1 });
  const [column] = fitted.columns ?? [];
  if (column === undefined) return fitted;
  throw new InputError(
    `The model reads the column "${column}", which live answers do not have. Train one without it.`,
  );
}

export async function loadStoredModel(db: Database, id: string | null): Promise<ServedModel> {
  const row = await db
    .selectFrom('kt_models')
    .select('bytes')
    .where('id', '=', id ?? '')
    .execute();
  if (id === null || !row[0]?.bytes) {
    throw new ConflictError('The database holds no model yet. Give one with --model.');
  }
  const fitted = await loadBytes(new Uint8Array(row[0].bytes));
  const named = fitted.questions.filter(({ item }) => item !== '');
  return {
    id,
    fitted,
    concepts: new Set(fitted.questions.flatMap(({ concepts }) => concepts)),
    conceptsOfItem: new Map(named.map(({ item, concepts }) => [item, concepts])),
  };
}
