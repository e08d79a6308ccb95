import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import {
  DEFAULT_PASS_MARK,
  encodeModel,
  type FittedModel,
  InputError,
  type Log,
  parseSettings,
  type RunOptions,
} from '@knowtrace/core';
import { getModel, modelSource } from '@knowtrace/models';
import { version } from '../../package.json';
import type { JobRunner } from './runner.js';

export type Settings = Readonly<Record<string, unknown>>;

export interface PlanOptions {
  readonly seed?: number;
  readonly passMark?: number;
  readonly backend?: RunOptions['backend'];
}

/** All that decides a fit besides its data, in a form that another thread or machine can follow. */
export interface FitPlan extends Required<PlanOptions> {
  readonly name: string;
  readonly source: string;
  /** Tells versions of the model's code apart, so that a saved result is not taken for a new one. */
  readonly code: string;
  /** With the defaults filled in. */
  readonly settings: Settings;
}

async function codeOf(source: string): Promise<string> {
  const module = source.startsWith('file:') ? await readFile(new URL(source)) : '';
  return createHash('sha256').update(version).update(module).digest('hex');
}

/** Checks the model's name and settings now, before any job starts. */
export async function planFit(
  nameOrModule: string,
  settings: Settings | undefined,
  { seed = 0, passMark = DEFAULT_PASS_MARK, backend = 'auto' }: PlanOptions,
): Promise<FitPlan> {
  const model = await getModel(nameOrModule);
  const source = modelSource(model.name);
  return {
    name: model.name,
    source,
    code: await codeOf(source),
    settings: parseSettings(model.settings, settings ?? {}),
    seed,
    passMark,
    backend,
  };
}

export async function fitByPlan(log: Log, plan: FitPlan, validation?: Log): Promise<FittedModel> {
  const { source, settings, seed, passMark, backend } = plan;
  const model = await getModel(source);
  if ((await codeOf(source)) !== plan.code) {
    throw new InputError(
      `A worker has another version of Knowtrace, or of the model "${plan.name}". Install the same one everywhere.`,
    );
  }
  return model.fit(log, { ...settings, seed, passMark, backend, validation, threads: 1 });
}

export async function runFit(log: Log, plan: FitPlan): Promise<Uint8Array> {
  return encodeModel((await fitByPlan(log, plan)).toData());
}

export interface FitJobOptions extends PlanOptions {
  /** A model's name, or the module of an outside one. */
  readonly model: string;
  readonly settings?: Settings;
  readonly signal?: AbortSignal;
}

/** Fits a model away from the calling thread, and gives the bytes of its model file. */
export async function fitModel(
  runner: JobRunner,
  log: Log,
  { model, settings, signal, ...options }: FitJobOptions,
): Promise<Uint8Array> {
  const plan = await planFit(model, settings, options);
  const [bytes] = await runner.run({ job: 'fit', log, inputs: [plan], signal });
  return bytes;
}
