import {
  type FittedModel,
  InputError,
  isInputError,
  type Log,
  type ModelData,
  type RunOptions,
} from '@knowtrace/core';
import { readModelFile } from '@knowtrace/core/node';
import { loadModel, registerModel } from '@knowtrace/models';
import type { DataFlags } from './data-options.js';
import { loadData } from './load-data.js';
import { formatCount, type OutputFlags, printNote } from './output.js';
import { protectInputs } from './protect-inputs.js';

export interface ModelFlags extends RunOptions {
  readonly modelModule?: string;
}

export type UseFlags = ModelFlags & DataFlags & OutputFlags;

/** Reads a model file and restores it with `load`, whose messages then name the file. */
export async function restoreModel<Model>(
  path: string,
  load: (data: ModelData) => Promise<Model>,
): Promise<Model> {
  return load(await readModelFile(path)).catch((error) => {
    throw isInputError(error) ? new InputError(error.message, { file: path }) : error;
  });
}

export async function openModel(path: string, flags: ModelFlags): Promise<FittedModel> {
  const { modelModule, threads, backend } = flags;
  if (modelModule) await registerModel(modelModule);
  return restoreModel(path, (data) => loadModel(data, { threads, backend }));
}

/** A model with the data to use it on. It tells the user of answers that the model knows nothing about. */
export async function openModelAndData(
  modelPath: string,
  dataPaths: readonly string[],
  flags: UseFlags & { readonly out?: string },
): Promise<{ model: FittedModel; log: Log }> {
  const outputs = { out: flags.out };
  await protectInputs(outputs, [modelPath]);
  const model = await openModel(modelPath, flags);
  const log = await loadData(dataPaths, flags, { keep: model.columns, outputs });

  const items = new Set(model.questions.map(({ item }) => item).filter(Boolean));
  const concepts = new Set(model.questions.flatMap((question) => question.concepts));
  const isNew = log.questions.map(
    (question) =>
      !items.has(question.item) && !question.concepts.some((name) => concepts.has(name)),
  );
  const unknown = log.question.reduce((total, index) => total + Number(isNew[index]), 0);
  if (unknown > 0) {
    printNote(
      `${formatCount(unknown)} of ${formatCount(log.grade.length)} answers have neither an item nor a concept that the model was trained on.`,
    );
  }
  return { model, log };
}
